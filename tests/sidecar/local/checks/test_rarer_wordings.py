"""Rarer wordings of a side, a row, an order and a choice, each beside its near miss."""

from functools import cache

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas
from tests.support.settings_page import settings_page


@cache
def settings():
    return settings_page().screen()


@cache
def low_dialog():
    """Draw a dialog in the lower half of a dimmed page, so that its top is not the screen's."""
    canvas = Canvas(600, 1000, "#555555")
    canvas.text("Display", 40, 40, size=30, colour="#111111")
    canvas.text("Sound", 40, 160, size=30, colour="#111111")
    canvas.draw.rounded_rectangle((50, 520, 550, 860), 20, fill="white")
    canvas.text("Erase trip", 80, 545, size=32, colour="black")
    canvas.text("The trip will be removed.", 80, 670, colour="#333333")
    canvas.text("Cancel", 300, 800, colour="#1a56db")
    canvas.text("Erase", 440, 800, colour="#1a56db")
    return canvas.screen()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('the dialog has "Erase trip" at the top', "pass"),
        ('the dialog has "Cancel" at the top', "fail"),
        ('the dialog offers "Cancel" but not "Retry"', "pass"),
        ('the dialog offers "Erase" but not "Cancel"', "fail"),
        ("nothing pops up", "fail"),
        ('"Sound" is above Display', "fail"),
    ],
)
def test_a_dialog_has_its_own_sides(claim, expected):
    assert verdict(low_dialog(), claim) == expected


def test_a_row_is_shared_in_either_order_and_only_on_one_level():
    assert verdict(low_dialog(), '"Erase" and "Cancel" are on the same row') == "pass"
    assert verdict(low_dialog(), '"Erase trip" and "Cancel" are on the same row') != "pass"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("the Bluetooth switch should now be on", "pass"),
        ("the Bluetooth switch should now be off", "fail"),
        ("the toggle belonging to Wi-Fi hotspot is flipped on", "fail"),
        ("each of Bluetooth and Night mode has a switch", "pass"),
        ("the title is at the top", "pass"),
        ('the empty state message "Bluetooth" is shown', "inconclusive"),
    ],
)
def test_a_rarer_wording_is_decided_like_the_plain_one(claim, expected):
    assert verdict(settings(), claim) == expected
