"""Text claims: boundaries, reversal, numbers, exactness and wrapping."""

import pytest

from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from device_agent_sidecar.local.reading.decoding import decode
from tests.support.judging import judge, lines, verdict
from tests.support.screens import Canvas

PAGE = lines(
    "Navigator",
    "Options",
    "Not connected",
    "Outside -22",
    "Cabin 18.5",
    "Start live ride",
    "Pairing failed",
    "Dark Theme",
    "Bluetooth hands-fr...",
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Navigator", "pass"),
        ("navigator", "pass"),
        ("Dark  theme", "pass"),
        ("live ride", "pass"),
        ("Not connected", "pass"),
        ("-22", "pass"),
        ("18.5", "pass"),
        ("Navigation", "fail"),
        ("On", "fail"),
        ("Option", "fail"),
        ("Connected", "fail"),
        ("22", "fail"),
        ("18", "fail"),
        ("18.6", "fail"),
        ("Pairing", "inconclusive"),
        ("Bluetooth hands-free", "inconclusive"),
        ("ნავიგაცია", "inconclusive"),
    ],
)
def test_a_text_counts_only_where_it_stands_for_itself(text, expected):
    opposite = {"pass": "fail", "fail": "pass"}.get(expected, expected)
    assert verdict(PAGE, f'"{text}" is visible') == expected
    assert verdict(PAGE, f'"{text}" is not visible') == opposite


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('the exact text "Dark Theme" is visible', "pass"),
        ('the exact text "dark theme" is visible', "fail"),
        ("Dark Theme is displayed", "pass"),
        ("Light Theme is displayed", "fail"),
        ("页面显示“Options”", "pass"),
        ("页面上没有“Options”", "fail"),
        ('there is a "Start" button', "inconclusive"),
        ("engine telemetry is shown", "inconclusive"),
        ("engine telemetry is not shown", "inconclusive"),
        ('"Options" is on the map', "inconclusive"),
        ('"Sunnyvale" is on the map', "fail"),
        ('"Options" is visible and rather ugly', "inconclusive"),
    ],
)
def test_the_wording_decides_what_a_text_proves(claim, expected):
    assert verdict(PAGE, claim) == expected


def test_a_failure_names_the_closest_text_and_its_place():
    reason = judge(PAGE, '"Navigation" is visible').reason
    assert reason.startswith('no "Navigation"; closest is "Navigator" at ')


def test_a_text_is_found_across_a_line_break():
    canvas = lines("Two apps have requested\nyour location recently")
    assert verdict(canvas, '"requested your location" is visible') == "pass"


def test_a_negation_on_the_line_before_bars_a_pass():
    assert verdict(lines("Your phone is not\nconnected"), '"connected" is visible') != "pass"


def test_a_hierarchy_cannot_show_what_was_never_drawn():
    canvas = Canvas()
    box = canvas.text("Radio", 40, 40, listed=True)
    canvas.node(box._replace(top=200, bottom=230), text="Media")
    assert verdict(canvas, '"Media" is visible') != "pass"


@pytest.mark.parametrize("listed", [True, False])
def test_the_hierarchy_is_a_second_witness_only_of_what_it_lists(listed):
    canvas = Canvas()
    canvas.text("Radio", 40, 40, listed=listed)
    canvas.text("Media", 40, 140, listed=True)
    result = judge(canvas, '"Radio" is visible', critical=True)
    assert verdict_pb2.WITNESS_PIXELS in result.witnesses
    assert (verdict_pb2.WITNESS_HIERARCHY in result.witnesses) is listed


def test_a_region_hides_the_rest_of_the_screen():
    top = {"left": 0, "top": 0, "right": 640, "bottom": 100}
    assert verdict(PAGE, '"Navigator" is visible', region=top) == "pass"
    assert verdict(PAGE, '"Dark Theme" is visible', region=top) == "fail"


def test_explaining_shows_the_reading_the_candidates_and_the_odds():
    claim = '"Options" is shown and "Navigation" is not shown'
    steps = "\n".join(judge(PAGE, claim, explain=True).explanation)
    assert 'read as: "Options" is visible and not ("Navigation" is visible)' in steps
    assert 'looked for "Navigation": "Navigator" is at' in steps
    assert '"Options" is visible: true, probability 0.9' in steps
    assert not judge(PAGE, claim).explanation


def test_a_degree_sign_that_is_read_twice_counts_once():
    steps = ({"5": 1.0}, {"°": 0.9}, {"": 1.0}, {"℃": 0.7, "C": 0.3})
    line = decode(steps, Box(0, 0, 40, 10), Box(0, 0, 40, 10))
    assert (line.text, line.probability("5°C")) == ("5°C", pytest.approx(0.9))
