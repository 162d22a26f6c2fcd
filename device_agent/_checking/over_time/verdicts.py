"""The verdicts of `within`, `never` and a plain wait, from the course of a claim."""

import math
from dataclasses import dataclass, replace

from device_agent._checking.asker import Answer
from device_agent._checking.look import Span
from device_agent._checking.over_time.course import Course, Onset
from device_agent._checking.over_time.footage import Footage
from device_agent_protos.causes import Cause
from device_agent_protos.v1.verdict_pb2 import VERDICT_FAIL, VERDICT_PASS

# Longer than an ordinary transition from one page to the next.
_LONG_MOTION_S = 1.0
_NO_ONSET = "a claim about blinking has no one moment at which it comes true; use wait instead"


def after_wait(last: Answer, course: Course) -> Answer:
    """Turn a fail into doubt, where the claim may have been true while the screen moved."""
    if last.failed and course.glimpse:
        return _only_glimpsed(course.glimpse, last)
    if last.failed and course.unjudged_motion_s >= _LONG_MOTION_S:
        moved = f"for {course.unjudged_motion_s:.1f} s the screen moved and could not be judged"
        return last.withdrawn(Cause.UNSETTLED, f"{last.result.reason}, but {moved}")
    return last


def _only_glimpsed(glimpse: Onset, last: Answer) -> Answer:
    reason = f"it was true only while the screen moved: {glimpse.answer.result.reason}"
    return glimpse.answer.withdrawn(Cause.UNSETTLED, reason).with_attempts(last.result.attempts)


@dataclass(frozen=True)
class Limit:
    """Judges a course against a time limit. `last` is always the tracker's final answer."""

    course: Course
    within_s: float
    footage: Footage

    def within(self, last: Answer, toast: Onset | None) -> Answer:
        """Pass if the claim surely came true in time, and fail if it surely did not.

        `toast` is a glimpse that counts although the screen never came to rest on it.
        """
        glimpse = self.course.glimpse
        if onset := (self.course.standing if last.passed else None) or toast:
            return self._by_onset(onset, in_time=True).with_attempts(last.result.attempts)
        if last.result.needs_series:
            return last.withdrawn(Cause.UNSUPPORTED, _NO_ONSET)
        if not last.decided:
            return last
        if glimpse and self._latency_s(glimpse)[0] <= self.within_s:
            return _only_glimpsed(glimpse, last)
        if last.passed:
            return last.withdrawn(Cause.UNSETTLED, "it was true, but the screen never came to rest")
        reason = f"not true within {self._limit}: {last.result.reason}"
        return self._doubt(last) or last.as_verdict(VERDICT_FAIL, reason)

    def never(self, last: Answer) -> Answer:
        """Fail if the claim surely came true in time, and pass if it surely did not."""
        onset = self.course.first_seen
        if onset and self._latency_s(onset)[0] <= self.within_s:
            answer = self._by_onset(onset, in_time=False).with_attempts(last.result.attempts)
        elif last.result.needs_series:
            answer = last.withdrawn(Cause.UNSUPPORTED, _NO_ONSET)
        elif not last.decided:
            answer = last
        else:
            longest_s = max(self.course.longest_other_gap_s, self._longest_gap().seconds)
            gap_s = math.ceil(longest_s * 100) / 100
            reason = f"never true within {self._limit}; frames were at most {gap_s:g} s apart"
            reason += ", or the video stream showed no change" if self.course.long_gaps else ""
            answer = self._doubt(last) or last.as_verdict(VERDICT_PASS, reason)
        return answer.denying()

    @property
    def _limit(self) -> str:
        return f"{self.within_s:g} s of {self.course.origin.what}"

    def _latency_s(self, onset: Onset) -> tuple[float, float]:
        """The input reached the device at some moment between being sent and being delivered."""
        origin, stills = self.course.origin, onset.span
        earliest_s, latest_s = self.footage.onset(stills, onset.answer).since(origin.sent_s)
        # The stream's earliest time assumes a lag, so no verdict may hang on it.
        if stills.earliest_s <= origin.delivered_s + self.within_s < earliest_s:
            earliest_s = stills.earliest_s
        return max(0.0, earliest_s - origin.delivered_s), latest_s - origin.sent_s

    def _longest_gap(self) -> Span:
        """Of those that are too long on stills alone."""
        gaps = map(self.footage.unwatched, self.course.long_gaps)
        counted = (gap.since(self.course.origin.sent_s) for gap in gaps)
        return max(counted, key=lambda gap: gap.seconds, default=Span(0.0, 0.0))

    def _by_onset(self, onset: Onset, *, in_time: bool) -> Answer:
        """`in_time` says whether a claim that came true in time passes."""
        earliest_s, latest_s = self._latency_s(onset)
        latency_ms = math.floor(earliest_s * 1000), math.ceil(latest_s * 1000)
        answer = replace(onset.answer, latency_ms=latency_ms)
        when = "true {} to {} ms after {}".format(*latency_ms, self.course.origin.what)
        seen = answer.result.reason
        if latest_s <= self.within_s:
            return answer.as_verdict(VERDICT_PASS if in_time else VERDICT_FAIL, f"{when}: {seen}")
        if earliest_s > self.within_s:
            late = f"{when}, which is over the limit of {self.within_s:g} s: {seen}"
            return answer.as_verdict(VERDICT_FAIL, late)
        unclear = f"{when}, and the limit of {self.within_s:g} s lies in between: {seen}"
        return answer.withdrawn(Cause.TIMING_UNCLEAR, unclear)

    def _doubt(self, last: Answer) -> Answer | None:
        """Why the claim may have been true in time, although no frame showed that."""
        course, origin = self.course, self.course.origin
        if doubt := course.doubt:
            reason = f"a frame within {self._limit} could not be judged: {doubt.result.reason}"
            cause = Cause.from_wire(doubt.result.cause) or Cause.UNSETTLED
            return doubt.withdrawn(cause, reason).with_attempts(last.result.attempts)
        for flash in self.footage.flashes:
            if (
                origin.sent_s < flash.latest_s
                and flash.earliest_s <= origin.delivered_s + self.within_s
            ):
                when = f"{flash.latest_s - origin.sent_s:.2f} s after {origin.what}"
                reason = f"the video stream shows something that no screenshot caught, {when}"
                return last.withdrawn(Cause.TIMING_UNCLEAR, reason)
        if (gap := self._longest_gap()).seconds > course.max_gap_s:
            start_s, end_s = (at_s - origin.sent_s for at_s in gap)
            reason = (
                f"no frame was judged from {start_s:.2f} to {end_s:.2f} s after {origin.what}, and "
                f"a gap over {course.max_gap_s:g} s (the profile's settle.max_gap_s) could hide it"
            )
            return last.withdrawn(Cause.TIMING_UNCLEAR, reason)
        if course.false_until_s < origin.delivered_s + self.within_s:
            return last.withdrawn(Cause.TIMING_UNCLEAR, f"not watched for all of {self._limit}")
        return None
