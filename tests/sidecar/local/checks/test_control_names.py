"""A control is found under the names that testers give it, and a form shows its own state."""

from functools import cache

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas


@cache
def settings():
    canvas = Canvas(540, 960, "white")
    canvas.text("Options", 30, 50, size=32, colour="black")
    rows = {"Enable remote access": True, "Show hourly weather": False, "Show Bluetooth": True}
    for row, (name, on) in enumerate(rows.items()):
        top, knob = 170 + 100 * row, 468 if on else 444
        canvas.text(name, 30, top, size=24, colour="black")
        canvas.draw.rounded_rectangle(
            (440, top - 2, 500, top + 32), 17, "#1a73e8" if on else "#bbb"
        )
        canvas.draw.ellipse((knob, top + 1, knob + 28, top + 29), "white")
    return canvas.screen()


@cache
def form():
    canvas = Canvas(540, 960, "white")
    canvas.text("Sign up", 30, 50, size=32, colour="black")
    for top, hint, edge in ((170, "Enter your email", "#1a73e8"), (270, "Enter your name", "#999")):
        canvas.draw.rounded_rectangle((30, top, 510, top + 60), 8, outline=edge, width=2)
        canvas.text(hint, 50, top + 18, size=22, colour="#999")
    canvas.draw.rounded_rectangle((34, 384, 62, 412), 3, outline="#555", width=3)
    canvas.text("I agree to the terms", 84, 385, size=22, colour="black")
    canvas.draw.rounded_rectangle((30, 470, 510, 530), 8, "#b4b4b4")
    canvas.text("Continue", 222, 486, size=24)
    return canvas.screen()


@pytest.mark.parametrize(
    ("screen", "claim", "expected"),
    [
        (settings, "remote access is on", "pass"),
        (settings, "hourly weather is on", "fail"),
        (settings, "Bluetooth is on", "inconclusive"),
        (form, "the consent checkbox is unchecked", "pass"),
        (form, "the consent checkbox is checked", "fail"),
        (form, "the email field is focused", "pass"),
        (form, "the name field is focused", "fail"),
        (form, "the Continue button is disabled", "pass"),
    ],
)
def test_a_control_is_known_by_its_sense(screen, claim, expected):
    assert verdict(screen(), claim) == expected
