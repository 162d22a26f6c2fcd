"""Finds the things that are set in line with an element, at an even pitch.

It goes by geometry alone, and so is a second witness to the network's siblings.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Flag, Kind, Role

# What ascenders and descenders make of one font's height, and drawings of one icon set's.
_LIKE_SIZE = 1.55
_SQUAT = 1.4
# The share by which the steps of an even run may differ.
_UNEVEN = 0.2
# In heights of a member: the greatest pitch of a column.
_FARTHEST = 8
_NO_PEERS = (Role.TITLE, Role.HEADING, Role.DETAIL, Role.SCALE, Role.UNIT, Role.HINT, Role.ENTRY)
Step = Callable[[Box, Box], float]


def runs_through(one: Element, among: Iterable[Element]) -> Iterator[list[Element]]:
    """Yield the evenly set row and columns that an element is part of, each in order."""
    like = [
        it
        for it in among
        if _are_alike(one, it)
        and (it is one or not it.box.overlaps(one.box.grown(0, -one.box.height // 3)))
    ]
    like = [other for other in like if other is one or other.chance(*_NO_PEERS) < UNCLEAR]
    slack = one.box.height / 2
    row = [it for it in like if abs(it.box.centre[1] - one.box.centre[1]) < slack]
    row.sort(key=lambda it: it.box.left)
    lefts = [it for it in like if abs(it.box.left - one.box.left) < slack]
    middles = [it for it in like if abs(it.box.centre[0] - one.box.centre[0]) < slack]
    across = max((_run(row, one, step) for step in (_pitch_x, _gap_x)), key=len)
    down = max((_run(column, one, _pitch_y) for column in (lefts, middles)), key=len)
    if len(across) > 1:
        yield across
    if len(down) > 1 and _pitch_y(down[0].box, down[1].box) < _FARTHEST * one.box.height:
        yield down


def is_a_symbol(one: Element) -> bool:
    """Tell whether an element is an icon or a toggle, or has the shape of one."""
    return one.kind in SMALL_KINDS and (
        one.kind is not Kind.TEXT or one.box.width < _SQUAT * one.box.height
    )


def _are_alike(one: Element, other: Element) -> bool:
    # The detector takes some icons for letters.
    symbols = is_a_symbol(one) and is_a_symbol(other)
    if not symbols and one.kind is not other.kind:
        return False
    sizes = [_side(it.box) if symbols else it.box.height for it in (one, other)]
    covered = {it.chance(Flag.COVERED) > UNCLEAR for it in (one, other)}
    of_status = {it.bar is Bar.STATUS for it in (one, other)}
    return max(sizes) < _LIKE_SIZE * min(sizes) and len(covered) == len(of_status) == 1


def _run(line: list[Element], one: Element, step: Step) -> list[Element]:
    """Return the longest even stretch of a line that has an element; of equals, the tightest."""
    at, steps = line.index(one), [step(a.box, b.box) for a, b in pairwise(line)]
    stretches = (
        (end - start, -max(part), line[start : end + 1])
        for start in range(at + 1)
        for end in range(max(at, start + 1), len(line))
        if min(part := steps[start:end]) > (1 - _UNEVEN) * max(part) - one.box.height / 8
    )
    return max(stretches, key=lambda it: it[:2], default=(0, 0, [one]))[2]


def _side(box: Box) -> int:
    return max(box.width, box.height)


def _pitch_x(one: Box, other: Box) -> float:
    return other.centre[0] - one.centre[0]


def _gap_x(one: Box, other: Box) -> float:
    return other.left - one.right


def _pitch_y(one: Box, other: Box) -> float:
    return other.centre[1] - one.centre[1]
