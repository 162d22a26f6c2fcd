"""A claim may name a place by what it is, where the screen has no label for it."""

from functools import cache

import pytest

from device_agent._simulator.ui.icons import icon_mask
from tests.support.judging import verdict
from tests.support.screens import Canvas


@cache
def sign_in():
    canvas = Canvas(540, 960, "white")
    canvas.text("Account", 30, 50, size=32, colour="black")
    canvas.draw.rounded_rectangle((30, 130, 510, 290), 14, "#e4e8ee")
    canvas.text("Good morning", 54, 155, size=26, colour="black")
    canvas.text("Your plan ends soon", 54, 215, size=20, colour="#444")
    canvas.draw.rounded_rectangle((30, 360, 510, 420), 8, outline="#888", width=2)
    canvas.text("Enter your email", 50, 378, size=22, colour="#999")
    canvas.text("Need help?", 390, 440, size=20, colour="#1558c0")
    canvas.text("Privacy notice", 30, 640, size=20, colour="black")
    canvas.draw.ellipse((420, 810, 504, 894), "#1558c0")
    canvas.image.paste("white", (442, 832), icon_mask("home", 40))
    return canvas.screen()


@cache
def themes():
    canvas = Canvas(800, 480)
    canvas.text("Display", 320, 20, size=30)
    for row, name in enumerate(("Light", "Dark", "Black", "Automatic")):
        canvas.text(name, 80, 110 + 70 * row, size=26)
    canvas.draw.rounded_rectangle((120, 410, 320, 460), 8, "#2f6fd0")
    canvas.text("Apply changes", 150, 424, size=20)
    return canvas.screen()


@pytest.mark.parametrize(
    ("screen", "claim", "expected"),
    [
        (sign_in, "卡片上显示“Good morning”", "pass"),
        (sign_in, "卡片上显示“Privacy notice”", "inconclusive"),
        (sign_in, "the floating button has a home icon", "pass"),
        (sign_in, '"Need help?" is below the email field', "pass"),
        (sign_in, '"Need help?" is above the email field', "fail"),
        (sign_in, '"Privacy notice" is at the bottom', "pass"),
        (sign_in, '"Need help?" is at the bottom', "fail"),
        (sign_in, "the floating button is blue", "pass"),
        (sign_in, "the floating button is red", "fail"),
        (sign_in, "the coupon field is not empty", "fail"),
        (sign_in, "the coupon field is empty", "inconclusive"),
        (sign_in, "there is a confirm password field", "fail"),
        (sign_in, '"Good morning" is in the launcher', "inconclusive"),
        (themes, '"Dark" is listed under theme', "pass"),
        (themes, '"Dark" is listed under language', "inconclusive"),
        (themes, 'the theme list includes "Dark"', "pass"),
        (themes, 'the favourites list includes "Dark"', "inconclusive"),
        (themes, '"Apply changes" is above the list', "fail"),
        (themes, '"Apply changes" is below the theme list', "pass"),
        (themes, '"Apply changes" is below the favourites list', "inconclusive"),
        (themes, "there is a Display button", "inconclusive"),
    ],
)
def test_a_place_is_known_by_what_it_is(screen, claim, expected):
    assert verdict(screen(), claim) == expected
