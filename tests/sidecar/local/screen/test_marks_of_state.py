"""A plate, an underline or a colour says what is selected or on, but only beside its like."""

import pytest

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.reading.tab_strips import tabs_in
from device_agent_sidecar.local.screen.emphasis import Mark, marks_among
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind
from tests.support.judging import verdict
from tests.support.screens import Canvas

ROWS = ("New destination", "Last journeys", "Route options", "Traffic news")
TABS = ("General", "Layout", "Bluetooth", "Camera")
TILES = ("Seat", "Fan", "Defrost", "Sync")


def menu(plate=None, ink="white"):
    """The second row has the plate and the ink."""
    canvas = Canvas(640, 400)
    if plate:
        canvas.draw.rounded_rectangle((100, 122, 540, 182), 8, plate)
    for row, name in enumerate(ROWS):
        canvas.text(name, 130, 66 + 70 * row, size=26, colour=ink if row == 1 else "white")
    return canvas


def marks_on(canvas):
    scene = Scene(canvas.screen(), Reader())
    rows = scene.page.of_kind(Kind.TEXT)
    return [(rows.index(row), mark) for row, mark in marks_among(scene, rows)]


@pytest.mark.parametrize(
    ("look", "marks"),
    [
        ({"plate": "#2c3a4a"}, [(1, Mark.PLATE)]),
        ({"ink": "#ffa030"}, [(1, Mark.INK)]),
        ({"ink": "#666666"}, []),
        ({}, []),
    ],
)
def test_a_plate_or_a_colour_marks_a_row_and_faint_ink_does_not(look, marks):
    assert marks_on(menu(**look)) == marks


def test_only_the_row_on_a_plate_is_highlighted():
    canvas = menu(plate="#2c3a4a")

    assert verdict(canvas, '"Last journeys" is highlighted') == "pass"
    assert verdict(canvas, '"Route options" is highlighted') == "fail"


def strip(overhang):
    canvas, left, boxes = Canvas(800, 480), 60, []
    for index, name in enumerate(TABS):
        boxes.append(canvas.text(name, left, 14, size=20, colour="#aaa" if index else "#ffc070"))
        left = boxes[-1].right + 10
    canvas.draw.rectangle((boxes[0].left - overhang, 42, boxes[0].right + overhang, 44), "#ffc070")
    canvas.text("Dark Mode", 70, 100)
    return canvas, Box.around(boxes)


def test_tabs_that_stand_as_close_as_words_are_told_apart():
    canvas, _ = strip(overhang=4)

    assert verdict(canvas, "the General tab is selected") == "pass"
    assert verdict(canvas, "the Layout tab is selected") == "fail"


@pytest.mark.parametrize(("overhang", "parts"), [(4, len(TABS)), (-2, 1)])
def test_an_underlined_link_does_not_cut_its_line_apart(overhang, parts):
    canvas, line = strip(overhang)

    assert len(tabs_in(canvas.pixels, line)) == parts


def tiles(*lit):
    canvas = Canvas(800, 480)
    canvas.text("Climate", 40, 30, size=30)
    for index, name in enumerate(TILES):
        left, top = 120 + 300 * (index % 2), 120 + 160 * (index // 2)
        colour = "#4050f0" if name in lit else "#33353c"
        canvas.draw.rounded_rectangle((left, top, left + 260, top + 130), 16, colour)
        canvas.text(name, left + 130 - 6 * len(name), top + 52)
    return canvas


def test_a_tile_in_colour_among_grey_ones_is_on():
    canvas = tiles("Fan", "Defrost")

    assert verdict(canvas, "Fan is on") == "pass"
    assert verdict(canvas, "Sync is on") == "fail"


def test_one_tile_in_colour_may_only_have_the_focus():
    assert verdict(tiles("Fan"), "Sync is off") == "inconclusive"


def dark_settings(*, lit):
    """The last row's switch is off, and shows only its knob."""
    canvas = Canvas(960, 540, "#212121")
    for row, name in enumerate(("Night mode", "Auto brightness", "Wallpapers")):
        y = 120 + 110 * row
        canvas.text(name, 50, y - 14)
        if row < 2 and lit:
            canvas.draw.rounded_rectangle((868, y - 9, 914, y + 9), 9, "#14504a")
            canvas.draw.ellipse((894, y - 13, 920, y + 13), "#00a896")
    canvas.draw.ellipse((862, y - 13, 888, y + 13), "#e8e8e8")
    return canvas


@pytest.mark.parametrize(("lit", "expected"), [(True, "pass"), (False, "inconclusive")])
def test_a_bare_knob_is_a_switch_only_under_others(lit, expected):
    assert verdict(dark_settings(lit=lit), "the Wallpapers switch is off") == expected


def test_a_claim_about_an_unnamed_switch_fails_if_false_of_all_and_never_passes():
    canvas = dark_settings(lit=True)
    canvas.draw.rectangle((0, 300, 960, 540), "#212121")

    assert verdict(canvas, "the dimming toggle is off") == "fail"
    assert verdict(canvas, "the dimming toggle is on") == "inconclusive"


def test_white_words_on_a_grey_button_are_not_enabled():
    canvas = Canvas(540, 960, "white")
    canvas.text("Enter your phone number", 30, 120, size=28, colour="black")
    canvas.draw.rounded_rectangle((40, 800, 500, 864), 32, "#949494")
    canvas.text("Next", 242, 818)

    assert verdict(canvas, "the Next button is enabled") == "fail"
