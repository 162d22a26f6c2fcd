"""Cards with no even ground, the rows of a grid, and the order and sections of a list."""

from functools import cache

import numpy as np
import pytest
from PIL import Image

from tests.support.judging import verdict
from tests.support.screens import Canvas


@cache
def cards_on_a_wallpaper():
    canvas = Canvas(960, 420)
    rows, columns = np.mgrid[:420, :960]
    waves = (50 + 30 * np.sin((rows + columns) / 3)).astype(np.uint8)
    canvas.image.paste(Image.fromarray(waves).convert("RGB"))
    lines = [("Profile", "Welcome back"), ("Cloudy", "18°C"), ("FM 101.5", "Morning Show")]
    for at, (first, second) in enumerate(lines):
        left = 60 + 290 * at
        canvas.draw.rectangle((left, 70, left + 260, 350), outline="#d0d8e0", width=3)
        canvas.text(first, left + 24, 96, size=26)
        canvas.text(second, left + 24, 280, size=22)
    return canvas.screen()


@cache
def tiles():
    canvas = Canvas(900, 520)
    for at, name in enumerate(["Radio", "Phone", "Media", "Climate", "Camera", "Vehicle"]):
        left, top = 45 + 280 * (at % 3), 150 + 180 * (at // 3)
        canvas.draw.rounded_rectangle((left, top, left + 250, top + 150), 14, fill="#2c3644")
        canvas.text(name, left + 80, top + 60)
    return canvas.screen()


@cache
def listing(*names):
    canvas = Canvas(540, 900, "white")
    canvas.text("Formats", 30, 50, size=34, colour="black")
    for at, name in enumerate(names):
        canvas.text(name, 30, 160 + 90 * at, colour="#202020")
        canvas.draw.line((0, 218 + 90 * at, 540, 218 + 90 * at), fill="#dddddd")
    return canvas.screen()


SORTED = ("AHD High", "AHD Low", "AHD Medium", "Composite", "Digital", "Video")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('the Profile card shows "Welcome back"', "pass"),
        ('the Profile card shows "Morning Show"', "fail"),
        ('the radio card shows "Morning Show"', "pass"),
        ('the weather card shows "Morning Show"', "fail"),
        ("there are three cards", "pass"),
        ("there are four cards", "fail"),
    ],
)
def test_a_card_is_known_by_its_sides_and_by_what_it_shows(claim, expected):
    assert verdict(cards_on_a_wallpaper(), claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('"Media" is in the first row', "pass"),
        ('"Camera" is in the second row', "pass"),
        ('"Camera" is in the first row', "fail"),
        ("the grid has two rows", "pass"),
        ("the grid has six rows", "fail"),
        ("the first row has 3 apps", "pass"),
        ("the first row has 3 songs", "inconclusive"),
        ('"Radio" and "Phone" are side by side', "pass"),
        ('"Radio" and "Climate" are side by side', "fail"),
    ],
)
def test_a_row_of_a_grid_has_all_of_its_tiles(claim, expected):
    assert verdict(tiles(), claim) == expected


@pytest.mark.parametrize(
    ("names", "claim", "expected"),
    [
        (SORTED, "the formats are sorted alphabetically", "pass"),
        (SORTED[::-1], "the formats are sorted alphabetically", "fail"),
        (SORTED, "the formats are not sorted alphabetically", "inconclusive"),
        (SORTED, "“Video”不在列表底部", "inconclusive"),
        (SORTED, "six AHD formats are listed", "inconclusive"),
    ],
)
def test_a_list_is_read_for_its_order(names, claim, expected):
    assert verdict(listing(*names), claim) == expected


@cache
def sections():
    canvas = Canvas(540, 900, "white")
    canvas.draw.rectangle((0, 0, 540, 110), "#00695c")
    canvas.text("Sound", 30, 50, size=28)
    for heading, top, rows in (
        ("Sound", 140, ("Ringtone", "Alarm tone")),
        ("About", 380, ("Version", "Licences")),
    ):
        canvas.text(heading, 30, top, size=19, colour="#00897b")
        for at, name in enumerate(rows):
            canvas.text(name, 30, top + 50 + 90 * at, size=22, colour="#202020")
            canvas.text("Tap to see more", 30, top + 80 + 90 * at, size=18, colour="#777777")
    return canvas.screen()


@cache
def nothing_found():
    canvas = Canvas(540, 900, "white")
    canvas.text("Pairing", 30, 50, size=34, colour="black")
    canvas.text("We couldn't find any devices.", 30, 160, colour="black")
    canvas.text("Move closer to the speaker.", 30, 260, size=20, colour="#444")
    return canvas.screen()


@pytest.mark.parametrize(
    ("screen", "claim", "expected"),
    [
        (sections, '"Licences" is under "About"', "pass"),
        (sections, '"Version" is in the Sound section', "fail"),
        (nothing_found, "at least one device is listed", "fail"),
    ],
)
def test_a_heading_or_a_notice_ends_a_list(screen, claim, expected):
    assert verdict(screen(), claim) == expected
