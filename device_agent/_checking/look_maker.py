"""Turns a source's frames into looks, and keeps what it learns on the way."""

import math
from dataclasses import replace

import numpy as np

from device_agent._checking.inputs import Input, Inputs
from device_agent._checking.look import Look, Span
from device_agent._core.source import Frame
from device_agent._frames.normalise import Normaliser
from device_agent._frames.settle.settler import Settler, SettleState
from device_agent._profiles import Settle

# With more than this between two captures, the screen was not being watched.
PAUSE_S = 0.25
# A change that may be this much older than an input does not count as its effect.
_STALE_S = 1.0


class LookMaker:
    """Takes one source's frames in order."""

    def __init__(self, normaliser: Normaliser, settle: Settle, inputs: Inputs) -> None:
        self._normaliser = normaliser
        self._quiet_s = settle.quiet_s
        self._settler = Settler(settle)
        self._inputs = inputs
        self._last: Look | None = None
        self._last_input: Input | None = None
        self._differed_s = -math.inf
        self._last_change = Span(-math.inf, -math.inf)

    def look_at(self, frame: Frame, latest_s: float, shown_s: float | None = None) -> Look:
        """The look for a frame that was captured by `latest_s`, and streamed since `shown_s`."""
        last, at_s = self._last, frame.captured_at
        if last and np.array_equal(last.frame.pixels, frame.pixels):
            frame, view = replace(frame, pixels=last.frame.pixels), last.view
        else:
            view = self._normaliser.view(frame)
            self._differed_s = last.at_s if last else -math.inf
        resumed = self._resume(at_s)
        stood = self._stood(shown_s, at_s)
        shown_s = stood.earliest_s if stood else None
        stillness = self._settler.feed(view.pixels, at_s, view.masked, shown_s=shown_s)
        if last and stillness.since_s == at_s:
            self._last_change = Span(last.latest_s, latest_s)
        unanswered = [given for given in self._pending(at_s) if not self.changed_since(given)]
        if unanswered or self._inputs.since(at_s - self._quiet_s):
            stillness = replace(stillness, state=SettleState.MOVING)
        is_same = not (resumed or stillness.changed.any() or self._is_disturbed(last))
        self._last = Look(
            number=last.number + 1 if last else 0,
            frame=frame,
            view=view,
            stillness=stillness,
            latest_s=latest_s,
            unchanged_since_s=last.unchanged_since_s if last and is_same else at_s,
            stood=stood,
            before_effect=bool(unanswered),
            starts_motion=bool(last and last.stillness.at_rest and not stillness.at_rest),
        )
        return self._last

    def changed_since(self, given: Input) -> bool:
        """Whether the screen was seen to change after the input, live regions apart."""
        change = self._last_change
        return change.latest_s > given.sent_s and change.earliest_s > given.sent_s - _STALE_S

    def _stood(self, shown_s: float | None, at_s: float) -> Span | None:
        """None if an earlier still contradicts the stream.

        It ends where the capture began: a dead stream is silent too, so only a still proves rest.
        """
        if shown_s is None or shown_s <= self._differed_s:
            return None
        return Span(shown_s, at_s)

    def _is_disturbed(self, last: Look | None) -> bool:
        """Whether an action, which may have set something blinking, has come since that look."""
        return last is None or last.unchanged_since_s < self._inputs.undisturbed_since_s

    def _pending(self, at_s: float) -> list[Input]:
        recent = self._inputs.since(-math.inf)
        return [given for given in recent if at_s < given.delivered_s + given.effect_s]

    def _resume(self, at_s: float) -> bool:
        """Tell the settler of an input or a pause since the last frame. Say whether it was so."""
        earlier, self._last_input = self._last_input, self._inputs.last
        paused_s = max(0.0, at_s - self._last.latest_s) if self._last else 0.0
        if resumed := paused_s > PAUSE_S or earlier is not self._last_input:
            self._settler.resume(paused_s)
        return resumed
