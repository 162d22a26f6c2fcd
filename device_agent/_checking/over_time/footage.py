"""What a video stream adds to the stills of a timed claim. Without a stream it adds nothing."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from device_agent._checking.asker import Answer
from device_agent._checking.changes import relied_on
from device_agent._checking.look import Look, Span
from device_agent._checking.region import find_region
from device_agent._checking.timeline import Timeline
from device_agent._core.video import Change
from device_agent._frames.settle.tiles import Tiles, grown, is_small
from device_agent_protos.geometry import Box

# A still may show a change this long before the stream does, and it is the same change.
_SAME_CHANGE_S = 1.0
_TICK_S = 1.2


class Footage:
    """A snapshot of a timeline's stills, and of the changes that its stream reported."""

    def __init__(self, timeline: Timeline, region: str | None) -> None:
        video, excerpt = timeline.video, timeline.recent(-math.inf)
        self._borne_out_s = video.borne_out_s if video else -math.inf
        self._changes = video.changes() if video else []
        self._looks, self._region = excerpt.looks, region
        name = timeline.source.name
        self._touched = [box for given in excerpt.inputs for box in given.targets.get(name, ())]

    def onset(self, span: Span, answer: Answer) -> Span:
        """Narrow the time from a still on which a claim was false to one that gave the answer."""
        looks = [look for look in self._looks if look.latest_s >= span.latest_s]
        if not looks or self._borne_out_s < span.latest_s:
            return span
        watched = _decisive(looks[0], answer)
        # A frame that arrives while the stills stand may be the onset's own, come late.
        stood_s = span.latest_s
        for look in looks[1:]:
            if _touches(look.stillness.changed, watched):
                break
            stood_s = look.at_s
        changes = [
            change
            for change in self._changes_after(span.earliest_s)
            if change.earliest_s < span.latest_s or change.latest_s <= stood_s
            if not change.boxes or _touches(_tiles(change.boxes, looks[0]), watched)
        ]
        narrowed = _around(changes, span) if changes else span
        return narrowed if narrowed.seconds > 0 else span

    def unwatched(self, gap: Span) -> Span:
        """The part of a gap between two stills in which the screen may have matched neither.

        A dead stream is silent too, so silence counts only once a still has borne out a later
        frame. Frames come in order, so any frame of the gap would have come before that one.
        """
        changes = self._changes_after(gap.earliest_s)
        for index, change in enumerate(changes):
            if change.earliest_s == -math.inf or change in self.flashes:
                break
            if gap.latest_s <= change.earliest_s and change.latest_s <= self._borne_out_s:
                return _around(changes[:index], gap) if index else Span(gap.latest_s, gap.latest_s)
        return gap

    @property
    def is_lively(self) -> bool:
        """Whether another frame can be expected soon, as from a clock that shows seconds."""
        last = self._changes[-1].earliest_s if self._changes else -math.inf
        return last > self._borne_out_s - _TICK_S

    @cached_property
    def flashes(self) -> list[Change]:
        """The changes in places where the stills before and after them are alike."""
        return [change for change in self._changes if self._is_flash(change)]

    def _changes_after(self, at_s: float) -> list[Change]:
        """None, unless the stream was already running by then."""
        later = [change for change in self._changes if change.latest_s > at_s]
        return later if len(later) < len(self._changes) else []

    def _is_flash(self, change: Change) -> bool:
        after = next((look for look in self._looks if look.at_s >= change.latest_s), None)
        if not (after and change.plain_boxes) or self._looks[0].latest_s > change.earliest_s:
            return False
        grid = after.stillness.grid
        seen, restless = grid.none(), grid.covering(after.view.redacted)
        for look in self._looks:
            if change.earliest_s - _SAME_CHANGE_S <= look.latest_s <= after.latest_s:
                if look.stillness.grid != grid:
                    return False
                seen |= look.stillness.changed & ~look.stillness.live
                restless |= look.stillness.live
        # A page slides over places that it leaves as they were, and a touch has its ripple.
        explained = grown(seen | restless | _tiles(self._touched, after))
        region = find_region(self._region, after.view) if self._region else None
        in_view = grid.covering([region]) if region else ~grid.none()
        patches = (_tiles([box], after) for box in change.plain_boxes)
        return is_small(seen) and any(
            _touches(patch, in_view) and not _touches(patch, explained) for patch in patches
        )


def _decisive(look: Look, answer: Answer) -> Tiles:
    """All but what keeps changing by itself, unless the answer may rest on that."""
    stillness, named = look.stillness, relied_on(answer, look)
    if answer.result.rests_on_absence or not named.any():
        return ~stillness.grid.none()
    return ~grown(stillness.live | stillness.grid.covering(look.view.redacted)) | grown(named)


def _around(changes: Sequence[Change], span: Span) -> Span:
    return Span(
        max(span.earliest_s, min(change.earliest_s for change in changes)),
        min(span.latest_s, changes[-1].latest_s),
    )


def _tiles(boxes: Iterable[Box], look: Look) -> Tiles:
    return look.stillness.grid.covering(box.mapped(look.view.from_device) for box in boxes)


def _touches(one: Tiles, other: Tiles) -> bool:
    return one.shape != other.shape or bool((one & other).any())
