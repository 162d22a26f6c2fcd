"""Values that a caption names in other words, or that only the layout ties to a label."""

from functools import cache

import pytest

from tests.support.judging import verdict
from tests.support.screens import Canvas


@cache
def energy():
    canvas = Canvas(800, 560)
    for left, value, caption in ((40, "2.1 kWh", "Regenerated"), (440, "9.4 kWh", "Consumed")):
        canvas.text(value, left, 40, size=34)
        canvas.text(caption, left, 86, size=20, colour="#9aa")
    canvas.text("High 34° Low 27°", 40, 200, size=26)
    canvas.text("Used of 256 GB", 440, 200, size=26)
    canvas.text("2.5 km | ETA 9:06", 40, 320, size=26)
    canvas.text("Version 1.35.0", 40, 440, size=26)
    canvas.text("0161 496 0355", 440, 440, size=26)
    return canvas


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("the regenerated energy is 2.1 kWh", "pass"),
        ("the regenerated energy is 9.4 kWh", "fail"),
        ("the low temperature is 27°", "pass"),
        ("the low temperature is 34°", "fail"),
        ("the remaining distance is 2.5 km", "pass"),
        ("the distance to the destination is 2.5 km", "pass"),
        ("the ETA is 9:16", "fail"),
        ("the app version is 1.35.0", "pass"),
        ("the app version is 1.36.0", "fail"),
        ("the phone number is 0161 496 0356", "fail"),
    ],
)
def test_a_number_is_known_by_the_words_that_go_with_it(claim, expected):
    assert verdict(energy(), claim) == expected


@pytest.mark.parametrize(
    "claim",
    [
        "the used storage is 256 GB",
        "the average regenerated energy is 2.1 kWh",
        "the regenerated power is 2.1 kWh",
        "today's regenerated energy is 2.1 kWh",
        "the firmware version is 1.35.0",
    ],
)
def test_a_caption_that_says_more_or_less_than_the_claim_passes_nothing(claim):
    assert verdict(energy(), claim) != "pass"
