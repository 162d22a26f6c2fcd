"""Gives every look an answer, also those in motion, which a claim's tracker passes over."""

from collections.abc import Callable

from device_agent._checking.asker import Answer
from device_agent._checking.changes import change_in_view, relied_on
from device_agent._checking.look import Look
from device_agent._checking.over_time.course import Course
from device_agent._frames.settle.tiles import Tiles, grown, is_small

_MOST_PENDING = 32

Judged = tuple[Answer, Look]


class Ledger:
    """Feeds a `Course`. A look that matches a judged one takes its answer.

    The others wait until the screen is at rest again, and are then put to the pre-check.
    """

    def __init__(
        self,
        course: Course,
        precheck: Callable[[Look], Answer],
        *,
        region: str | None,
        spacing_s: float,
        is_timed: bool,
    ) -> None:
        """Unless `is_timed`, live regions count for nothing, nor does what came before a pass."""
        self.course = course
        self._precheck = precheck
        self._region = region
        self._spacing_s = spacing_s
        self._is_timed = is_timed
        self._standing: Judged | None = None
        self._newest: Look | None = None
        self._pending: list[Look] = []

    def add(self, look: Look, standing: Judged | None) -> None:
        """Take the next look, with the tracker's latest answer and the look that gave it."""
        self._newest = look
        if judged := self._answer_for(look, standing):
            self._close(judged)
            self._record(look, judged)
        else:
            self._keep(look)

    def close(self) -> None:
        """Answer the looks that are still waiting."""
        self._close(self._standing)

    def _answer_for(self, look: Look, standing: Judged | None) -> Judged | None:
        if standing and standing[1].number == look.number:
            return None if standing[0].result.needs_fresh_frames else standing
        known = self._standing
        if look.stillness.at_rest and not self._is_timed:
            return known  # The tracker saw no reason to judge it.
        is_mid_motion = self._pending and not look.stillness.at_rest
        return known if known and not is_mid_motion and self._covers(known, look) else None

    def _close(self, after: Judged | None) -> None:
        pending, self._pending = self._pending, []
        known = [judged for judged in (after, self._standing) if judged]
        self._standing = after
        if after and after[0].passed and not self._is_timed:
            return
        asked: Judged | None = None
        has_passed = bool(after and after[0].passed)
        for look in pending:
            if match := next((one for one in known if self._covers(one, look)), None):
                self._record(look, match)
            elif asked and look.view is asked[1].view:
                self.course.add(look, asked[0], at_rest=False)
            elif has_passed and self.course.glimpse:
                continue  # Both ends of the latency are known.
            elif self._is_worth_asking(look, asked):
                asked = self._precheck(look), look
                self.course.add(look, asked[0], at_rest=False)

    def _record(self, look: Look, judged: Judged) -> None:
        self.course.add(look, judged[0], at_rest=judged[1].stillness.at_rest)

    def _is_worth_asking(self, look: Look, asked: Judged | None) -> bool:
        """A resting look is left over only when live regions outran the judge. It stays a gap."""
        if look.stillness.at_rest and look.at_s >= self.course.origin.delivered_s:
            return False
        return not asked or look.at_s - asked[1].at_s >= self._spacing_s

    def _covers(self, judged: Judged, look: Look) -> bool:
        answer, source = judged
        changed = change_in_view(look, source, self._region)
        if self._is_timed and answer.by_model and answer.failed:
            changed &= ~_ticking(source, look)
        elif answer.by_model or not self._is_timed:
            # A region is known to be live only some time after it began to move.
            for other in (look, source, self._newest or look):
                if other.stillness.grid == look.stillness.grid:
                    changed &= ~other.stillness.live
        named = relied_on(answer, look)
        if answer.passed and named.any() and not answer.result.rests_on_absence:
            changed &= grown(named)
        return not changed.any()

    def _keep(self, look: Look) -> None:
        pending = self._pending
        pending.append(look)
        if len(pending) > _MOST_PENDING:
            inner = range(1, len(pending) - 1)
            del pending[min(inner, key=lambda at: pending[at + 1].at_s - pending[at - 1].at_s)]


def _ticking(judged: Look, look: Look) -> Tiles:
    """Where a change is no reason to doubt a model's fail: masks, and a clock that it has seen.

    What begins to blink or spin later, or shows over a video, may be the very thing.
    """
    grid = look.stillness.grid
    masked = grid.covering(look.view.masked)
    if judged.stillness.grid != grid:
        return masked
    learnt = judged.stillness.live & ~look.stillness.blinking & ~masked
    return masked | learnt if is_small(learnt) else masked
