"""A count takes in the entries of a list or a tab bar, and nothing that stands beside them."""

import pytest

from device_agent._simulator.ui.icons import icon_mask
from tests.support.judging import verdict
from tests.support.screens import Canvas

SOURCES = ("Radio", "Podcasts", "Albums", "Artists")


def page(title):
    canvas = Canvas(800, 560)
    canvas.text(title, 320, 20, size=30)
    return canvas


def sources():
    canvas = page("Sources")
    for row, name in enumerate(SOURCES):
        canvas.text(name, 60, 110 + 80 * row, size=26)
    return canvas


def test_the_rows_of_a_list_are_counted():
    assert verdict(sources(), "the list has 4 items") == "pass"


def test_the_heading_of_the_next_section_is_no_row():
    canvas = sources()
    canvas.text("Recent", 60, 400, size=30)
    assert verdict(canvas, "the list has 5 items") != "pass"


@pytest.mark.parametrize("value", ["none", "ready"])
def test_a_column_of_values_adds_no_rows(value):
    canvas = page("Status")
    for row in range(4):
        canvas.text("unit", 60, 110 + 70 * row, size=26)
        canvas.text(value, 640, 110 + 70 * row, size=26)
    assert verdict(canvas, "the list has 8 items") != "pass"


def test_the_tabs_of_a_bar_are_counted():
    canvas = Canvas(540, 960)
    canvas.text("Library", 30, 50, size=32)
    canvas.draw.rectangle((0, 870, 540, 960), "#262b33")
    tabs = {"Home": "home", "Network": "wifi", "Devices": "bluetooth"}
    for index, (name, icon) in enumerate(tabs.items()):
        middle, colour = 90 + 180 * index, "#a0a0a0" if index else "#4da3ff"
        canvas.image.paste(colour, (middle - 18, 882), icon_mask(icon, 36))
        canvas.text(name, middle - 5 * len(name), 924, size=19, colour=colour)
    assert verdict(canvas, "there are 3 tabs") == "pass"


@pytest.mark.parametrize(("pitch", "size"), [(90, 24), (120, 28)])
def test_the_captions_of_readings_are_no_tabs(pitch, size):
    canvas = page("Journey")
    canvas.draw.rectangle((0, 470, 800, 560), "black")
    for index, (value, caption) in enumerate([("9", "arrival"), ("5", "min"), ("7", "km")]):
        colour = "orange" if index == 1 else "white"
        canvas.text(value, 110 + pitch * index, 488, size=size, colour=colour)
        canvas.text(caption, 110 + pitch * index, 524, size=size, colour=colour)
    assert verdict(canvas, "there are 3 tabs") != "pass"
