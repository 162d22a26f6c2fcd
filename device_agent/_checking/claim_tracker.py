"""Follows one claim from look to look, until its verdict is final.

Each accepted answer leads to one of `_Waiting`, `_Confirming` and `_Holding`. Time ends them:

    _Unjudged -> _Waiting | _Confirming | _Holding -> _Final
                 _Waiting -> _SeekingBlink -> _Holding | _Final
"""

import math
from collections import deque
from dataclasses import dataclass

from device_agent._checking.asker import Answer
from device_agent._checking.changes import Need, change_in_view, need_after, relied_on
from device_agent._checking.look import Look
from device_agent._checking.options import CheckOptions
from device_agent._core.observation import Observation
from device_agent._frames.settle.settler import SettleState
from device_agent._frames.settle.tiles import is_small
from device_agent_protos.causes import Cause
from device_agent_protos.common.values import in_words, same_value
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.cloud_pb2 import Attempt

VIDEO_ENDED = "the video ended before the claim had been watched for long enough"
_FRESH_FRAMES = 3
_RECAPTURES = 2
_RECAPTURE_WINDOW_S = 1.0
_EARLIER_LOOKS = 3


@dataclass(frozen=True, kw_only=True)
class Timing:
    """The times that all the claims of one check share."""

    wait_until_s: float
    blink_watch_s: float
    """Two periods of the slowest blink to expect."""
    has_models: bool
    """Without any, a claim that was not parsed has nothing to wait for."""


class _Unjudged:
    """No look has been judged yet."""

    answer = None


@dataclass(frozen=True)
class _Judged:
    """What the four states in between share: the latest answer, and the look that gave it."""

    answer: Answer
    look: Look


class _Waiting(_Judged):
    """The claim has not passed, and a change on the screen may yet make it."""


@dataclass(frozen=True)
class _Confirming(_Judged):
    """A critical claim looks true to the pixels alone, which must say so on more frames."""

    fresh_frames: int


@dataclass(frozen=True)
class _Holding(_Judged):
    """The claim has passed, and must stay true: for `holds`, or for a blink if it is an absence."""

    since_s: float
    fresh_frames: int


@dataclass(frozen=True)
class _SeekingBlink(_Judged):
    """The wait is over and the thing was not found, but it may be in the dark phase of a blink."""

    not_found: Answer
    appearances: int = 0


@dataclass(frozen=True)
class _Final:
    """Nothing is left to wait for."""

    answer: Answer


class ClaimTracker:
    """For each look, call `need`; then `take`, if an answer was needed; then `advance`."""

    def __init__(self, claim: str, options: CheckOptions, timing: Timing) -> None:
        self.claim = claim
        self._options = options
        self._timing = timing
        self._state: _Unjudged | _Judged | _Final = _Unjudged()
        # The rest is history, which outlasts a change of state.
        self.attempts: list[Attempt] = []
        self.earlier: deque[Observation] = deque(maxlen=_EARLIER_LOOKS)
        self._last_asked: Look | None = None
        self._first_judged_s = 0.0
        self._recaptures = 0
        self._model_said_fail = False

    @property
    def answer(self) -> Answer | None:
        """The latest answer that was accepted."""
        return self._state.answer

    @property
    def standing(self) -> tuple[Answer, Look] | None:
        """The latest answer that was accepted and is not final, and the look that gave it."""
        return (self._state.answer, self._state.look) if isinstance(self._state, _Judged) else None

    @property
    def done(self) -> bool:
        """Whether the answer is final."""
        return isinstance(self._state, _Final)

    def need(self, look: Look) -> Need:
        """Say whether this look must be judged, and whether a model may be asked."""
        state, at_rest = self._state, look.stillness.state is not SettleState.MOVING
        if not isinstance(state, _Judged):
            return Need.ALL_TIERS if at_rest else Need.NOTHING
        answer = state.answer
        if answer.result.needs_fresh_frames:
            return Need.PRECHECK if at_rest else Need.NOTHING
        changed = change_in_view(look, state.look, self._options.region)
        need = need_after(answer, changed, look, last_chance=self._time_is_up(look))
        if need is Need.PRECHECK and not look.differs_from(self._last_asked or state.look).any():
            need = Need.NOTHING
        if isinstance(state, _SeekingBlink):
            return min(need, Need.PRECHECK) if is_small(changed) else Need.NOTHING
        if at_rest:
            return Need.ALL_TIERS if self._wants_recapture() and changed.any() else need
        # A frame in motion cannot give a pass, but a flash or a flicker can spoil one.
        watchful = answer.passed and (self._options.holds_s or is_small(changed))
        flashed = answer.by_model and (changed & look.stillness.blinking).any()
        return (need if flashed else min(need, Need.PRECHECK)) if watchful else Need.NOTHING

    def wants_confirmation(self, answer: Answer) -> bool:
        """Whether this is a model's pass after a model's fail, which needs a second vote."""
        return answer.passed and answer.by_model and self._model_said_fail

    def take(self, answer: Answer, look: Look, need: Need) -> None:
        """Weigh an answer about a look."""
        self.attempts += answer.result.attempts
        self._last_asked = look
        if answer.by_model and answer.decided:
            self._model_said_fail = answer.failed
        if isinstance(self._state, _SeekingBlink):
            self._state = _after_blink_answer(self._state, answer, look)
        elif accepted := self._accepted(answer, look, need):
            self._note_new_answer(look)
            self._state = self._after_answer(accepted, look)

    def advance(self, look: Look) -> None:
        """Move on to the next state if the time of this one is over."""
        state = self._state
        if not isinstance(state, _Judged):
            return
        result = state.answer.result
        if isinstance(state, _SeekingBlink):
            if self._has_watched_for_a_blink(look):
                self.finish(state.not_found)
        elif look.frame.ended and self._needs_more_frames(look):
            self.finish(state.answer.withdrawn(Cause.UNSUPPORTED, VIDEO_ENDED))
        elif isinstance(state, _Holding):
            self._end_hold_if_due(state, look)
        elif result.needs_series or self._is_hopeless(state.answer):
            self.finish(state.answer)
        elif isinstance(state, _Waiting) and self._time_is_up(look):
            self._end_wait(state, look)

    def finish(self, answer: Answer) -> None:
        """Make this the final answer."""
        self._state = _Final(answer)

    def cut_short(self, cause: Cause, reason: str, blank: Answer) -> None:
        """End it for a passed deadline or a breakage. A deadline leaves any verdict but a pass."""
        state = self._state
        standing = state.not_found if isinstance(state, _SeekingBlink) else state.answer
        if standing and cause is Cause.DEADLINE and not standing.passed:
            self.finish(standing)
        else:
            self.finish((standing or blank).withdrawn(cause, reason, error=True))

    def final_answer(self) -> Answer:
        """The final answer, with the calls to models of every look."""
        assert isinstance(self._state, _Final)
        return self._state.answer.with_attempts(self.attempts)

    def _accepted(self, answer: Answer, look: Look, need: Need) -> Answer | None:
        """What the answer is worth, given the look; None where the standing one stays."""
        standing = self._state
        if look.stillness.state is SettleState.NEVER:
            return _if_clear_of_motion(answer, look)
        if not isinstance(standing, _Judged):
            return answer
        if standing.answer.by_model and need is Need.PRECHECK and not answer.decided:
            return None
        changed = look.differs_from(standing.look)
        if not look.stillness.at_rest and not answer.passed:
            if answer.failed and is_small(changed):
                return answer
            if not self._options.holds_s:
                return None
            return answer.withdrawn(
                Cause.UNSETTLED, f"the screen moved, and {answer.result.reason}"
            )
        if need is Need.PRECHECK and answer.passed and not standing.answer.passed:
            # Only a live region moved; a pass from pixels that did not is the luck of noise.
            named = relied_on(answer, look)
            return answer if not named.any() or (named & changed).any() else None
        return answer

    def _note_new_answer(self, look: Look) -> None:
        if self.answer is None:
            self._first_judged_s = look.at_s
        elif self.answer.observation:
            self.earlier.append(self.answer.observation)
        self._recaptures += self._wants_recapture()

    def _after_answer(self, answer: Answer, look: Look) -> _Judged:
        before, frames = self._state, 0
        if change := _change_of_value(before, answer):
            # A new value must earn its own frames and its own hold, if there is time to wait.
            before = _Unjudged()
            if look.at_s >= self._timing.wait_until_s:
                answer = answer.withdrawn(Cause.UNSETTLED, change, may_recapture=False)
        if answer.result.needs_fresh_frames:
            frames = before.fresh_frames if isinstance(before, _Confirming | _Holding) else 0
            frames += not look.frame.ended
        if frames >= _FRESH_FRAMES:
            answer = answer.as_local_pass(
                f"{answer.result.reason}; pixels were the only witness, "
                f"at the stricter threshold on {_FRESH_FRAMES} fresh frames"
            )
        if answer.passed:
            since_s = before.since_s if isinstance(before, _Holding) else look.at_s
            return _Holding(answer, look, since_s, frames)
        if isinstance(before, _Holding) and self._options.holds_s:
            held = f"held for {look.at_s - before.since_s:.1f} s of {self._options.holds_s:g}"
            answer = answer.with_reason(f"{held}, then {answer.result.reason}")
        if answer.result.needs_fresh_frames:
            return _Confirming(answer, look, frames)
        return _Waiting(answer, look)

    def _end_hold_if_due(self, state: _Holding, look: Look) -> None:
        hold_s = self._hold_s(state.answer)
        # Motion at the very end may be the start of what would break the claim.
        calm = look.stillness.state is not SettleState.MOVING or look is state.look
        if hold_s and look.after_gap and look.at_s > state.since_s:
            reason = "the screen changed faster than it could be judged"
            self.finish(state.answer.withdrawn(Cause.UNSETTLED, reason))
        elif not hold_s or (calm and self._time_is_up(look)):
            self.finish(state.answer)

    def _end_wait(self, state: _Waiting, look: Look) -> None:
        if self._wants_recapture() and look.at_s - self._first_judged_s < _RECAPTURE_WINDOW_S:
            return
        answer, result = state.answer, state.answer.result
        not_found = answer.failed and not result.relied_on and not result.rests_on_absence
        may_blink = not_found and not answer.by_model and not self._options.holds_s
        if may_blink and not self._has_watched_for_a_blink(look):
            self._state = _SeekingBlink(answer, state.look, not_found=answer)
        else:
            self.finish(answer)

    def _has_watched_for_a_blink(self, look: Look) -> bool:
        since_s = min(self._first_judged_s, look.unchanged_since_s)
        return look.at_s - since_s >= self._timing.blink_watch_s

    def _is_hopeless(self, answer: Answer) -> bool:
        is_unparsed = Cause.from_wire(answer.result.cause) is Cause.UNPARSED_CLAIM
        is_error = answer.result.verdict == verdict_pb2.VERDICT_ERROR
        return is_error or (is_unparsed and not self._timing.has_models)

    def _needs_more_frames(self, look: Look) -> bool:
        state, holds_s = self._state, self._options.holds_s
        if isinstance(state, _Holding):
            return holds_s > 0 and look.at_s - state.since_s < holds_s
        return isinstance(state, _Confirming)

    def _hold_s(self, answer: Answer) -> float:
        blink_s = self._timing.blink_watch_s if answer.result.rests_on_absence else 0.0
        return max(self._options.holds_s, blink_s)

    def _time_is_up(self, look: Look) -> bool:
        if not isinstance(state := self._state, _Holding):
            return look.at_s >= self._timing.wait_until_s
        # A screen that has not changed at all was watched for a blink before this claim began.
        watched_s = look.at_s - min(state.since_s, look.unchanged_since_s)
        held_s = look.at_s - state.since_s
        return held_s >= self._options.holds_s and watched_s >= self._hold_s(state.answer)

    def _wants_recapture(self) -> bool:
        if self.answer is None or self.answer.decided:
            return False
        return self.answer.result.new_frame_would_help and self._recaptures < _RECAPTURES


def _change_of_value(before: _Unjudged | _Judged | _Final, answer: Answer) -> str:
    """Say how a value that is being confirmed or held has changed. A claim has no value."""
    if not isinstance(before, _Confirming | _Holding) or not answer.result.HasField("value"):
        return ""
    old, new = before.answer.result.value, answer.result.value
    return "" if same_value(old, new) else f"it changed from {in_words(old)} to {in_words(new)}"


def _after_blink_answer(state: _SeekingBlink, answer: Answer, look: Look) -> _Judged | _Final:
    """Pass a thing that has appeared twice. One that appears once is merely late."""
    appearances = state.appearances + (answer.passed and not state.answer.passed)
    if appearances < 2:
        return _SeekingBlink(answer, look, state.not_found, appearances)
    if answer.result.rests_on_absence:
        # While the thing is dark the claim fails for that, which says nothing of the absence.
        reason = (
            f"{answer.result.reason}, but something blinks, so the absence was not watched; "
            "make it a claim of its own"
        )
        return _Final(answer.withdrawn(Cause.UNSETTLED, reason))
    blinks = answer.with_reason(f"{answer.result.reason}, and it blinks")
    # It is dark half of the time, so no further hold could be served.
    return _Holding(blinks, look, since_s=-math.inf, fresh_frames=0)


def _if_clear_of_motion(answer: Answer, look: Look) -> Answer:
    """On a screen that never settles, keep only an answer that stays clear of the motion."""
    stillness = look.stillness
    moving = (stillness.restless | stillness.changed) & ~stillness.live
    named = relied_on(answer, look)
    if named.any() and not (named & moving).any() and not answer.result.rests_on_absence:
        return answer
    reason = (
        f"the screen never settled: {moving.mean():.0%} of it kept moving; "
        "mask that region in the profile, or raise settle.max_s"
    )
    return answer.withdrawn(Cause.UNSETTLED, reason, may_recapture=False)
