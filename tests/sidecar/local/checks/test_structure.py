"""Outlines, headings and even spacing say what holds a thing, and how many there are."""

import pytest

from device_agent._simulator.ui.icons import icon_mask
from tests.support.judging import verdict
from tests.support.screens import Canvas


def cards():
    canvas = Canvas(900, 480)
    for left, texts in ((40, ("Weather", "Liverpool")), (470, ("Journey", "Chester"))):
        canvas.draw.rounded_rectangle((left, 100, left + 390, 380), 14, "#2a3140")
        canvas.text(texts[0], left + 24, 120, size=30)
        canvas.text(texts[1], left + 220, 320, size=21, colour="#bbb")
    return canvas


@pytest.mark.parametrize(("text", "expected"), [("Liverpool", "pass"), ("Chester", "fail")])
def test_a_text_is_in_the_panel_that_is_outlined_round_it(text, expected):
    claim = f'the Weather {"panel" if expected == "pass" else "card"} shows "{text}"'

    assert verdict(cards(), claim) == expected


def sections():
    canvas = Canvas(540, 960, "white")
    canvas.text("Display", 30, 40, size=32, colour="black")
    parts = {
        "ACCOUNTS": ("Show account size", "Count results", "Hide special ones"),
        "FOLDERS": ("Wrap long names", "Show unread count"),
    }
    top = 140
    for heading, rows in parts.items():
        canvas.text(heading, 30, top, size=18, colour="#00796b")
        for index, row in enumerate(rows):
            canvas.text(row, 30, top + 56 + 76 * index, size=24, colour="black")
        top += 70 + 76 * len(rows)
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('"Count results" is listed under "ACCOUNTS"', "pass"),
        ('"Wrap long names" is listed under "ACCOUNTS"', "fail"),
        ('there are 3 items under "ACCOUNTS"', "pass"),
        ('there are 5 items under "ACCOUNTS"', "fail"),
    ],
)
def test_the_next_heading_ends_a_section(claim, expected):
    assert verdict(sections(), claim) == expected


def shaded_dialog():
    canvas = Canvas(800, 480, "#1c1c1c")
    for index, name in enumerate(("Audio", "Climate", "Phone", "Maps", "Apps", "Settings")):
        canvas.text(name, 30 + 130 * index, 436, size=22, colour="#555")
    for x in range(120, 680):
        level = 240 - abs(x - 400) // 4
        canvas.draw.line((x, 60, x, 400), (level, level, min(255, level + 12)))
    canvas.text("Delete route?", 300, 90, size=32, colour="black")
    canvas.text("It cannot be brought back.", 255, 190, colour="black")
    for left, name in ((200, "Cancel"), (430, "Delete")):
        canvas.draw.rounded_rectangle((left, 310, left + 170, 370), 6, "#15509a")
        canvas.text(name, left + 48, 326)
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("a dialog is showing", "pass"),
        ("the dialog has 2 buttons", "pass"),
        ("the dialog has 3 buttons", "fail"),
    ],
)
def test_a_shaded_panel_is_a_dialog_whose_buttons_can_be_counted(claim, expected):
    assert verdict(shaded_dialog(), claim) == expected


def test_a_message_over_buttons_may_be_an_alert_that_fills_the_screen():
    canvas = Canvas(800, 480)
    canvas.text("Low tyre pressure", 260, 110, size=36)
    for left, name in ((130, "Dismiss"), (430, "Details")):
        canvas.draw.rounded_rectangle((left, 340, left + 240, 410), 10, "#454a55")
        canvas.text(name, left + 76, 360, size=26)

    assert verdict(canvas, "no dialog is showing") != "pass"


def test_a_page_with_only_a_message_lists_nothing():
    canvas = Canvas(540, 960, "white")
    canvas.text("Songs", 30, 50, size=32, colour="black")
    canvas.text("Your music will show up here", 130, 480, size=21, colour="#555")

    assert verdict(canvas, "at least one song is listed") == "fail"


def test_a_column_of_readings_is_no_list():
    canvas = Canvas(800, 480)
    for row, reading in enumerate(("188 km", "34 mpg", "78 mph")):
        canvas.text(reading, 520, 120 + 80 * row, size=28)

    assert verdict(canvas, "the list has 3 items") != "pass"


@pytest.mark.parametrize(("rank", "expected"), [("third", "pass"), ("second", "fail")])
def test_the_number_before_a_name_is_no_entry_of_its_own(rank, expected):
    canvas = Canvas(800, 480)
    for row, name in enumerate(("City Radio", "Jazz Lounge", "Coast News", "Rock Nation")):
        canvas.draw.rounded_rectangle((100, 60 + 90 * row, 720, 130 + 90 * row), 18, "#30343c")
        canvas.text(f"FM{row + 1}.", 130, 82 + 90 * row, size=22)
        canvas.text(name, 230, 82 + 90 * row, size=22)

    assert verdict(canvas, f'"Coast News" is the {rank} item in the list') == expected


def icon_bar(*names):
    canvas = Canvas(540, 960, "white")
    canvas.text("Library", 30, 50, size=32, colour="black")
    canvas.draw.line((0, 884, 540, 884), "#ddd")
    for index, name in enumerate(names):
        left = round(540 * (index + 0.5) / len(names)) - 17
        canvas.image.paste("#999" if index else "#1a73e8", (left, 904), icon_mask(name, 34))
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("the bottom bar has 4 tabs", "pass"),
        ("the bottom bar has 5 tabs", "fail"),
        ("the first tab in the bottom bar is selected", "pass"),
        ("the second tab in the bottom bar is selected", "fail"),
        ("the Home tab is selected", "pass"),
        ("the Bluetooth tab is selected", "fail"),
    ],
)
def test_the_cells_of_a_bottom_bar_are_its_tabs(claim, expected):
    assert verdict(icon_bar("home", "wifi", "bluetooth", "download"), claim) == expected


def test_an_open_menu_is_neither_the_title_bar_nor_the_list_of_the_page():
    canvas = Canvas(540, 960, "#f2f2f2")
    canvas.draw.rectangle((0, 0, 540, 110), "#e07000")
    canvas.text("Files", 24, 58, size=28)
    canvas.draw.rectangle((270, 42, 536, 254), "#bbb")
    canvas.draw.rectangle((272, 42, 534, 250), "white")
    for row, name in enumerate(("Settings", "Donate", "About")):
        canvas.text(name, 294, 64 + 68 * row, size=23, colour="black")

    assert verdict(canvas, '"Settings" is in the title bar') == "fail"
    assert verdict(canvas, "three repositories are listed") != "pass"
