"""Sentences that say things in passing, or that can be read only in part."""

from functools import cache

import pytest

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.parser import parse
from device_agent_sidecar.claims.terminals import Names
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.checks.advice import advise
from device_agent_sidecar.local.checks.logic import decide
from tests.support.judging import cause_of, judge, verdict
from tests.support.screens import Canvas


@cache
def offer():
    canvas = Canvas(800, 480, "white")
    canvas.text("Distance unit", 40, 30, size=30, colour="black")
    canvas.text("Miles", 40, 90, colour="black")
    canvas.text("Easy Entry", 520, 200, colour="black")
    canvas.text("Remove", 520, 30, colour="#e01010")
    canvas.draw.rounded_rectangle((200, 380, 360, 440), 12, fill="#1560e0")
    canvas.text("Accept", 240, 396)
    canvas.text("Decline", 420, 396, colour="#1560e0")
    return canvas.screen()


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('"Accept" and "Decline" are side by side', "pass"),
        ('"Accept" and "Decline" are stacked vertically', "fail"),
        ("“Accept”在左，“Decline”在右", "pass"),
        ("“Decline”在左，“Accept”在右", "fail"),
        ("the Accept button has a blue background", "pass"),
        ("the Decline button has a blue background", "fail"),
        ("“Remove”用红字显示", "pass"),
        ("“Accept”用蓝色字显示", "fail"),
        ("the page background is red", "fail"),
        ('After tapping Share, "Accept" is shown', "pass"),
        ('After tapping Share, "Shared" is shown', "fail"),
    ],
)
def test_a_longer_wording_is_decided(claim, expected):
    assert verdict(offer(), claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('the driver profile "Easy Entry" is shown', "pass"),
        ('the paired profile "Easy Entry" is shown', "inconclusive"),
        ('the driving unit "Miles" is shown', "inconclusive"),
    ],
)
def test_a_word_for_a_sort_needs_no_heading_unless_the_screen_has_one_like_it(claim, expected):
    assert verdict(offer(), claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("a blinking Accept button is shown", "inconclusive"),
        ("a blinking Purchase button is shown", "fail"),
    ],
)
def test_a_look_that_is_not_checked_can_only_fail(claim, expected):
    assert verdict(offer(), claim) == expected


@pytest.mark.parametrize(
    ("first", "second", "holds"),
    [(0.5, 0.999, True), (0.5, 0.001, None), (0.001, 0.999, None), (0.001, 0.5, False)],
)
def test_a_second_reading_passes_only_what_the_first_leaves_open(first, second, holds):
    claim = parse("English is the selected language")
    truths = dict(zip(claim.parts, (first, second), strict=True))
    outcome = decide(claim, lambda part: Finding(truth=truths[part], seen=""), pass_threshold=0.97)
    assert outcome.holds is holds


@pytest.mark.parametrize("text", ["Accept", "Purchase"])
def test_a_sentence_that_is_read_only_in_part_is_left_to_a_model(text):
    claim = f'"{text}" is visible and the logo has been redrawn'
    assert cause_of(judge(offer(), claim)) is Cause.UNPARSED_CLAIM
    assert not advise(claim, Names()).local


def test_a_value_that_is_quoted_with_its_label_does_not_fail():
    canvas = Canvas(800, 480, "white")
    canvas.text("Alarm 1", 40, 200, colour="black")
    assert verdict(canvas.screen(), 'the alarm is "Alarm 1"') != "fail"
    assert verdict(canvas.screen(), 'the alarm is "Alarm 2"') == "fail"


@pytest.mark.parametrize(
    "claim",
    [
        'On the login page, "Accept" is visible',
        'When I tap Save a toast appears, and "Accept" is visible',
        'After login the home page opens, and "Accept" is visible',
        "搜索结果最后显示“Accept”",
        "搜索框后显示“Accept”",
        '"Miles" is listed as a favourite',
        'the selected voice "Miles" is shown',
    ],
)
def test_a_place_or_an_assertion_is_not_passed_over(claim):
    assert verdict(offer(), claim) != "pass"
