"""Places, order, counts, titles and colours; and claims joined by and/or."""

import pytest

from device_agent_protos.geometry import Box
from tests.support.judging import verdict
from tests.support.screens import Canvas


def _page():
    canvas = Canvas(800, 480)
    canvas.text("Connections", 40, 18, size=34)
    for row, name in enumerate(("Phone", "Tablet", "Headset", "Laptop")):
        canvas.text(name, 40, 130 + 62 * row)
    for row in range(2):
        canvas.text("Connect", 640, 130 + 62 * row, colour="#2ecc40")
    canvas.text("Delete", 480, 420, colour="#f02020")
    canvas.draw.rounded_rectangle((620, 408, 770, 462), 10, fill="#1565e0")
    canvas.text("Save", 668, 420)
    return canvas.screen(regions={"dock": Box(400, 400, 800, 480).to_wire()})


PAGE = _page()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('"Phone" is above "Headset"', "pass"),
        ('"Phone" is below "Headset"', "fail"),
        ('"Delete" is to the left of "Save"', "pass"),
        ("“Delete”在“Save”的右边", "fail"),
        ('"Phone" is above "Radio"', "fail"),
        ('"Phone" is not above "Radio"', "inconclusive"),
        ('"Save" is in the bottom right corner', "pass"),
        ('"Save" is at the top', "fail"),
        ('"Delete" is in the dock', "pass"),
        ('"Laptop" is in the dock', "fail"),
        ('"Phone" is in the dialog', "fail"),
        ('"Connect" appears twice', "pass"),
        ('"Connect" appears three times', "fail"),
        ('there are at least 2 "Connect" buttons', "pass"),
        ('the title is "Connections"', "pass"),
        ('the title is "Laptop"', "fail"),
        ('"Laptop" is the last item', "pass"),
        ('"Laptop" is the first item', "fail"),
        ('"Delete" is red', "pass"),
        ('"Delete" is green', "fail"),
        ('"Connect" is shown in green', "pass"),
        ('the "Save" button is blue', "pass"),
        ('the "Save" button is red', "fail"),
    ],
)
def test_layout_is_checked_and_not_only_the_words(claim, expected):
    assert verdict(PAGE, claim) == expected


TRUE, FALSE, UNKNOWN = '"Phone" is visible', '"Radio" is visible', '"Phone" is on the map'


@pytest.mark.parametrize(
    ("one", "other", "both", "either"),
    [
        (TRUE, TRUE, "pass", "pass"),
        (TRUE, FALSE, "fail", "pass"),
        (FALSE, FALSE, "fail", "fail"),
        (UNKNOWN, TRUE, "inconclusive", "pass"),
        (UNKNOWN, FALSE, "fail", "inconclusive"),
        (UNKNOWN, UNKNOWN, "inconclusive", "inconclusive"),
    ],
)
def test_and_and_or_follow_three_valued_logic(one, other, both, either):
    assert verdict(PAGE, f"{one} and {other}") == both
    assert verdict(PAGE, f"{one} or {other}") == either
