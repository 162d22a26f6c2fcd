"""What a video stream said of when the screen changed, which narrows the time of a change."""

import math
from collections import deque
from collections.abc import Iterable

from device_agent._checking.look import Span

_KEPT = 2000


class ReportedChanges:
    """One thread adds to it, and any thread may read it."""

    def __init__(self) -> None:
        self._changes: deque[Span] = deque(maxlen=_KEPT)
        self._complete_until_s = -math.inf

    def add(self, changes: Iterable[tuple[float, float]], *, confirmed_s: float) -> None:
        """Take the changes that a still, which began at `confirmed_s`, has borne out."""
        self._changes.extend(Span(*change) for change in changes)
        self._complete_until_s = confirmed_s

    def narrowed(self, span: Span) -> Span:
        """The part of the span in which the screen changed. All of it, in any doubt."""
        is_covered = span.earliest_s > -math.inf and span.latest_s <= self._complete_until_s
        changes = self._changes.copy()
        if not is_covered or not changes or changes[0].earliest_s > span.earliest_s:
            return span
        inside = [
            change
            for change in changes
            if change.latest_s >= span.earliest_s and change.earliest_s <= span.latest_s
        ]
        if not inside:
            return span
        return Span(
            max(span.earliest_s, min(change.earliest_s for change in inside)),
            min(span.latest_s, inside[-1].latest_s),
        )
