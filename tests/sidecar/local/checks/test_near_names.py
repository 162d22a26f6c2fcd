"""Claims that name a thing in other words than the screen has, or in another language."""

import pytest

from tests.support.judging import lines, verdict
from tests.support.screens import Canvas
from tests.support.simulated_screens import as_screen, pixels_of


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("蓝牙开关已关闭", "pass"),
        ("蓝牙开关已打开", "fail"),
        ("进入设置页面", "pass"),
        ("the app uses a dark theme", "pass"),
        ("the app uses a light theme", "fail"),
    ],
)
def test_bare_words_find_their_translation(claim, expected):
    assert verdict(as_screen(pixels_of("settings")), claim) == expected


@pytest.mark.parametrize("claim", ["“蓝牙”开关已关闭", "页面显示“蓝牙”", "标题为“设置”"])
def test_a_quotation_is_never_translated(claim):
    assert verdict(as_screen(pixels_of("settings")), claim) != "pass"


def test_a_dash_or_a_number_sets_a_name_apart_in_its_row():
    songs = lines("1. Amber Avenue - The Wires", "2. Long Way Home - Nina Holt", "3. Rain - Otto")
    assert verdict(songs, '"Long Way Home" is below "1. Amber Avenue - The Wires"') == "pass"
    assert verdict(songs, '"Long Way" is below "1. Amber Avenue - The Wires"') != "pass"


@pytest.mark.parametrize("engaged", "PRND")
def test_the_bright_letter_of_a_gear_strip_is_the_gear(engaged):
    canvas = Canvas(background="black")
    canvas.text("48 km/h", 300, 200, size=60)
    for at, letter in enumerate("PRND"):
        canvas.text(
            letter, 360 + 17 * at, 60, size=24, colour="#fff" if letter == engaged else "#666"
        )
    passed = [gear for gear in "PRND" if verdict(canvas, f"the gear is {gear}") == "pass"]
    assert passed == [engaged]


def test_a_small_stray_letter_is_no_gear():
    canvas = lines("Heading", "Main Street", "Arrival 10:42")
    canvas.text("N", 560, 300, size=14)
    assert verdict(canvas, "the gear is N") == "inconclusive"
