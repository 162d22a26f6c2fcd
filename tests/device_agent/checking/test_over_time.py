"""`within`, `never`, and waits that saw motion, on a virtual clock."""

import itertools
import random

import pytest

from device_agent._core.settings import Settings
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from tests.support import sequences
from tests.support.timed import LAMP, Rig, drawn

DARK, LIT = drawn(0), drawn(1)


def lit_between(start_s, end_s=1e9):
    return lambda t: LIT if start_s <= t < end_s else DARK


def with_specks(at):
    """Four specks that flicker in bursts, so that the screen is at rest only now and then."""

    def speckled(t):
        pixels = at(t).copy()
        for number, x in enumerate((100, 300, 500, 900)):
            if 1 < t < 3.2 and int(t * 2.5 + number / 4) % 2:
                pixels[20:23, x : x + 3] = 255
        return pixels

    return speckled


@pytest.mark.parametrize("capture_s", [0.05, 0.22, 0.9])
@pytest.mark.parametrize("delay_s", [0.1, 1.4, 1.95, 2.05, 3.9])
def test_the_latency_is_inside_its_bounds_and_the_verdict_follows_from_them(delay_s, capture_s):
    result = Rig(lit_between(delay_s), capture_s, input_s=0.1).tap().check(within_s=2, wait_s=5)
    earliest, latest = result.latency_ms
    assert earliest <= delay_s * 1000 <= latest <= earliest + 2000 * (capture_s + 0.1) + 2
    expected = "pass" if latest <= 2000 else "fail" if earliest > 2000 else "inconclusive"
    assert result.verdict == expected


def test_what_never_comes_fails_and_has_no_latency():
    result = Rig(lambda t: DARK).tap().check(within_s=1)
    assert (result.verdict, result.latency_ms) == ("fail", None)
    assert result.reason.startswith("not true within 1 s of the tap")


def test_the_screen_from_before_the_effect_does_not_answer():
    assert Rig(lit_between(-1e10, 0.6)).tap().check(within_s=2).verdict == "fail"
    assert Rig(lit_between(-1e10, 0.6)).tap().check(wait_s=2).verdict == "fail"


def test_a_slow_fade_is_not_in_time_for_being_under_way():
    rig = Rig(lambda t: drawn(min(1, max(0, t / 4)))).tap()
    result = rig.check(within_s=1, wait_s=5)
    assert (result.verdict, result.cause) == ("inconclusive", "timing_unclear")
    assert result.latency_ms[0] < 1000 < 3800 < result.latency_ms[1]


def test_a_later_step_reads_what_came_and_went_during_an_earlier_one():
    rig = Rig(lit_between(0.5, 1.2)).tap()
    assert rig.check("no lamp", wait_s=5)
    captures = rig.captures
    assert rig.check(within_s=1).latency_ms[1] < 800
    assert rig.check(within_s=3, never=True).verdict == "fail"
    assert rig.captures == captures


def test_a_toast_of_one_frame_is_in_time():
    assert Rig(lit_between(1.02, 1.22), 0.2).tap().check(within_s=2).verdict == "pass"


def test_an_absence_is_timed_from_its_start_and_a_dark_phase_is_none():
    gone = Rig(lit_between(-1e10, 0.8)).tap().check("no lamp", within_s=1.5)
    assert gone
    assert gone.latency_ms[0] <= 800 <= gone.latency_ms[1]
    blinking = Rig(lambda t: LIT if t % 1 < 0.5 else DARK).tap()
    assert blinking.check("no lamp", within_s=2).verdict == "fail"


def test_never_passes_once_its_whole_time_was_watched():
    rig = Rig(lit_between(3.6)).tap()
    assert rig.check(within_s=3, never=True).verdict == "pass"
    assert 3 <= rig.clock.now() - rig.arrived_s < 3.5


@pytest.mark.parametrize("capture_s", [0.1, 0.24, 0.3, 0.7, 1.6])
def test_a_toast_never_lets_never_pass(capture_s):
    rng = random.Random(capture_s)
    for start_s in (0, 0.3, 1.1, 2.4, 2.99):
        rig = Rig(lit_between(start_s, start_s + 0.5), capture_s, rng=rng).tap()
        verdict = rig.check(within_s=3, never=True).verdict
        assert verdict != "pass"
        assert verdict == "fail" or capture_s > 0.25 or start_s > 2.5


@pytest.mark.parametrize("never", [False, True])
def test_long_gaps_give_doubt_and_name_the_bound(never):
    result = Rig(lambda t: DARK, 0.4).tap().check(within_s=3, never=never)
    assert (result.verdict, result.cause) == ("inconclusive", "timing_unclear")
    assert "a gap over 0.5 s" in result.reason


def test_time_that_nobody_watched_is_no_pass():
    rig = Rig(lambda t: DARK).tap()
    rig.clock.sleep(10)
    assert rig.check(within_s=3, never=True).verdict == "inconclusive"


def test_a_resting_frame_that_cannot_be_judged_is_no_pass():
    rig = Rig(lambda t: drawn(0.5) if 1 < t < 1.45 else DARK, 0.05).tap()
    assert rig.check(within_s=3, never=True).cause == "low_confidence"


@pytest.mark.parametrize("endless", ["spinner", "clock"])
def test_never_passes_through_a_transition_and_beside_endless_motion(endless):
    slide = sequences.transition("slide", 0.4, endless=endless)
    rig = Rig(lambda t: drawn(0, slide.at(max(0, t)))).tap()
    assert rig.check(within_s=3, never=True).verdict == "pass"


def test_a_wait_that_missed_a_toast_among_specks_ends_in_doubt():
    result = Rig(with_specks(lit_between(1.3, 1.75))).tap().check(wait_s=5)
    assert (result.verdict, result.cause, result.boxes) == ("inconclusive", "unsettled", (LAMP,))


def test_motion_in_which_the_claim_is_false_leaves_the_fail():
    assert Rig(with_specks(lambda t: DARK)).tap().check(wait_s=5).verdict == "fail"


def test_long_motion_that_cannot_be_judged_ends_a_wait_in_doubt():
    def flickering(t):
        return drawn(0.3 + t % 0.4) if 1 < t < 2.4 else DARK

    slide = sequences.transition("scroll", 1.4)
    result = Rig(lambda t: flickering(t) | slide.at(max(0, t - 1)) // 8).tap().check(wait_s=5)
    assert "could not be judged" in result.reason


def test_an_unparsed_claim_with_no_model_does_not_sit_out_its_wait():
    rig = Rig(lambda t: DARK)
    assert rig.check("it looks right", wait_s=30).cause == "unparsed_claim"
    assert rig.clock.now() < 1


def watched(rig, seconds):
    end_s, record = rig.clock.now() + seconds, rig.checker.timeline
    while rig.clock.now() < end_s:
        record.after(record.latest, Deadline.after(60, rig.clock))


def test_a_frame_from_during_a_slow_input_breaks_a_never():
    rig = Rig(lambda t: LIT if t < 0.15 else DARK)
    watched(rig, 0.5)
    with rig.checker.timeline.inputs.sending("the program"):
        rig.arrived_s = rig.clock.now()
        watched(rig, 0.3)
    assert rig.check(within_s=1, never=True).verdict == "fail"


def test_a_frame_that_began_before_the_input_is_no_toast_after_it():
    rig = Rig(lambda t: LIT if rig.captures == 5 else DARK)
    watched(rig, 0.55)
    assert rig.checker.timeline.latest.frame.pixels is LIT
    with rig.checker.timeline.inputs.sending("the tap") as tap:
        tap.sent_s -= 0.01
    assert rig.check(within_s=1).verdict == "inconclusive"


def judged_by_a_model(at):
    """A tapped rig on which the pre-check is always unsure."""
    rig = Rig(at)
    rig.checker.settings = Settings(models=("openai:stand-in",))
    rig.tap()

    def judge(request, deadline, *, frame):
        response = Rig.judge(rig, request, deadline, frame=frame)
        for result in response.results:
            if request.cloud.models:
                result.attempts.add()
            else:
                result.verdict = verdict_pb2.VERDICT_INCONCLUSIVE
        return response

    rig.judge = judge
    return rig


@pytest.mark.parametrize("period_s", [0.2, 0.4, 1])
def test_a_lamp_that_starts_to_blink_never_lets_a_model_pass_never(period_s):
    rig = judged_by_a_model(lambda t: LIT if t > 1.5 and t % period_s < period_s / 2 else DARK)
    assert rig.check(within_s=4, never=True).verdict != "pass"


def test_what_shows_over_a_video_never_lets_a_model_pass_never():
    video, frames = sequences.video(Box(560, 0, 960, 300)), itertools.count()
    rig = judged_by_a_model(lambda t: drawn(2 < t < 3, video.at(next(frames))))
    assert rig.check(within_s=4, never=True).verdict != "pass"


def test_a_model_passes_never_beside_a_known_spinner():
    spinner, frames = sequences.at_rest("spinner"), itertools.count()
    rig = judged_by_a_model(lambda t: drawn(0, spinner.at(next(frames) / 10)))
    watched(rig, 2)
    with rig.checker.timeline.inputs.sending("the key"):
        pass
    assert rig.check(within_s=2, never=True).verdict == "pass"
