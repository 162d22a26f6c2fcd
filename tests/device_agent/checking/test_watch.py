"""The rules of waiting, on a virtual clock. The judge here reads one lamp, and counts its calls."""

import math
import time
from dataclasses import dataclass, field

import numpy as np
import pytest

from device_agent._checking import timeline
from device_agent._checking.checker import Checker, CheckOptions
from device_agent._core.errors import DeviceError
from device_agent._core.settings import Settings
from device_agent._core.source import Frame, Hierarchy, Node, SourceTraits
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline, VirtualClock
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import cause_pb2, verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeResponse
from tests.support import sequences

LAMP = Box(640, 32, 688, 80)
PAGE = sequences.page(1)
MODEL = ("openai:eyes",)


@pytest.fixture(autouse=True)
def instant_judge(monkeypatch):
    """No capture, and so no virtual time, passes while the judge works."""
    monkeypatch.setattr(timeline, "_HEAD_START_S", 60)


def screen(lit=lambda t: False, endless=None, behind=lambda t: PAGE):
    def at(t):
        pixels = behind(t).copy()
        pixels[LAMP.slices] = 255 if lit(t) else 0
        if endless:
            sequences.ENDLESS[endless](pixels, t)
        return pixels

    return at


@dataclass
class Bench:
    """A source and a sidecar in one."""

    at: object
    says: list = field(default_factory=list)
    clock: VirtualClock = field(default_factory=VirtualClock)
    requests: list = field(default_factory=list)
    model_calls: int = 0
    dump: object = None
    traits = SourceTraits(label="bench", live=True, photographed=False)
    name = "bench"
    is_remote = False

    def grab(self, deadline):
        frame = Frame(self.at(self.clock.now()), self.clock.now())
        self.clock.sleep(0.1)
        return frame

    def hierarchy(self, deadline):
        return self.dump(self.clock.now()) if self.dump else None

    def properties(self, deadline):
        return {}

    def judge(self, request, deadline, *, frame):
        self.requests.append(request)
        return JudgeResponse(results=[self._answer(c.text, request, frame) for c in request.claims])

    def _answer(self, claim, request, frame):
        if claim == "it looks right":
            return self._ask_model() if request.cloud.models else _unsure()
        lit = frame[LAMP.slices].min() > 200
        wants_dark = claim == "no lamp"
        if request.critical and lit:
            return _unsure(needs_fresh_frames=True)
        return ClaimResult(
            verdict=_verdict(lit != wants_dark),
            decided_by=verdict_pb2.DECIDER_LOCAL,
            relied_on=[LAMP.to_wire()] if lit or claim == "the lamp is on" else [],
            rests_on_absence=wants_dark,
        )

    def _ask_model(self):
        self.model_calls += 1
        verdict = _verdict(self.says.pop(0))
        return ClaimResult(verdict=verdict, decided_by=verdict_pb2.DECIDER_CLOUD, attempts=[{}])

    def check(self, claim, models=(), timeout_s=60, **options):
        checker = Checker(self, Settings(models=models), sidecar=self)
        deadline = Deadline.after(timeout_s, self.clock)
        return checker.check([claim], CheckOptions(**options), deadline)[0]


def _verdict(true):
    return verdict_pb2.VERDICT_PASS if true else verdict_pb2.VERDICT_FAIL


def _unsure(**fields):
    inconclusive, cause = verdict_pb2.VERDICT_INCONCLUSIVE, cause_pb2.CAUSE_LOW_CONFIDENCE
    return ClaimResult(verdict=inconclusive, cause=cause, **fields)


def test_a_still_screen_is_judged_once_while_the_quiet_period_runs():
    bench = Bench(screen(lambda t: True))
    assert bench.check("lamp").verdict == "pass"
    assert len(bench.requests) == 1


def test_a_new_kind_of_source_is_watched_for_its_traits_and_named_by_its_label():
    result = Bench(screen(lambda t: t > 1)).check("lamp", wait_s=3)
    assert (result.verdict, result.source) == ("pass", "bench")


def test_the_early_answer_is_dropped_when_the_frame_does_not_hold():
    assert Bench(screen(lambda t: t < 0.15)).check("the lamp is on").verdict == "fail"


def test_a_spinner_elsewhere_does_not_hold_a_claim_up():
    bench = Bench(screen(lambda t: True, "spinner"))
    assert bench.check("lamp").verdict == "pass"
    assert bench.clock.now() < 1.5
    assert Box.from_wire(bench.requests[-1].screen.live[0]).overlaps(sequences.CORNER)


def test_a_wait_catches_a_toast():
    assert Bench(screen(lambda t: 2 < t < 2.9)).check("lamp", wait_s=5).verdict == "pass"


def test_the_last_verdict_stands_when_the_wait_ends():
    bench = Bench(screen(lambda t: t > 4))
    assert bench.check("lamp", wait_s=3).verdict == "fail"
    assert len(bench.requests) == 1


def test_a_deadline_that_cuts_a_wait_short_leaves_the_fail():
    assert Bench(screen()).check("lamp", wait_s=30, timeout_s=3).verdict == "fail"


def test_a_deadline_that_cuts_a_hold_short_is_an_error():
    result = Bench(screen(lambda t: True)).check("lamp", holds_s=30, timeout_s=3)
    assert (result.verdict, result.cause) == ("error", Cause.DEADLINE)


def test_without_a_wait_something_that_comes_late_fails():
    assert Bench(screen(lambda t: t > 1)).check("lamp").verdict == "fail"


def test_a_hold_passes_only_after_its_time():
    bench = Bench(screen(lambda t: True, "clock"))
    assert bench.check("lamp", holds_s=3).verdict == "pass"
    assert bench.clock.now() >= 3


def test_a_flicker_of_one_frame_breaks_a_hold():
    result = Bench(screen(lambda t: not 1.45 < t < 1.58)).check("lamp", holds_s=3)
    assert result.verdict == "fail"
    assert result.reason.startswith("held for 1.")


def test_a_black_flash_of_the_whole_screen_is_no_pass():
    lit = screen(lambda t: True)
    bench = Bench(lambda t: np.zeros_like(PAGE) if 1.45 < t < 1.58 else lit(t))
    assert bench.check("lamp", holds_s=3).verdict == "inconclusive"


def test_a_wait_gives_a_broken_hold_another_start():
    bench = Bench(screen(lambda t: not 1 < t < 2))
    assert bench.check("lamp", wait_s=3, holds_s=2).verdict == "pass"
    assert bench.clock.now() >= 4


@pytest.mark.parametrize("wait_s", [0, 3])
@pytest.mark.parametrize("lit_s", [0.5, 0.12])
@pytest.mark.parametrize("endless", [None, "spinner"])
def test_the_dark_phase_of_a_blink_is_not_absence(lit_s, wait_s, endless):
    bench = Bench(screen(lambda t: t % 1 > 1 - lit_s, endless))
    assert bench.check("no lamp", wait_s=wait_s).verdict == "fail"


def test_absence_passes_after_two_periods():
    bench = Bench(screen())
    assert bench.check("no lamp").verdict == "pass"
    assert 2 <= bench.clock.now() < 3


def test_something_that_blinks_is_visible_even_if_first_seen_dark():
    result = Bench(screen(lambda t: t % 1 > 0.5)).check("lamp")
    assert (result.verdict, "blinks" in result.reason) == ("pass", True)


@pytest.mark.parametrize("endless", ["clock", "spinner", "cursor"])
@pytest.mark.parametrize("wait_s", [2.5, 8])
def test_a_ticking_clock_is_no_reason_to_ask_a_model_again(endless, wait_s):
    bench = Bench(screen(endless=endless), says=[False, True, True])
    assert bench.check("it looks right", MODEL, wait_s=wait_s).verdict == "fail"
    assert bench.model_calls == 1


@pytest.mark.parametrize(("vote", "verdict"), [(True, "pass"), (False, "inconclusive")])
def test_a_models_pass_after_its_fail_needs_a_confirming_vote(vote, verdict):
    bench = Bench(screen(lambda t: t > 1), says=[False, True, vote])
    result = bench.check("it looks right", MODEL, wait_s=4)
    assert (result.verdict, result.cloud_calls) == (verdict, 3)
    assert any(request.cloud.bypass_cache for request in bench.requests)


def test_a_critical_pass_on_pixels_alone_takes_three_fresh_frames_and_says_so():
    bench = Bench(screen(lambda t: True))
    result = bench.check("lamp", critical=True)
    assert (result.verdict, len(bench.requests)) == ("pass", 3)
    assert "3 fresh frames" in result.reason


@pytest.mark.parametrize(("claim", "verdict"), [("lamp", "pass"), ("no lamp", "inconclusive")])
def test_beside_an_endless_scroll_only_what_stays_clear_of_it_is_judged(claim, verdict):
    scroll = sequences.transition("scroll", 12, seed=5)
    result = Bench(screen(lambda t: claim == "lamp", behind=scroll.at)).check(claim)
    assert result.verdict == verdict


def test_no_model_sees_a_screen_that_never_settles():
    bench = Bench(sequences.video(Box(0, 0, 960, 544)).at, says=[True])
    result = bench.check("it looks right", MODEL)
    assert (result.verdict, result.cause, bench.model_calls) == ("inconclusive", "unsettled", 0)


def test_a_device_that_drops_out_during_a_hold_is_an_error():
    lit = screen(lambda t: True)

    def at(t):
        if t > 1:
            raise DeviceError("bench: gone", cause=Cause.LINK_LOST)
        return lit(t)

    result = Bench(at).check("lamp", holds_s=3)
    assert (result.verdict, result.cause, result.reason) == ("error", "link_lost", "bench: gone")


def test_the_hierarchy_is_that_of_the_frame_judged():
    def dump(t):
        return Hierarchy((Node(bounds=LAMP, text="new" if t > 0.25 else "old"),), "uiautomator2")

    bench = Bench(screen(lambda t: t > 0.25), dump=dump)
    assert bench.check("lamp").hierarchy == "uiautomator2"
    assert [node.text for node in bench.requests[-1].screen.nodes] == ["new"]


def test_a_flicker_while_the_judge_is_busy_still_breaks_a_hold(monkeypatch):
    monkeypatch.setattr(timeline, "_HEAD_START_S", 0.005)

    class Slow(Bench):
        def judge(self, request, deadline, *, frame):
            while self.clock.now() < 2:
                time.sleep(0.001)
            return super().judge(request, deadline, frame=frame)

    result = Slow(screen(lambda t: not 1.45 < t < 1.58)).check("lamp", holds_s=3)
    assert result.verdict == "fail"


BADGE = Box(720, 32, 768, 80)


class Pair(Bench):
    """Judges the lamp together with the absence of a badge, which it sees in one frame only."""

    judging_s = 0.0

    def _answer(self, claim, request, frame):
        lamp, badge = (frame[box.slices].min() > 200 for box in (LAMP, BADGE))
        if claim == "lamp and no badge":
            true = lamp and not badge
            return ClaimResult(verdict=_verdict(true), rests_on_absence=true)
        denies = claim == "it blinks and no badge"
        if denies and badge:
            return ClaimResult(verdict=_verdict(False), rests_on_absence=True)
        if not request.screen.series.samples:
            return _unsure(needs_series=True, rests_on_absence=denies)
        self.clock.sleep(self.judging_s)
        blinks = len(request.screen.series.frames) > 1
        return ClaimResult(verdict=_verdict(blinks), rests_on_absence=denies)


def blinking_lamp(badge=lambda t: False, until_s=math.inf):
    lamp = screen(lambda t: t % 1 > 0.5 or t > until_s)

    def at(t):
        pixels = lamp(t)
        pixels[BADGE.slices] = 255 if badge(t) else 0
        return pixels

    return at


@pytest.mark.parametrize("phase_s", [0.0, 0.25, 0.5, 0.75])
def test_an_absence_beside_a_claim_of_blinking_must_be_true_in_every_frame(phase_s):
    bench = Pair(blinking_lamp(badge=lambda t: t > 1.5 and (t + phase_s) % 1 < 0.25))
    assert bench.check("it blinks and no badge").verdict == "fail"


def test_an_absence_beside_a_claim_of_blinking_passes_when_it_is_true_throughout():
    assert Pair(blinking_lamp()).check("it blinks and no badge").verdict == "pass"


def test_an_absence_that_is_judged_only_while_a_lamp_is_lit_is_no_pass():
    bench = Pair(blinking_lamp(badge=lambda t: 0.2 < t % 1 < 0.45))
    assert bench.check("lamp and no badge").verdict == "inconclusive"


def test_time_spent_judging_a_series_does_not_count_toward_a_hold():
    bench = Pair(blinking_lamp(until_s=5))
    bench.judging_s = 3
    assert bench.check("it blinks", holds_s=5.5).verdict == "fail"
