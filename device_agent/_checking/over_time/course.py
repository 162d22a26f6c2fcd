"""Sums up the answers about one claim, frame by frame, and keeps no frames."""

import math
from dataclasses import dataclass

from device_agent._checking.asker import Answer
from device_agent._checking.inputs import Input
from device_agent._checking.look import Look, Span
from device_agent._frames.settle.tiles import is_small
from device_agent_protos.v1.verdict_pb2 import VERDICT_PASS


@dataclass(frozen=True)
class Onset:
    """The claim was seen to be true, and became so within `span`."""

    answer: Answer
    span: Span
    is_local: bool = False
    """It came after the input, and only a small part of the screen changed, as for a toast."""


class Course:
    """Takes a claim's looks in order, from `origin` on. Only gaps that begin by `end_s` count."""

    def __init__(self, origin: Input, end_s: float, *, may_lapse: bool, max_gap_s: float) -> None:
        """With `may_lapse`, a claim that was true and then false again was still true once."""
        self.origin = origin
        self._end_s = end_s
        self._may_lapse = may_lapse
        self.max_gap_s = max_gap_s
        self.false_until_s = -math.inf
        """It was false in each frame that could be judged, up to one captured at this time."""
        self.first_seen: Onset | None = None
        """The first frame after the input in which it was true, at rest or not."""
        self.standing: Onset | None = None
        """Since when it has been true, and in the place where it then came to rest."""
        self.glimpse: Onset | None = None
        """It was false, then true, and never came to rest so."""
        self.doubt: Answer | None = None
        """The first answer that may hide a true claim."""
        self.long_gaps: list[Span] = []
        """Over `max_gap_s`, between two frames that could be judged. One may begin early."""
        self.longest_other_gap_s = 0.0
        self.unjudged_motion_s = 0.0
        """The longest run of moving frames in which it was not found false."""
        self._last_false: Look | None = None
        self._last_decided_s = -math.inf
        self._unjudged_since_s = math.inf

    def add(self, look: Look, answer: Answer, *, at_rest: bool) -> None:
        """`at_rest` says that the answer is of a resting look which matches this one."""
        is_new = look.at_s >= self.origin.delivered_s or self._last_false is not None
        if answer.failed:
            self._add_false(look)
        elif answer.passed and is_new:
            self._add_true(look, answer, at_rest=at_rest)
        elif is_new:
            self._add_doubt(look, answer, at_rest=at_rest)
        elif answer.passed and look.at_s >= self.origin.sent_s:
            # It may be the screen from before the input. That earns no pass, but breaks a `never`.
            self.first_seen = self.first_seen or Onset(answer, Span(-math.inf, look.latest_s))
        if at_rest or answer.failed:
            self._unjudged_since_s = math.inf
        else:
            self._unjudged_since_s = min(self._unjudged_since_s, look.at_s)
            self.unjudged_motion_s = max(self.unjudged_motion_s, look.at_s - self._unjudged_since_s)

    def _add_false(self, look: Look) -> None:
        self._note_gap(look)
        self.standing, self._last_false = None, look
        if self.glimpse is None and self.doubt is None:
            self.false_until_s = look.at_s

    def _add_true(self, look: Look, answer: Answer, *, at_rest: bool) -> None:
        self._note_gap(look)
        before = self._last_false
        is_after = look.at_s >= self.origin.sent_s
        is_local = is_after and before is not None and is_small(look.differs_from(before))
        onset = Onset(answer, Span(self.false_until_s, look.latest_s), is_local)
        self.first_seen = self.first_seen or onset
        if at_rest:
            self.standing = self.standing or onset
        elif before and self._may_lapse and not answer.result.rests_on_absence:
            self.glimpse = self.glimpse or onset

    def _add_doubt(self, look: Look, answer: Answer, *, at_rest: bool) -> None:
        self.standing = None
        if (at_rest or answer.result.leaning == VERDICT_PASS) and look.at_s <= self._end_s:
            self.doubt = self.doubt or answer

    def _note_gap(self, look: Look) -> None:
        gap, self._last_decided_s = Span(self._last_decided_s, look.latest_s), look.at_s
        if gap.earliest_s >= self._end_s:
            return
        if (seconds := gap.since(self.origin.sent_s).seconds) > self.max_gap_s:
            self.long_gaps.append(gap)
        else:
            self.longest_other_gap_s = max(self.longest_other_gap_s, seconds)
