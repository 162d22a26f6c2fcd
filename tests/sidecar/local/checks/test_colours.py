"""Shades, borders, badges, and places that are known by their colour."""

import pytest

from device_agent._simulator.ui.icons import icon_mask
from tests.support.judging import verdict
from tests.support.screens import Canvas


def buttons():
    canvas = Canvas(640, 400, "white")
    canvas.text("Your order is ready to be sent", 40, 30, colour="black")
    canvas.draw.rounded_rectangle((40, 100, 280, 160), 10, "#7fcdf5")
    canvas.text("Cancel", 120, 116, colour="black")
    canvas.draw.rounded_rectangle((340, 100, 580, 160), 10, "#1d9a3c")
    canvas.text("Confirm", 415, 116)
    canvas.draw.rounded_rectangle((40, 200, 280, 260), 10, outline="#d92020", width=3)
    canvas.text("Remove", 115, 216, colour="black")
    return canvas


def tabs():
    canvas = Canvas(640, 360)
    canvas.text("Nothing has been played yet", 160, 120)
    for x, name, label in (
        (100, "home", "Home"),
        (300, "media", "Music"),
        (500, "settings", "Setup"),
    ):
        canvas.image.paste("white", (x, 260), icon_mask(name, 44))
        canvas.text(label, x - 4, 312, size=20)
    canvas.draw.ellipse((536, 254, 552, 270), "#f03030")
    return canvas


BUTTONS, TABS = buttons(), tabs()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("the Cancel button is light blue", "pass"),
        ("the Cancel button is dark blue", "fail"),
        ("Remove按钮边框为红色", "pass"),
        ("Remove按钮边框为蓝色", "fail"),
        ("Confirm按钮边框为绿色", "inconclusive"),
        ("绿色按钮上写着Confirm", "pass"),
        ("绿色按钮上写着Cancel", "fail"),
    ],
)
def test_a_plate_has_a_shade_and_a_border(claim, expected):
    assert verdict(BUTTONS, claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("the Setup icon has a red dot", "pass"),
        ("Setup图标上有小红点", "pass"),
        ("the home icon has a red dot", "fail"),
        ("the Setup icon has a blue badge", "inconclusive"),
    ],
)
def test_a_badge_belongs_to_the_icon_at_whose_corner_it_is(claim, expected):
    assert verdict(TABS, claim) == expected


def test_a_dot_that_is_part_of_an_icon_is_no_badge():
    canvas = tabs()
    canvas.draw.rounded_rectangle((96, 252, 152, 308), 12, "#c8c8c8")
    canvas.draw.ellipse((110, 268, 136, 294), "black")
    canvas.draw.ellipse((134, 260, 144, 270), "#f03030")
    assert verdict(canvas, "the Home icon has a red dot") != "pass"
    assert verdict(canvas, "Home图标上有小红点") != "pass"


def test_an_icon_is_known_by_its_caption():
    assert verdict(TABS, "the Setup icon is visible") == "pass"
    assert verdict(TABS, "the Outlook icon is visible") == "inconclusive"
    assert verdict(BUTTONS, "the Cancel icon is visible") == "inconclusive"
