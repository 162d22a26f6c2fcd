"""Ordinary screens on which something else looks like what a claim is about."""

import pytest

from tests.support.judging import lines, verdict
from tests.support.screens import Canvas
from tests.support.simulated_screens import as_screen, pixels_of


def drawn(*texts, plates=()):
    """Each text is its words, x, y and size. Each plate is a box and a colour."""
    canvas = Canvas()
    for box, colour in plates:
        canvas.draw.rounded_rectangle(box, 24, colour)
    for words, x, y, size in texts:
        canvas.text(words, x, y, size=size)
    return canvas


CARDS = [((24, 84, 776, 220), "#262c38"), ((24, 240, 776, 400), "#262c38")]
NEAR_MISSES = {
    "the speed is 80 km/h": drawn(("47", 330, 140, 110), ("80 km/h", 610, 390, 28)),
    "the clock shows 10:42": drawn(("12 km", 40, 390, 28), ("10:42", 340, 390, 28)),
    "the gear is N": drawn(("47 km/h", 260, 180, 80), ("N", 390, 30, 60)),
    "the right temperature is 8°": drawn(("21°", 100, 210, 60), ("8°", 370, 230, 24)),
    "Volume is 2": lines("1 Brightness", "2 Volume", "3 Balance"),
    '"Sitzheizung" is not cut off': lines("Sitzheizung", "Spiegel", "Sitzheiz..."),
    "提示“Bluetooth”": lines("Wi-Fi", "Bluetooth", "Location", "Display"),
    "蓝牙不可见": lines("Wi-Fi", "Bluetooth", "Location", "Display"),
    '"5" is after "Volume"': drawn(
        ("Volume", 40, 100, 28), ("8", 600, 100, 28), ("Bass", 40, 180, 28), ("5", 600, 180, 28)
    ),
    '"Mon" is before "Work"': drawn(
        ("Mon", 40, 100, 28), ("Life", 220, 100, 28), ("Tue", 40, 180, 28), ("Work", 220, 180, 28)
    ),
    "a help icon is visible": drawn(("Delete this note?", 40, 200, 56)),
    "a list is shown": lines("Email", "Password"),
    "no toast is showing": drawn(
        ("Notes", 28, 20, 28), ("Saved", 368, 402, 22), plates=[((330, 390, 470, 440), "#444")]
    ),
    'the weather card shows "Liverpool"': drawn(
        ("Weather", 44, 100, 28),
        ("Manchester", 44, 160, 22),
        ("Liverpool", 44, 270, 22),
        plates=CARDS,
    ),
}


@pytest.mark.parametrize("claim", NEAR_MISSES)
def test_a_near_miss_does_not_pass(claim):
    assert verdict(NEAR_MISSES[claim], claim) != "pass"


def test_only_a_screen_with_a_speed_is_the_cluster():
    cluster = drawn(("47 km/h", 260, 180, 80), ("Settings", 40, 400, 24))
    assert verdict(cluster, 'the cluster shows "Settings"') == "pass"
    centre_display = as_screen(pixels_of("settings"))
    assert verdict(centre_display, 'the cluster shows "Settings"') == "inconclusive"
