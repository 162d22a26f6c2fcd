"""What it takes for an icon to be absent, and what only looks like one."""

import pytest

from device_agent._simulator.ui.icons import icon_mask
from tests.support.judging import verdict
from tests.support.lamps import draw_lamp
from tests.support.screens import Canvas


def bar(*icons):
    canvas = Canvas(640, 360)
    canvas.text("Library", 40, 28)
    canvas.text("Nothing has been played yet", 160, 180)
    for index, name in enumerate(icons):
        canvas.image.paste("white", (570 - 70 * index, 24), icon_mask(name, 36))
    return canvas


def test_an_icon_is_absent_when_every_icon_has_another_name():
    assert verdict(bar("bluetooth"), "no search icon is visible") == "pass"
    assert verdict(bar("bluetooth"), "no Bluetooth icon is visible") == "fail"


def test_an_icon_without_a_name_may_be_the_one():
    canvas = bar("bluetooth")
    draw_lamp(canvas, "unknown", "white", 500, 24, size=36)
    assert verdict(canvas, "no search icon is visible") == "inconclusive"


def test_stripes_are_no_flat_ground():
    canvas = Canvas(640, 360)
    for y in range(360):
        canvas.draw.line((0, y, 640, y), (40 + y % 7 * 6, 20, 60))
    canvas.text("Library", 40, 28)
    assert verdict(canvas, "a search icon is visible") == "inconclusive"


def dots(canvas, x, y, colours=("white",) * 3, size=6):
    for index, colour in enumerate(colours):
        left = x + 2 * size * index
        canvas.draw.ellipse((left, y, left + size, y + size), colour)
    return canvas


@pytest.mark.parametrize(
    ("colours", "expected"),
    [(("white",) * 3, "pass"), (("#a0a0a0", "white", "#a0a0a0"), "inconclusive")],
)
def test_three_page_dots_are_no_more_icon(colours, expected):
    assert verdict(dots(bar(), 300, 300, colours), "a more icon is visible") == expected


def test_an_ellipsis_is_no_more_icon():
    canvas = bar()
    word = canvas.text("Loads", 200, 260, size=48)
    dots(canvas, word.right + 14, word.bottom - 7)
    assert verdict(canvas, "a more icon is visible") == "inconclusive"


def test_the_overflow_of_a_status_bar_is_no_more_icon():
    canvas = Canvas(540, 960)
    canvas.text("9:41", 16, 8, size=20)
    for name, x in (("bluetooth", 70), ("wifi", 460), ("battery", 496)):
        canvas.image.paste("white", (x, 8), icon_mask(name, 24))
    dots(canvas, 112, 18, size=4)
    canvas.text("Library", 30, 70, size=32)
    canvas.text("Nothing has been played yet", 110, 460)
    assert verdict(canvas, "a more icon is visible") == "inconclusive"


def test_a_turn_signal_is_no_back_icon():
    canvas = bar()
    corners = [(0, 18), (18, 0), (18, 10), (44, 10), (44, 26), (18, 26), (18, 36)]
    canvas.draw.polygon([(80 + x, 100 + y) for x, y in corners], "#1f9d12")
    assert verdict(canvas, "a back icon is visible") == "inconclusive"
    assert verdict(bar("back"), "a back icon is visible") == "pass"


def route():
    canvas = bar()
    canvas.draw.line((60, 320, 60, 262, 104, 262), "white", 14, joint="curve")
    canvas.draw.polygon((100, 240, 100, 284, 128, 262), "white")
    canvas.text("300 m", 150, 262, size=36)
    canvas.draw.ellipse((520, 264, 580, 300), outline="white", width=4)
    canvas.draw.ellipse((540, 272, 560, 292), "white")
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("a right turn arrow is visible", "pass"),
        ("显示左转箭头", "fail"),
        ("the right turn signal is lit", "inconclusive"),
        ("a small eye icon is visible", "inconclusive"),
        ("an eye-shaped icon is visible", "pass"),
        ("a crossed-out eye icon is visible", "inconclusive"),
        ("a picture of an eye is visible", "fail"),
        ("有向左的箭头", "fail"),
        ("a Spotify icon is visible", "fail"),
        ("no Spotify icon is visible", "inconclusive"),
    ],
)
def test_an_icon_is_told_from_its_opposite(claim, expected):
    assert verdict(route(), claim) == expected


def test_a_sign_of_letters_is_lit_only_on_a_bright_plate():
    canvas = bar()
    canvas.draw.rounded_rectangle((60, 270, 160, 316), 4, "#e8eef8")
    canvas.text("RDS", 84, 279, colour="black")
    canvas.text("LOUD", 240, 279, colour="#555")
    assert verdict(canvas, "the RDS indicator is lit") == "pass"
    assert verdict(canvas, "the LOUD indicator is lit") == "inconclusive"
