"""Counts of buttons, steps and toggles, and places that are known by a part of the screen."""

from functools import cache

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas


def button(canvas, label, top):
    canvas.draw.rounded_rectangle((60, top, 480, top + 64), 32, fill="#1a73e8")
    width = Canvas().text(label, 0, 0).width
    canvas.text(label, 270 - width // 2, top + 18)


@cache
def setup_page():
    canvas = Canvas(540, 960, "white")
    canvas.text("Pair your watch", 120, 150, size=40, colour="black")
    canvas.text("Please allow access when the phone asks for it.", 40, 230, size=20, colour="#444")
    steps = ("1. Turn the watch on", "2. Hold it near the phone", "3. Confirm the code on both")
    for at, line in enumerate((*steps, "Keep both charged until the end.")):
        canvas.text(line, 40, 340 + 40 * at, size=20, colour="#444")
    button(canvas, "Continue", 700)
    button(canvas, "Not now", 790)
    return canvas.screen()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("there are two buttons at the bottom", "pass"),
        ("there are three buttons at the bottom", "fail"),
        ("three steps are listed", "pass"),
        ("the instructions have four numbered steps", "fail"),
        ("three optional steps are listed", "inconclusive"),
        ('there is an "ALLOW" button', "fail"),
        ('there is an "allow access" link', "inconclusive"),
        ('there is no "ALLOW" button', "inconclusive"),
        ('"Continue" is below the title', "pass"),
        ('"Continue" is above the title', "fail"),
    ],
)
def test_a_page_of_steps_and_buttons(claim, expected):
    assert verdict(setup_page(), claim) == expected


@cache
def question():
    canvas = Canvas(540, 960, "#666666")
    canvas.text("Notes", 30, 60, size=30, colour="#111111")
    canvas.draw.rounded_rectangle((40, 360, 500, 600), 8, fill="white")
    canvas.text("Delete this note?", 70, 390, size=28, colour="black")
    canvas.text("It cannot be brought back.", 70, 450, size=21, colour="#555555")
    canvas.text("CANCEL", 280, 545, size=20, colour="#00897b")
    canvas.text("DELETE", 400, 545, size=20, colour="#00897b")
    return canvas.screen()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("the dialog has two buttons", "pass"),
        ("the dialog has three buttons", "fail"),
        ('"DELETE" is on the right side of the dialog', "pass"),
        ('"DELETE" is at the bottom left of the dialog', "fail"),
        ('"CANCEL" is on the left side of the dialog', "inconclusive"),
    ],
)
def test_a_dialog_has_buttons_and_sides(claim, expected):
    assert verdict(question(), claim) == expected


@cache
def options():
    canvas = Canvas(540, 900, "white")
    canvas.text("Display", 30, 50, size=34, colour="black")
    for at, name in enumerate(("Night light", "Wallpaper", "Auto rotate", "Font size", "Timeout")):
        top = 160 + 90 * at
        canvas.text(name, 30, top, colour="#202020")
        if at in (0, 2):
            canvas.draw.rounded_rectangle((440, top - 2, 504, top + 32), 17, fill="#1a73e8")
            canvas.draw.ellipse((474, top + 2, 500, top + 28), fill="white")
    return canvas.screen()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("there are two switches", "pass"),
        ("there are three switches", "fail"),
        ("five settings are listed", "pass"),
        ("five songs are listed", "inconclusive"),
        ('"Night light" is at the top of the list', "pass"),
        ('"Timeout" is at the top of the list', "fail"),
    ],
)
def test_a_list_has_two_ends_and_a_switch_in_some_rows(claim, expected):
    assert verdict(options(), claim) == expected
