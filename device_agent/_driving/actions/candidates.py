"""Describes the places that may be a target, and chooses among several."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from device_agent_protos.geometry import Box

# Of the screen's longer side: how far a target may be from a label outside its row and column.
_NEARBY_SHARE = 0.2
_MOST_LISTED = 8


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A place on the screen that may be the target."""

    box: Box
    """In device pixels."""
    by: str
    """`hierarchy`, `local`, `cloud`, or empty for a given point."""
    label: str = ""
    resource_id: str = ""
    is_on: bool | None = None
    enabled: bool = True

    def __str__(self) -> str:
        name = self.resource_id.rpartition("/")[2]
        parts = (self.label and f'"{self.label}"', name and f"(id {name})", "at {},{}")
        *names, place = filter(None, parts)
        return " ".join([*names, place.format(*self.box.centre)])


def listing(matches: Sequence[Candidate]) -> str:
    """The first few candidates, for a message."""
    more = len(matches) - _MOST_LISTED
    return "; ".join(map(str, matches[:_MOST_LISTED])) + (f"; {more} more" if more > 0 else "")


def in_reading_order(matches: Sequence[Candidate]) -> list[Candidate]:
    """Sort from top to bottom, and from left to right within a row."""
    rows: list[list[Candidate]] = []
    for match in sorted(matches, key=lambda match: match.box.centre[1]):
        if rows and match.box.top <= rows[-1][0].box.centre[1]:
            rows[-1].append(match)
        else:
            rows.append([match])
    return [match for row in rows for match in sorted(row, key=lambda match: match.box.left)]


def closest(matches: Sequence[Candidate], landmark: Box, size: tuple[int, int]) -> list[Candidate]:
    """The candidates nearest a landmark: several in a tie, and none if all are far away."""
    gaps = {match: _gap(match.box, landmark) for match in matches}
    reach = _NEARBY_SHARE * max(size)
    distances = {m: sum(gap) for m, gap in gaps.items() if 0 in gap or math.hypot(*gap) <= reach}
    least = min(distances.values(), default=0)
    return [match for match, apart in distances.items() if apart <= least + landmark.height / 2]


def _gap(one: Box, other: Box) -> tuple[int, int]:
    return (
        max(0, one.left - other.right, other.left - one.right),
        max(0, one.top - other.bottom, other.top - one.bottom),
    )
