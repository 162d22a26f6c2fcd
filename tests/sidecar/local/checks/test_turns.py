"""Turns of phrase that claim something in passing, or that have a second reading."""

from functools import cache

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas
from tests.support.settings_page import settings_page


@cache
def settings():
    return settings_page().screen()


@cache
def greeting():
    canvas = Canvas(800, 480, "white")
    canvas.text("Good morning, Ada", 40, 30, size=34, colour="black")
    canvas.text("No trips found", 40, 120, colour="black")
    canvas.text("Left 21.5°C", 40, 200, colour="black")
    canvas.text("88 km/h", 520, 200, size=34, colour="black")
    for at, (label, fill) in enumerate([("Start", "blue"), ("Later", "blue"), ("Erase", "red")]):
        canvas.draw.rounded_rectangle((60 + 240 * at, 380, 240 + 240 * at, 440), 12, fill=fill)
        canvas.text(label, 120 + 240 * at, 396)
    return canvas.screen()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Bluetooth is on and so is Night mode", "pass"),
        ("Bluetooth is on and Wi-Fi hotspot too", "fail"),
        ("only Night mode is on", "fail"),
        ("Bluetooth is the only switch that is on", "fail"),
        ("Night mode has its switch on", "pass"),
        ("Wi-Fi hotspot has its switch on", "fail"),
        ('the description under Bluetooth is "Connected to Pixel 8"', "pass"),
        ('the description under Bluetooth is "Nobody has joined"', "fail"),
        ("Login succeeds and the Settings page is shown", "inconclusive"),
        ("登录成功，进入Bluetooth页面", "fail"),
    ],
)
def test_what_is_claimed_in_passing_is_checked_or_bars_a_pass(claim, expected):
    assert verdict(settings(), claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('the greeting is "Good morning, Ada"', "pass"),
        ('the greeting is "Good evening, Ada"', "fail"),
        ('the greeting is "Ada"', "inconclusive"),
        ("no trips found message is shown", "pass"),
        ("the speed is shown in km/h", "pass"),
        ("the speed is shown in mph", "fail"),
        ("Erase has white text on a red background", "pass"),
        ("Erase按钮为蓝底白字", "fail"),
        ("the entry after Erase is Start", "fail"),
        ("there are three buttons: Start, Later and Cancel", "fail"),
    ],
)
def test_a_turn_of_phrase_is_decided(claim, expected):
    assert verdict(greeting(), claim) == expected


@pytest.mark.parametrize(
    "claim", ['"Settings" is shown as a tab', 'the first field is labelled "Bluetooth"']
)
def test_a_word_for_a_sort_of_control_is_checked(claim):
    assert verdict(settings(), claim) != "pass"
