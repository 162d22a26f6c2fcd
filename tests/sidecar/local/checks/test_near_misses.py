"""Screens that nearly bear a claim out, each beside the twin that does."""

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas


def page(title, *notices):
    canvas = Canvas()
    canvas.draw.rectangle((0, 0, 800, 70), fill="#232a36")
    canvas.draw.line([(40, 25), (28, 36), (40, 47)], fill="white", width=3)
    canvas.text(title, 70, 18, size=30)
    for row, notice in enumerate(notices):
        centred(canvas, notice, 230 + 40 * row)
    return canvas


def centred(canvas, text, y, size=24):
    width = canvas.draw.textlength(text, font_size=size)
    canvas.text(text, (canvas.image.width - width) // 2, y, size=size)


def rows(*pairs):
    canvas = page("Overview")
    for row, (label, value) in enumerate(pairs):
        canvas.text(label, 40, 95 + 80 * row)
        canvas.text(value, 620, 95 + 80 * row)
    return canvas


def field(canvas, y, text, outline="#888", colour="#888"):
    canvas.draw.rounded_rectangle((100, y, 600, y + 54), 6, outline=outline, width=2)
    canvas.text(text, 116, y + 14, colour=colour, size=22)


def form(title, hint):
    canvas = page(title)
    field(canvas, 110, hint)
    canvas.draw.rounded_rectangle((100, 200, 400, 252), 10, fill="#2563eb")
    canvas.text("Continue", 200, 212)
    canvas.text("Forgot password?", 100, 290, size=20)
    return canvas


def profile(outline):
    canvas = page("Profile")
    for y, label, text, edge in ((110, "Name", "Anna", outline), (220, "Email", "a@b.com", "#888")):
        canvas.text(label, 100, y - 26, size=18)
        field(canvas, y, text, edge, "white")
    return canvas


def dialog(title):
    canvas = Canvas(background="#08090c")
    canvas.text("Settings", 40, 14, colour="#444")
    canvas.draw.rounded_rectangle((110, 100, 690, 380), 18, fill="#2b303b")
    canvas.text(title, 140, 125, size=30)
    canvas.text("Your network settings go.", 140, 190, size=21, colour="#ccd")
    canvas.text("Cancel", 460, 325, colour="#8ab4f8", size=22)
    canvas.text("OK", 590, 325, colour="#8ab4f8", size=22)
    return canvas


def consent(label):
    canvas = page("Sign up")
    canvas.draw.rectangle((40, 200, 66, 226), fill="#3b82f6")
    canvas.draw.line([(45, 213), (52, 220), (62, 205)], fill="white", width=3)
    canvas.text(label, 85, 200, size=22)
    return canvas


def speed(heading):
    canvas = Canvas(1280, 480)
    for line in ((heading, 60, 22), ("120", 130, 100), ("km/h", 245, 26)):
        centred(canvas, *line)
    return canvas


def dots(gap):
    canvas = page("Photos")
    for at in range(3):
        left = 370 + (14 + gap) * at
        canvas.draw.ellipse((left, 400, left + 13, 413), fill="#666" if at else "white")
    return canvas


def notice(text):
    return page("Contacts", *text.split("\n"))


def priced(price):
    return rows(("Green Ferns", price), ("White Lilies", "$7.00"), ("Blue Tulips", "$3.00"))


def dated(label):
    return rows(("Map data", "Ready"), (label, "Monday"), ("Storage used", "80%"))


def timed(label):
    return rows(("Photos", "34"), ("Albums", "12"), (label, "3:20"))


# A claim, how its screens are drawn, the twin that passes, and the near misses.
CASES = [
    ("the page indicator has 3 dots", dots, 14, [3]),
    (
        "the contacts list is empty",
        notice,
        "No contacts yet",
        [
            "No data connection",
            "Your contacts will appear here\nLoading...",
            "No recent calls",
        ],
    ),
    ("the day of the week is Monday", notice, "Monday, 4 March", ["Closed until Monday"]),
    ("the weekday is Monday", dated, None, ["Last backup"]),
    (
        "the login page is shown",
        lambda title: form(title, "Password"),
        "Sign in to Photos",
        ["Delete account", "Login history"],
    ),
    ("the network reset dialog is displayed", dialog, "Reset", ["Reset password"]),
    ("the price of Green Ferns is $9.00", priced, "$9.00", ["was $9.00"]),
    ("the current time of Amber Avenue is 3:20", timed, None, ["Amber Avenue"]),
    ("the speed is 120 km/h", speed, "Speed", ["Speed limit"]),
    (
        "the terms and conditions checkbox is checked",
        consent,
        "I accept the terms of use",
        ["I accept marketing emails under the privacy policy"],
    ),
    ("the Name field is focused", profile, "#3b82f6", ["#22c55e"]),
    ("the Bluetooth page is shown", page, None, ["About Bluetooth"]),
]


@pytest.mark.parametrize(
    ("claim", "draw", "shown", "passes"),
    [
        (claim, draw, shown, shown == twin)
        for claim, draw, twin, misses in CASES
        for shown in filter(None, (twin, *misses))
    ],
)
def test_only_the_twin_passes(claim, draw, shown, passes):
    assert (verdict(draw(shown), claim) == "pass") is passes
