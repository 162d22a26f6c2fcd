"""What a video stream adds to `within` and `never`, on a virtual clock."""

import math
import random
from types import SimpleNamespace

import pytest

from device_agent._checking.asker import Answer
from device_agent._checking.look import Span
from device_agent._checking.over_time.footage import Footage
from device_agent._core.video import Change
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import ClaimResult
from tests.support.timed import LAMP, Rig, drawn

DARK, LIT = drawn(0), drawn(1)
CLOCK = Box(96, 16, 128, 32)
LAG_S = 0.07


class Scripted:
    """A stream whose frames of these changes arrive `late_s` late, and which every still fits."""

    def __init__(self, rig, changes, late_s):
        self._rig, self._script, self._late_s = rig, sorted(changes), late_s
        self.borne_out_s = -math.inf

    def check(self, still, ended_s):
        self.borne_out_s = still.captured_at

    def shown_since_s(self, still):
        return None

    def changes(self):
        changes = [Change(-math.inf, -1e6, (), ())]
        for at_s, box in self._script:
            if (arrived_s := self._rig.arrived_s + at_s + self._late_s) <= self._rig.clock.now():
                changes.append(Change(arrived_s - LAG_S, arrived_s, (box,), (box,)))
        return changes


def streamed(start_s, end_s=1e9, *, capture_s=0.24, late_s=0.03, ticks=False, frozen_s=1e9):
    """A tapped rig whose lamp is lit for that time, beside a clock that may tick each second."""

    def at(t):
        pixels = (LIT if start_s <= t < end_s else DARK).copy()
        if ticks and t > 0:
            pixels[CLOCK.slices] = 30 * (int(t + 0.3) % 8)
        return pixels

    rig = Rig(at, capture_s, rng=random.Random(start_s))
    changes = [(start_s, LAMP), (end_s, LAMP), *((n + 0.7, CLOCK) for n in range(20) if ticks)]
    rig.checker.timeline.video = Scripted(rig, [c for c in changes if c[0] < frozen_s], late_s)
    return rig.tap()


@pytest.mark.parametrize(
    ("changes", "borne_out_s", "expected"),
    [
        ([(-math.inf, -1), (1.1, 1.2), (1.4, 1.5), (30, 30.1)], 4, (1.1, 1.5)),
        ([(-math.inf, -1), (1.1, 1.2)], 1.9, (1, 2)),  # A later change may be on its way.
        ([(-math.inf, -1)], 4, (1, 2)),  # The stream missed it.
        ([(-math.inf, -1), (1.1, 1.2), (-math.inf, 3)], 4, (1, 2)),  # It restarted.
        ([(1.1, 1.2)], 4, (1, 2)),  # Earlier changes are no longer kept.
    ],
)
def test_only_a_complete_record_narrows(changes, borne_out_s, expected):
    rig = Rig(lambda t: DARK, 2)
    rig.check("lamp or not")
    timeline, changes = rig.checker.timeline, [Change(*times, (), ()) for times in changes]
    timeline.video = SimpleNamespace(borne_out_s=borne_out_s, changes=lambda: changes)
    assert Footage(timeline, None).onset(Span(1, 2), Answer(ClaimResult())) == expected


def test_a_toast_is_timed_by_its_coming_and_not_its_going():
    assert streamed(1.0, 1.6).check(within_s=2).latency_ms == pytest.approx((960, 1030), abs=1)


@pytest.mark.parametrize("late_s", [0.15, 0.3, 0.6])
def test_a_lag_that_goes_unnoticed_gives_no_wrong_verdict(late_s):
    assert streamed(1.95, late_s=late_s).check(within_s=2).verdict != "fail"
    assert streamed(1.95, late_s=late_s).check(within_s=2, never=True).verdict != "pass"
    assert streamed(2.02, late_s=late_s, ticks=True).check(within_s=2).verdict != "pass"


def test_a_flash_between_two_stills_leaves_never_in_doubt():
    result = streamed(1.0, 1.01).check(within_s=3, never=True)
    assert (result.verdict, result.cause) == ("inconclusive", "timing_unclear")
    assert "no screenshot caught, 1.03 s after the tap" in result.reason
    assert streamed(3.2, 3.21).check(within_s=3, never=True).verdict == "pass"


def never_after_more_watching(rig):
    rig.check("lamp or not", holds_s=6)
    return rig.check(within_s=3, never=True)


def test_a_stream_that_is_alive_covers_the_gaps_of_slow_stills():
    result = streamed(1e8, capture_s=0.4, ticks=True).check(within_s=3, never=True)
    assert (result.verdict, "video stream" in result.reason) == ("pass", True)


@pytest.mark.parametrize("ticks", [False, True])
def test_the_silence_of_a_frozen_stream_covers_no_gap(ticks):
    rig = streamed(2.1, 2.11, capture_s=0.4, ticks=ticks, frozen_s=2)
    assert "a gap over 0.5 s" in never_after_more_watching(rig).reason


@pytest.mark.parametrize("capture_s", [0.3, 0.7, 1.6])
def test_a_toast_never_lets_never_pass(capture_s):
    for start_s in (0.05, 0.7, 1.1, 2.4, 2.99):
        rig = streamed(start_s, start_s + 0.5, capture_s=capture_s, ticks=True)
        assert never_after_more_watching(rig).verdict != "pass"
