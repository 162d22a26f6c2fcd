"""Numbers on rows, the words on keys and rows that look alike settle a claim by themselves."""

from functools import cache

import pytest

from device_agent._simulator.ui.icons import icon_mask
from tests.support.judging import verdict
from tests.support.screens import Canvas


@cache
def playlist():
    canvas = Canvas(800, 480)
    canvas.text("Media", 340, 20, size=30)
    names = ("Amber Avenue", "Night Drive", "Open Road", "Coastline")
    for row, name in enumerate(names):
        canvas.text(f"{row + 1}. {name}", 60, 100 + 60 * row + 14 * row**2, size=24)
    return canvas.screen()


@cache
def answers():
    canvas = Canvas(540, 960, "#f4f5fa")
    canvas.text("Why are you here?", 130, 90, size=32, colour="black")
    for row, name in enumerate(("Work mode", "School", "Travel", "Something else")):
        top = 260 + 130 * row
        canvas.draw.rounded_rectangle((40, top, 500, top + 96), 12, "white", "#ccd", 2)
        canvas.text(name, 80, top + 34, size=24, colour="black")
    return canvas.screen()


@cache
def keypad():
    canvas = Canvas(540, 960, "white")
    canvas.text("Your number", 30, 60, size=32, colour="black")
    canvas.draw.rectangle((0, 600, 540, 960), "#e6e8ec")
    for at, key in enumerate("123456789 0"):
        canvas.text(key, 80 + 180 * (at % 3), 625 + 80 * (at // 3), size=38, colour="black")
    return canvas.screen()


@cache
def alert():
    canvas = Canvas(540, 960)
    canvas.text("Update failed", 165, 380, size=34)
    canvas.text("The file could not be read.", 140, 440, size=22)
    canvas.draw.rounded_rectangle((170, 560, 370, 620), 10, "#2f6fd0")
    canvas.text("Dismiss", 228, 576, size=24)
    return canvas.screen()


@cache
def no_songs():
    canvas = Canvas(540, 960, "white")
    canvas.draw.rectangle((0, 0, 540, 120), "#00796b")
    canvas.text("Songs", 30, 55, size=32)
    canvas.text("No songs yet", 200, 480, size=24, colour="#666")
    for at, name in enumerate(("home", "wifi", "bluetooth", "home")):
        canvas.image.paste("#333", (78 + 112 * at, 800), icon_mask(name, 48))
    return canvas.screen()


@cache
def launcher():
    canvas = Canvas(800, 480)
    for at, name in enumerate(("Home", "Network", "Devices", "Garage", "Hotspot", "Phones")):
        left, top = 70 + 230 * (at % 3), 50 + 200 * (at // 3)
        canvas.draw.rounded_rectangle((left, top, left + 200, top + 170), 12, "#2a3140")
        icon = icon_mask(("home", "wifi", "bluetooth")[at % 3], 60)
        canvas.image.paste("white", (left + 70, top + 30), icon)
        canvas.text(name, left + 100 - 6 * len(name), top + 115, size=24)
    return canvas.screen()


@cache
def two_tabs():
    canvas = Canvas(800, 480, "#282828")
    canvas.text("My car", 60, 30, size=30)
    canvas.text("OVERVIEW", 280, 90, size=20, colour="#f07a00")
    canvas.text("MANUAL", 430, 90, size=20, colour="#999")
    canvas.text("Tyre pressure", 90, 200, size=22)
    return canvas.screen()


@cache
def menu_on_stripes():
    canvas = Canvas(800, 480, "#0c0e12")
    for x in range(-480, 800, 40):
        canvas.draw.line((x, 0, x + 480, 480), "#22262e", 12)
    canvas.draw.rounded_rectangle((200, 100, 600, 380), 14, "#2a3140")
    canvas.text("Main menu", 230, 120, size=30)
    for row, name in enumerate(("Navigation", "Radio", "Settings")):
        canvas.text(name, 230, 190 + 60 * row)
    return canvas.screen()


@pytest.mark.parametrize(
    ("screen", "claim", "expected"),
    [
        (playlist, "the playlist has 4 songs", "pass"),
        (playlist, "the playlist has 3 songs", "fail"),
        (playlist, 'the third song is "Open Road"', "pass"),
        (playlist, 'the second song is "Open Road"', "fail"),
        (playlist, "there is a consent checkbox", "fail"),
        (playlist, "there is no consent checkbox", "inconclusive"),
        (answers, '"School" is selected', "fail"),
        (answers, '"School" is not selected', "inconclusive"),
        (answers, "Travel mode is selected", "fail"),
        (answers, "four answers are listed", "pass"),
        (answers, "five answers are listed", "fail"),
        (answers, 'the options are "Work mode", "School", "Travel" and "Something else"', "pass"),
        (answers, 'the options are "School" and "Travel"', "fail"),
        (no_songs, "there are 4 icons at the bottom", "pass"),
        (no_songs, "there are 5 icons at the bottom", "fail"),
        (no_songs, "the list is empty", "pass"),
        (no_songs, "the contact list is not empty", "fail"),
        (playlist, "the list is empty", "fail"),
        (launcher, "每行显示3个应用", "pass"),
        (launcher, "每行显示4个应用", "fail"),
        (launcher, "the launcher offers 6 apps", "pass"),
        (launcher, "each tile has a home icon", "fail"),
        (two_tabs, "the MANUAL tab is selected", "fail"),
        (two_tabs, "the MANUAL tab is not selected", "inconclusive"),
        (menu_on_stripes, "no pop-up is showing", "inconclusive"),
        (keypad, "屏幕下方弹出数字键盘", "pass"),
        (keypad, "弹出字母键盘", "fail"),
        (alert, "no dialog is showing", "inconclusive"),
    ],
)
def test_a_plain_sign_settles_a_claim(screen, claim, expected):
    assert verdict(screen(), claim) == expected
