"""What a video stream adds to a timeline, and that a frozen one takes nothing away."""

import random

import pytest

from device_agent_protos.clock import Deadline
from tests.support.timed import Rig, Streamed, drawn

DARK, LIT = drawn(0), drawn(1)


def streamed(delay_s, capture_s=0.22, **stream):
    rig = Rig(lambda t: LIT if t >= delay_s else DARK, capture_s)
    Streamed(rig, [delay_s], **stream)
    return rig.tap()


@pytest.mark.parametrize("capture_s", [0.06, 0.22, 0.9])
@pytest.mark.parametrize("delay_s", [0.1, 1.3, 1.9, 3.9])
def test_a_stream_narrows_the_latency(delay_s, capture_s):
    result = streamed(delay_s, capture_s).check(within_s=2, wait_s=5)
    earliest, latest = result.latency_ms
    assert earliest <= delay_s * 1000 <= latest < earliest + 95
    assert result.verdict == ("pass" if delay_s < 2 else "fail")


def test_a_frozen_stream_leaves_the_latency_of_the_stills():
    rig = Rig(lambda t: LIT if t >= 1.3 else DARK, 0.22)
    expected = rig.tap().check(within_s=2).latency_ms
    assert streamed(1.3, frozen_s=0).check(within_s=2).latency_ms == expected


def test_a_stream_that_lags_never_lets_never_pass():
    assert streamed(1.95, lag_s=0.2).check(within_s=2, never=True).verdict != "pass"


def test_a_stream_shortens_the_quiet_period_to_its_true_length():
    quick, slow = streamed(0.01, 0.4), streamed(0.01, 0.4, frozen_s=0)
    for rig in (quick, slow):
        rig.clock.sleep(0.35)
        rig.captures = 0
        rig.checker.observe(Deadline.after(60, rig.clock), hierarchy=False)
    assert (quick.captures, slow.captures) == (1, 2)


@pytest.mark.parametrize("capture_s", [0.1, 0.15, 0.22])
def test_a_stream_that_dies_on_a_passing_picture_does_not_make_it_a_resting_one(capture_s):
    for seed in range(6):
        rig = Rig(lambda t: LIT if 0.01 <= t < 0.3 else DARK, capture_s, rng=random.Random(seed))
        Streamed(rig, [0.01, 0.3], frozen_s=0.2)
        assert rig.tap().check().verdict == "fail"


@pytest.mark.parametrize("frozen_s", [0.05 * step for step in range(1, 20, 2)])
def test_a_stream_that_freezes_in_a_fade_does_not_end_it(frozen_s):
    rig = Rig(lambda t: drawn(min(1, max(0, t // 0.02 / 50))), 0.22)
    Streamed(rig, [step / 50 for step in range(1, 52)], frozen_s=frozen_s)
    assert rig.tap().check("lamp or not")
    assert rig.checker.timeline.latest.at_s > rig.arrived_s + 1
