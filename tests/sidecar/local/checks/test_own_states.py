"""States and fields that have no control of the usual kind."""

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas

INK, PALE = "#1c1b1f", "#9a9a9a"


def boxed(canvas, y, text="", colour=INK):
    canvas.draw.rounded_rectangle((40, y, 500, y + 64), 6, outline="#777", width=2)
    return canvas.text(text, 60, y + 18, colour=colour) if text else None


def form():
    canvas = Canvas(540, 760, "white")
    canvas.text("Welcome back", 40, 30, size=30, colour=INK)
    boxed(canvas, 140, "Email address")
    boxed(canvas, 260, "Password", PALE)
    canvas.text("Show", 425, 280, size=22, colour="#0b57d0")
    boxed(canvas, 380, "+49")
    canvas.text("Mobile number", 140, 398, colour=PALE)
    boxed(canvas, 500, "Add recipients", PALE)
    canvas.draw.rounded_rectangle((40, 640, 500, 704), 32, "#0b57d0")
    canvas.text("Log in", 238, 658)
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("the email field is empty", "pass"),
        ("the email field is filled in", "fail"),
        ("the password field is empty", "pass"),
        ("the phone number field is empty", "pass"),
        ('the password field contains "Show"', "fail"),
        ("the Log in button is inactive", "fail"),
        ("the page background is white", "pass"),
        ("the page background is blue", "fail"),
    ],
)
def test_a_field_is_empty_though_it_has_its_name_a_button_or_a_dialling_code(claim, expected):
    assert verdict(form(), claim) == expected


def test_a_passwords_dots_are_an_entry():
    canvas = Canvas(540, 400, "white")
    canvas.text("Password", 40, 100, size=22, colour=INK)
    canvas.draw.rounded_rectangle((40, 136, 500, 200), 6, outline="#777", width=2)
    for x in range(60, 160, 18):
        canvas.draw.ellipse((x, 163, x + 9, 172), INK)
    assert verdict(canvas, "the Password field is empty") != "pass"


def test_beige_is_not_white():
    canvas = Canvas(400, 300, "#faf3e8")
    for y, text in ((60, "Chapter one"), (160, "Chapter two")):
        canvas.text(text, 40, y, colour=INK)
    assert verdict(canvas, "the page background is white") != "pass"


def segments(*names):
    """The second of three is chosen."""
    canvas = Canvas()
    canvas.text("Driving", 60, 60, size=32)
    canvas.draw.rounded_rectangle((60, 200, 720, 270), 35, "#2a2f38")
    canvas.draw.rounded_rectangle((280, 200, 500, 270), 35, "#2f6fed")
    for at, name in enumerate(names):
        canvas.text(name, 170 + 220 * at - 6 * len(name), 220)
    return canvas


def test_the_chosen_mode_is_on_and_a_button_with_the_focus_need_not_be():
    modes = segments("Eco", "Sport", "Comfort")
    assert verdict(modes, "Sport mode is on") == "pass"
    assert verdict(modes, "Eco is active") == "fail"
    assert verdict(segments("Heat", "Sync", "Vent"), "Sync is on") != "pass"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Location sharing is off", "pass"),
        ("Location sharing is enabled", "fail"),
        ("Sharing is off", "inconclusive"),
        ("Tracking is on", "inconclusive"),
    ],
)
def test_a_sentence_tells_a_state(claim, expected):
    canvas = Canvas(640, 400)
    canvas.text("Location sharing is turned off.", 120, 120)
    canvas.text("We tell you when tracking is on.", 150, 300, size=18, colour=PALE)
    assert verdict(canvas, claim) == expected


def toolbar():
    """A blue star stands between a grey plus and a grey cross."""
    canvas = Canvas(640, 300, "white")
    canvas.text("Amber Avenue", 40, 40, size=28, colour=INK)
    star = [
        (0, -24),
        (6, -8),
        (24, -7),
        (10, 4),
        (15, 21),
        (0, 11),
        (-15, 21),
        (-10, 4),
        (-24, -7),
        (-6, -8),
    ]
    canvas.draw.polygon([(320 + x, 200 + y) for x, y in star], "#1a73e8")
    for line in (
        (100, 200, 140, 200),
        (120, 180, 120, 220),
        (502, 182, 538, 218),
        (538, 182, 502, 218),
    ):
        canvas.draw.line(line, "#444", width=5)
    return canvas


@pytest.mark.parametrize(
    "claim", ["the star icon is lit", "the plus icon is lit", "the Close button is highlighted"]
)
def test_a_colour_alone_does_not_pass_an_icon_as_lit(claim):
    assert verdict(toolbar(), claim) != "pass"


def test_the_one_coloured_icon_is_not_off():
    assert verdict(toolbar(), "the star icon is off") == "fail"


def pair(left, right, *, track):
    canvas = Canvas(540, 400, "white")
    canvas.text("Find your account", 40, 40, size=28, colour=INK)
    if track:
        canvas.draw.rounded_rectangle((40, 160, 500, 228), 34, outline="#aaa", width=2)
    canvas.draw.rounded_rectangle((270, 164, 496, 224), 30, "#10123a")
    canvas.text(left, 100, 182, size=22, colour=INK)
    canvas.text(right, 330, 182, size=22)
    return canvas


def test_one_of_two_segments_is_selected_and_one_of_two_buttons_is_not():
    assert verdict(pair("By phone", "By number", track=True), '"By phone" is selected') == "fail"
    assert verdict(pair("By phone", "By number", track=True), '"By number" is selected') == "pass"
    assert verdict(pair("Cancel", "Continue", track=False), '"Continue" is selected') != "pass"


def test_a_white_thumb_on_a_grey_track_is_the_chosen_segment():
    canvas = Canvas(640, 300, "#f0f0f0")
    canvas.text("Distance", 60, 70, colour=INK)
    canvas.draw.rounded_rectangle((60, 120, 420, 180), 30, "#808080")
    canvas.draw.rounded_rectangle((60, 120, 260, 180), 30, "white")
    canvas.text("Kilometers", 105, 138, size=22, colour=INK)
    canvas.text("Miles", 312, 138, size=22, colour=INK)
    assert verdict(canvas, "Kilometers is selected") == "pass"
    assert verdict(canvas, "Miles is selected") == "fail"
