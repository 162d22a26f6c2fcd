"""Values that are known by their row, their cell, their form or their brightness."""

from functools import cache

import pytest

from tests.support.judging import lines, verdict
from tests.support.screens import Canvas


@cache
def table():
    canvas = Canvas()
    canvas.text("/storage/shared/logs", 40, 30)
    rows = [("", "Sunrise", "Sunset"), ("Civil", "6:10", "20:45"), ("Actual", "6:42", "20:13")]
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            canvas.text(cell, 40 + 220 * column, 150 + 60 * row)
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Actual sunrise is 6:42", "pass"),
        ("Actual sunrise is 6:10", "fail"),
        ("Actual sunrise is 20:13", "fail"),
        ('The current path is "/storage/shared/logs"', "pass"),
        ('The current path is "/storage/shared/maps"', "fail"),
    ],
)
def test_a_value_is_found_by_its_cell_or_its_form(claim, expected):
    assert verdict(table(), claim) == expected


def test_a_number_in_the_line_of_another_item_fails():
    screen = lines("Venezuela (+58)", "Vietnam (+84)", "Yemen (+967)")
    assert verdict(screen, "The dialling code for Vietnam is +58") == "fail"
    assert verdict(screen, "The dialling code for Vietnam is +84") != "fail"


@cache
def selector(*lit):
    canvas = Canvas()
    canvas.text("42 km/h", 300, 150, size=56)
    for at, letter in enumerate("PRND"):
        canvas.text(
            letter, 290 + 60 * at, 330, size=32, colour="white" if letter in lit else "#343840"
        )
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"), [("The gear is N", "pass"), ("The gear is D", "fail")]
)
def test_the_one_bright_letter_of_a_faint_selector_is_the_gear(claim, expected):
    assert verdict(selector("N"), claim) == expected


def test_two_bright_letters_give_no_gear():
    assert verdict(selector("N", "D"), "The gear is N") != "pass"


@pytest.mark.parametrize(("shown", "expected"), [("4°C", "pass"), ("21°C", "inconclusive")])
def test_a_temperature_at_the_top_is_outside_if_no_climate_control_has_it(shown, expected):
    canvas = Canvas()
    canvas.text(shown, 660, 16)
    canvas.text("Radio", 340, 220)
    assert verdict(canvas, f"The outside temperature is {shown}") == expected


@cache
def sliders():
    canvas = Canvas()
    for top, label, thumb in ((120, "Bass", 300), (260, "Treble", 620)):
        canvas.text(label, 40, top - 14)
        canvas.draw.rectangle((300, top - 3, 700, top + 3), "#707880")
        canvas.draw.ellipse((thumb - 14, top - 14, thumb + 14, top + 14), "white")
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The Bass slider is at its minimum", "pass"),
        ("The Treble slider is past halfway", "pass"),
        ("The Treble slider is at maximum", "fail"),
        ("The Bass slider is past halfway", "fail"),
        ("The slider is past halfway", "inconclusive"),
        ("The Fader slider is past halfway", "inconclusive"),
    ],
)
def test_a_level_is_that_of_the_named_slider(claim, expected):
    assert verdict(sliders(), claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The left temperature is 68", "pass"),
        ("The left temperature is 72", "fail"),
        ("The day is Tuesday", "pass"),
        ("The day is Thursday", "fail"),
        ("The timer shows 12:30", "inconclusive"),
    ],
)
def test_a_head_unit_has_set_points_a_day_and_a_clock_that_is_no_timer(claim, expected):
    assert verdict(head_unit(), claim) == expected


@cache
def head_unit():
    canvas = Canvas()
    canvas.text("12:30", 320, 150, size=60)
    canvas.text("Tue", 380, 240)
    canvas.text("68", 130, 430, size=30)
    canvas.text("72", 636, 430, size=30)
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [("The front left tyre pressure is 2.4 bar", "fail"), ("The fuel is at 50%", "inconclusive")],
)
def test_a_number_that_no_picture_could_show_must_be_written(claim, expected):
    assert verdict(lines("Tyres", "No data"), claim) == expected
