"""One claim, followed from look to look until its verdict is final."""

from collections import deque
from dataclasses import dataclass

from device_agent._checking.asker import Answer
from device_agent._checking.changes import Need, change_in_view, need_after, relied_on
from device_agent._checking.feed import Look
from device_agent._checking.options import CheckOptions
from device_agent._core.observation import Observation
from device_agent._frames.settle.settler import SettleState
from device_agent._frames.settle.tiles import is_small
from device_agent_protos.causes import Cause
from device_agent_protos.v1 import cause_pb2, verdict_pb2
from device_agent_protos.v1.cloud_pb2 import Attempt

VIDEO_ENDED = "the video ended before the claim had been watched for long enough"
_FRESH_FRAMES = 3
_RECAPTURES = 2
_RECAPTURE_WINDOW_S = 1.0
_EARLIER_LOOKS = 3


@dataclass(frozen=True, kw_only=True)
class Timing:
    wait_until_s: float
    blink_watch_s: float
    """Two periods of the slowest blink to expect."""


class ClaimTracker:
    def __init__(self, claim: str, options: CheckOptions, timing: Timing) -> None:
        self.claim = claim
        self.answer: Answer | None = None
        self.done = False
        self.attempts: list[Attempt] = []
        self.earlier: deque[Observation] = deque(maxlen=_EARLIER_LOOKS)
        self._options = options
        self._timing = timing
        self._judged: Look | None = None
        self._last_asked: Look | None = None
        self._first_judged_s = 0.0
        self._true_since_s = 0.0
        self._fresh_frames = 0
        self._recaptures = 0
        self._model_said_fail = False
        self._missing: Answer | None = None
        self._appearances = 0

    def need(self, look: Look) -> Need:
        if not self.answer or not self._judged or not self._last_asked:
            return Need.NOTHING if look.stillness.state is SettleState.MOVING else Need.ALL_TIERS
        at_rest = look.stillness.state is not SettleState.MOVING
        if self.answer.result.needs_fresh_frames:
            return Need.PRECHECK if at_rest else Need.NOTHING
        changed = change_in_view(look, self._judged, self._options.region)
        need = need_after(self.answer, changed, look, last_chance=self._time_is_up(look))
        if need is Need.PRECHECK and not look.differs_from(self._last_asked).any():
            need = Need.NOTHING
        if self._missing:
            return min(need, Need.PRECHECK) if is_small(changed) else Need.NOTHING
        if at_rest:
            return Need.ALL_TIERS if self._wants_recapture() and changed.any() else need
        # A frame in motion cannot give a pass, but a flash or a flicker can spoil one.
        watchful = self.answer.passed and (self._options.holds_s or is_small(changed))
        flashed = self.answer.by_model and (changed & look.stillness.blinking).any()
        return (need if flashed else min(need, Need.PRECHECK)) if watchful else Need.NOTHING

    def wants_confirmation(self, answer: Answer) -> bool:
        return answer.passed and answer.by_model and self._model_said_fail

    def take(self, answer: Answer, look: Look, need: Need, *, watched_from_s: float) -> None:
        """`watched_from_s` is since when frames have been captured without a pause."""
        self.attempts += answer.result.attempts
        self._last_asked = look
        if answer.by_model and answer.decided:
            self._model_said_fail = answer.failed
        if self._missing:
            self._take_while_looking_for_a_blink(answer, look)
        elif accepted := self._accepted(answer, look, need):
            self._stand(self._counting_fresh_frames(accepted, look), look, watched_from_s)

    def advance(self, look: Look) -> None:
        """Decide whether there is anything left to wait for."""
        if not self.answer:
            return
        result = self.answer.result
        if self._missing:
            self._end_blink_search_if_due(look)
        elif look.frame.ended and self._needs_more_frames(self.answer, look):
            self.answer, self.done = self.answer.withdrawn(Cause.UNSUPPORTED, VIDEO_ENDED), True
        elif self.answer.passed:
            self._end_hold_if_due(self.answer, look)
        elif result.needs_series or result.verdict == verdict_pb2.VERDICT_ERROR:
            self.done = True
        elif result.needs_fresh_frames:
            self.done = False
        elif self._time_is_up(look):
            self._end_without_pass(self.answer, look)

    def cut_short(self, cause: Cause, reason: str, blank: Answer) -> None:
        """The deadline passed or something broke. Only a verdict that was final already stays."""
        standing = self._missing or self.answer
        self.done = True
        if standing and cause is Cause.DEADLINE and not standing.passed:
            self.answer = standing
        else:
            self.answer = (standing or blank).withdrawn(cause, reason, error=True)

    def final_answer(self) -> Answer:
        """With the calls to models of every look, not only the last."""
        assert self.answer is not None
        final = self.answer.amended()
        del final.result.attempts[:]
        final.result.attempts.extend(self.attempts)
        return final

    def _accepted(self, answer: Answer, look: Look, need: Need) -> Answer | None:
        """What the answer is worth, given the look; None where the standing one stays."""
        standing, judged = self.answer, self._judged
        if look.stillness.state is SettleState.NEVER:
            return _if_clear_of_motion(answer, look)
        if standing is None or judged is None:
            return answer
        if standing.by_model and need is Need.PRECHECK and not answer.decided:
            return None
        changed = look.differs_from(judged)
        if not look.stillness.at_rest and not answer.passed:
            if answer.failed and is_small(changed):
                return answer
            if not self._options.holds_s:
                return None
            return answer.withdrawn(
                Cause.UNSETTLED, f"the screen moved, and {answer.result.reason}"
            )
        if need is Need.PRECHECK and answer.passed and not standing.passed:
            # Only a live region moved; a pass from pixels that did not is the luck of noise.
            named = relied_on(answer, look)
            return answer if not named.any() or (named & changed).any() else None
        return answer

    def _counting_fresh_frames(self, answer: Answer, look: Look) -> Answer:
        if not answer.result.needs_fresh_frames:
            self._fresh_frames = 0
            return answer
        self._fresh_frames += not look.frame.ended
        if self._fresh_frames < _FRESH_FRAMES:
            return answer
        return answer.amended(
            verdict=verdict_pb2.VERDICT_PASS,
            decided_by=verdict_pb2.DECIDER_LOCAL,
            leaning=verdict_pb2.VERDICT_UNSPECIFIED,
            cause=cause_pb2.CAUSE_UNSPECIFIED,
            needs_fresh_frames=False,
            reason=f"{answer.result.reason}; pixels were the only witness, "
            f"at the stricter threshold on {_FRESH_FRAMES} fresh frames",
        )

    def _stand(self, answer: Answer, look: Look, watched_from_s: float) -> None:
        before = self.answer
        if before is None:
            self._first_judged_s = look.at_s
        elif before.observation:
            self.earlier.append(before.observation)
        self._recaptures += self._wants_recapture()
        if answer.passed and not (before and before.passed):
            self._true_since_s = max(look.at_s, watched_from_s)
        if before and before.passed and not answer.passed and self._options.holds_s:
            held_s = look.at_s - self._true_since_s
            reason = f"held for {held_s:.1f} s of {self._options.holds_s:g}, then "
            answer = answer.amended(reason=reason + answer.result.reason)
        self.answer, self._judged = answer, look

    def _end_hold_if_due(self, answer: Answer, look: Look) -> None:
        if look.after_gap and look.at_s > self._true_since_s and self._hold_s(answer):
            reason = "the screen changed faster than it could be judged"
            self.answer, self.done = answer.withdrawn(Cause.UNSETTLED, reason), True
            return
        # Motion at the very end may be the start of what would break the claim.
        calm = look.stillness.state is not SettleState.MOVING or look is self._judged
        self.done = not self._hold_s(answer) or (calm and self._time_is_up(look))

    def _end_without_pass(self, answer: Answer, look: Look) -> None:
        result = answer.result
        if self._wants_recapture() and look.at_s - self._first_judged_s < _RECAPTURE_WINDOW_S:
            return
        watched = look.at_s - self._first_judged_s >= self._timing.blink_watch_s
        not_found = answer.failed and not result.relied_on and not result.rests_on_absence
        if not_found and not watched and not answer.by_model and not self._options.holds_s:
            self._missing = answer
        else:
            self.done = True

    def _take_while_looking_for_a_blink(self, answer: Answer, look: Look) -> None:
        """What was missing may be in a dark phase. Appearing just once is merely being late."""
        self._appearances += answer.passed and not (self.answer and self.answer.passed)
        self.answer, self._judged = answer, look
        if self._appearances >= 2:
            self.answer = answer.amended(reason=f"{answer.result.reason}, and it blinks")
            self._missing, self.done = None, True

    def _end_blink_search_if_due(self, look: Look) -> None:
        if look.at_s - self._first_judged_s >= self._timing.blink_watch_s:
            self.answer, self.done = self._missing, True

    def _needs_more_frames(self, answer: Answer, look: Look) -> bool:
        holding = answer.passed and look.at_s - self._true_since_s < self._options.holds_s
        return answer.result.needs_fresh_frames or (holding and self._options.holds_s > 0)

    def _hold_s(self, answer: Answer) -> float:
        blink_s = self._timing.blink_watch_s if answer.result.rests_on_absence else 0.0
        return max(self._options.holds_s, blink_s)

    def _time_is_up(self, look: Look) -> bool:
        if self.answer and self.answer.passed:
            return look.at_s - self._true_since_s >= self._hold_s(self.answer)
        return look.at_s >= self._timing.wait_until_s

    def _wants_recapture(self) -> bool:
        if self.answer is None or self.answer.decided:
            return False
        return self.answer.result.new_frame_would_help and self._recaptures < _RECAPTURES


def _if_clear_of_motion(answer: Answer, look: Look) -> Answer:
    """On a screen that never settles, only what stays clear of the motion can be judged."""
    stillness = look.stillness
    moving = (stillness.restless | stillness.changed) & ~stillness.live
    named = relied_on(answer, look)
    if named.any() and not (named & moving).any() and not answer.result.rests_on_absence:
        return answer
    reason = (
        f"the screen never settled: {moving.mean():.0%} of it kept moving; "
        "mask that region in the profile, or raise settle.max_s"
    )
    return answer.withdrawn(Cause.UNSETTLED, reason).amended(new_frame_would_help=False)
