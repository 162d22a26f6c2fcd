"""Values that a claim names loosely, or that the screen model ties to no label."""

from functools import cache

import pytest

from device_agent_sidecar.claims.quantity import spoken_quantity
from tests.support.judging import verdict
from tests.support.screens import Canvas


@cache
def settings():
    canvas = Canvas(640, 720, "white")
    canvas.text("Settings", 30, 30, size=32, colour="black")
    rows = [
        ("Reminder ringtone", "Harbour Bell"),
        ("Night mode", "Invert all colours"),
        ("Morning slot", "Radio"),
        ("Evening slot", "Compass"),
        ("Maximum retries", "7"),
    ]
    for at, (label, value) in enumerate(rows):
        canvas.text(label, 30, 120 + 105 * at, size=24, colour="black")
        canvas.text(value, 30, 152 + 105 * at, size=20, colour="#666666")
    canvas.text("Phone Connected", 30, 660, size=22, colour="black")
    return canvas


@cache
def weather():
    canvas = Canvas(640, 480)
    canvas.text("24°C", 40, 40, size=64)
    canvas.text("Partly cloudy", 40, 130, size=22)
    canvas.text("17-29°C", 40, 180, size=24)
    canvas.text("Tuesday, Mar 12", 360, 60, size=22)
    canvas.text("Waning Crescent", 360, 280, size=22)
    canvas.text("Scan: 35%", 40, 400, size=22)
    return canvas


@cache
def forecast():
    canvas = Canvas(640, 360)
    canvas.text("ETA 14:25", 40, 10)
    canvas.text("Cloudy 17-29°C", 40, 160)
    return canvas


@cache
def gear_keys():
    canvas = Canvas(640, 480, "#202020")
    for at, letter in enumerate("PRND"):
        top = 30 + 110 * at
        canvas.draw.rounded_rectangle(
            (20, top, 120, top + 90), 14, "#18b030" if at == 2 else "#202020"
        )
        canvas.text(letter, 52, top + 12, size=56)
    canvas.text("0 km/h", 320, 200, size=48)
    return canvas


@pytest.mark.parametrize(
    ("screen", "true", "false"),
    [
        (settings, 'Night mode status is "Invert all colours"', "Night mode status is Compass"),
        (settings, "the app of Morning slot is Radio", "the app of Morning slot is Compass"),
        (settings, "phone is connected", "phone is disconnected"),
        (weather, "the high is 29°C", "the high is 17°C"),
        (weather, "最低温度为17°C", "最低温度为24°C"),
        (weather, "the current temperature is 24°C", "the current temperature is 29°C"),
        (weather, "the scan progress is 35%", "the scan progress is 53%"),
        (weather, "the date is Tuesday, Mar 12", "the date is Monday, Mar 12"),
        (gear_keys, "the gear is N", "the gear is R"),
    ],
)
def test_a_loosely_named_value_is_told_from_its_near_miss(screen, true, false):
    assert (verdict(screen(), true), verdict(screen(), false)) == ("pass", "fail")


@pytest.mark.parametrize(
    ("screen", "claim"),
    [
        (settings, "Retries is 7"),
        (settings, "Ringtone is Harbour Bell"),
        (settings, "Slot is Radio"),
        (settings, "Harbour Bell is Night mode"),
        (weather, "the download progress is 35%"),
        (weather, "the humidity is 35%"),
        (forecast, "the temperature is 29°C"),
        (forecast, "the clock shows 14:25"),
        (weather, "Friday's high is 29°C"),
        (weather, "tomorrow's moon phase is Waning Crescent"),
    ],
)
def test_a_value_does_not_pass_under_another_name(screen, claim):
    assert verdict(screen(), claim) != "pass"


@pytest.mark.parametrize(
    ("spoken", "written"), [("零下4度", "-4度"), ("minus 7°", "-7°"), ("下午4点47分", "下午4:47")]
)
def test_a_number_may_be_spelt_partly_in_words(spoken, written):
    assert spoken_quantity(spoken).text == written


@cache
def head_unit():
    canvas = Canvas(800, 480)
    canvas.text("Sun, Jul 13", 20, 8, size=18)
    canvas.text("95 km/h", 280, 90, size=72)
    canvas.text("00:15 / 01:33", 560, 300, size=18)
    for at, letter in enumerate("PRND"):
        colour = "#40d0e0" if letter == "D" else "#c8c8c8"
        canvas.text(letter, 300 + 40 * at, 220, size=32, colour=colour)
    canvas.text("Thu 17 Jul - 14:25", 560, 440, size=22)
    return canvas


@pytest.mark.parametrize(
    ("true", "false"),
    [("the clock shows 14:25", "the clock shows 00:15"), ("the gear is D", "the gear is P")],
)
def test_a_reading_is_told_from_the_figures_round_it(true, false):
    assert (verdict(head_unit(), true), verdict(head_unit(), false)) == ("pass", "fail")


def test_the_day_of_the_month_is_no_battery_level():
    assert verdict(head_unit(), "the battery is 13") != "pass"


def test_the_only_value_of_a_sort_fails_another_but_needs_a_label_to_pass():
    assert verdict(weather(), "the moon phase is Full Moon") == "fail"
    assert verdict(weather(), "the moon phase is Waning Crescent") == "inconclusive"


def test_a_coloured_gear_is_in_doubt_where_another_is_framed():
    canvas = Canvas()
    canvas.text("95 km/h", 280, 90, size=72)
    for at, letter in enumerate("PRND"):
        colour = "#30e040" if letter == "N" else "#c8c8c8"
        box = canvas.text(letter, 300 + 60 * at, 220, size=32, colour=colour)
    canvas.draw.rectangle(box.grown(9, 9), outline="white", width=3)
    assert verdict(canvas, "the gear is N") != "pass"


def test_a_readout_is_known_by_the_unit_that_a_claim_gives():
    assert verdict(head_unit(), "the digital readout shows 95 km/h") == "pass"
    assert verdict(head_unit(), "the limit readout shows 95 km/h") != "pass"
    assert verdict(weather(), "the climate is set to 24°C") != "pass"


@cache
def lookalikes():
    canvas = Canvas(640, 480)
    canvas.text("Spanish", 40, 30)
    canvas.text("Tomorrow", 40, 110)
    canvas.text("Cloudy", 40, 150)
    canvas.text("12°C", 40, 190, size=40)
    canvas.text("23°/21°", 400, 190)
    canvas.text("12:40 left", 40, 310)
    canvas.text("Next service", 380, 310)
    canvas.text("12 May", 380, 345, size=30)
    canvas.text("Last charged Mon 06:30", 40, 440, size=20)
    return canvas


@pytest.mark.parametrize(
    "claim",
    [
        "the language is Spanish",
        "the weather is Cloudy",
        "the outside temperature is 12°C",
        "the high is 23°",
        "the arrival time is 12:40",
        "the clock shows 06:30",
        "the current date is 12 May",
    ],
)
def test_a_value_of_the_right_form_may_be_another_thing(claim):
    assert verdict(lookalikes(), claim) != "pass"


def test_two_labels_in_one_type_are_no_pair():
    canvas = Canvas(480, 640, "white")
    for text, top in (("Nickname", 150), ("Email", 182), ("Help", 400), ("Feedback", 432)):
        canvas.text(text, 24, top, colour="black")
    assert verdict(canvas, "Nickname is Email") != "pass"
