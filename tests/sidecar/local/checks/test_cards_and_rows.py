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
        (SORTED, "three AHD formats are listed", "pass"),
        (SORTED, "six AHD formats are listed", "fail"),
    ],
)
def test_a_list_is_read_for_its_order_and_for_the_rows_that_have_a_name(names, claim, expected):
    assert verdict(listing(*names), claim) == expected
