"""Adds the passage of time to one claim's tracker."""

import math
from collections.abc import Callable

from device_agent._checking.asker import Answer
from device_agent._checking.claim_tracker import ClaimTracker
from device_agent._checking.inputs import Input
from device_agent._checking.look import Look
from device_agent._checking.options import CheckOptions
from device_agent._checking.over_time.course import Course, Onset
from device_agent._checking.over_time.footage import Footage
from device_agent._checking.over_time.ledger import Ledger
from device_agent._checking.over_time.verdicts import Limit, after_wait
from device_agent._checking.timeline import Timeline
from device_agent._core.errors import DeviceAgentError
from device_agent._profiles import Settle

# Judging moving frames closer together than this would narrow a latency very little.
_LATENCY_STEP_S = 0.1
_NEXT_FRAME_S = 2.0


class Timer:
    """Follows a claim through every look, and has the last word on its tracker's answer."""

    def __init__(
        self,
        tracker: ClaimTracker,
        precheck: Callable[[Look], Answer],
        *,
        origin: Input,
        options: CheckOptions,
        settle: Settle,
        timeline: Timeline,
    ) -> None:
        self._tracker, self._options = tracker, options
        self._timeline = timeline
        within_s = options.within_s
        self._end_s = origin.delivered_s + (within_s or options.wait_s)
        self._course = Course(
            origin, self._end_s, may_lapse=not options.holds_s, max_gap_s=settle.max_gap_s
        )
        spacing_s = 0.0 if options.never else _LATENCY_STEP_S if within_s else settle.quiet_s
        self._ledger = Ledger(
            self._course,
            precheck,
            region=options.region,
            spacing_s=spacing_s,
            is_timed=bool(within_s),
        )
        self._last_s = -math.inf

    def add(self, look: Look) -> None:
        """Take the next look, once the tracker has."""
        if self._options.within_s or self._is_part_of_the_wait(look):
            self._ledger.add(look, self._tracker.standing)

    def advance(self) -> None:
        """End the tracker if the course already decides. Once it has failed, judge what is left."""
        tracker, answer = self._tracker, self._tracker.answer
        if answer is None:
            return
        has_toast = self._options.within_s and answer.failed and self._usable_glimpse()
        if has_toast or (self._options.never and self._course.first_seen):
            tracker.finish(answer)
        elif tracker.done and answer.failed:
            try:
                self._ledger.close()
            except DeviceAgentError as error:
                tracker.finish(answer.withdrawn(error.cause, str(error), error=True))

    def awaits_the_stream(self) -> bool:
        """Whether watching a little longer may show that the stream was alive in the last gap."""
        gaps, newest = self._course.long_gaps, self._timeline.latest
        if not (self._options.within_s and gaps and newest) or self._course.first_seen:
            return False
        footage = Footage(self._timeline, self._options.region)
        is_open = footage.is_lively and footage.unwatched(gaps[-1]) == gaps[-1]
        return is_open and newest.at_s < gaps[-1].latest_s + _NEXT_FRAME_S

    def final_answer(self) -> Answer:
        """The tracker's answer, in the light of the claim's course."""
        last = self._tracker.final_answer()
        if not (within_s := self._options.within_s):
            return after_wait(last, self._course)
        limit = Limit(self._course, within_s, Footage(self._timeline, self._options.region))
        if self._options.never:
            return limit.never(last)
        return limit.within(last, self._usable_glimpse())

    def _usable_glimpse(self) -> Onset | None:
        """A toast needs no more than one frame, unless the claim is critical."""
        glimpse = self._course.glimpse
        return glimpse if glimpse and glimpse.is_local and not self._options.critical else None

    def _is_part_of_the_wait(self, look: Look) -> bool:
        is_over, self._last_s = self._last_s >= self._end_s, look.at_s
        return not look.before_effect and not is_over
