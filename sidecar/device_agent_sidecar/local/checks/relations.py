"""Whether one box is above, beside or under another, as a person would say it."""

from collections.abc import Sequence

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Relation
from device_agent_sidecar.local.checks.neighbours import (
    apart_from,
    gap_x,
    gap_y,
    like_sized,
    same_column,
    same_row,
)
from device_agent_sidecar.local.checks.text_rules import CERTAIN, NEVER, UNCLEAR

# How many heights of a heading its content may be from it.
_REACH_OF_A_HEADING = 12


def relates(box: Box, relation: Relation, anchor: Box, lines: Sequence[Box]) -> float:
    """`lines` are all the boxes of text, to see what stands between the two."""
    if not apart_from(anchor, [box]):
        return UNCLEAR if relation is Relation.WITH else NEVER
    match relation:
        case Relation.ABOVE:
            return _above(box, anchor)
        case Relation.BELOW:
            return _above(anchor, box)
        case Relation.LEFT_OF:
            return _left_of(box, anchor)
        case Relation.RIGHT_OF:
            return _left_of(anchor, box)
        case Relation.BEFORE:
            return _before(box, anchor)
        case Relation.AFTER:
            return _before(anchor, box)
        case Relation.BESIDE:
            return _beside(box, anchor, lines)
    return _belongs_to(box, anchor, lines)


def between(one: Box, other: Box, lines: Sequence[Box]) -> list[Box]:
    span = Box.around([one, other])
    return [b for b in apart_from(one, apart_from(other, lines)) if span.contains(*b.centre)]


def _above(upper: Box, lower: Box) -> float:
    if same_row(upper, lower) or upper.top > lower.top:
        return NEVER
    # Far to one side, "above" is a matter of opinion.
    return CERTAIN if gap_x(upper, lower) <= max(gap_y(upper, lower), upper.height) else UNCLEAR


def _left_of(left: Box, right: Box) -> float:
    if left.right > right.left + 0.25 * left.height:
        flush = (
            min(abs(left.left - right.left), abs(left.centre[0] - right.centre[0])) < left.height
        )
        return NEVER if flush or left.centre[0] > right.centre[0] else UNCLEAR
    return CERTAIN if gap_y(left, right) <= max(left.height, 0.3 * gap_x(left, right)) else UNCLEAR


def _before(first: Box, second: Box) -> float:
    if same_row(first, second):
        return CERTAIN if first.left < second.left else NEVER
    if not same_column(first, second) and (first.top < second.top) != (first.left < second.left):
        # The order depends on whether one reads by rows or by columns.
        return UNCLEAR
    return CERTAIN if first.top < second.top else NEVER


def _beside(box: Box, anchor: Box, lines: Sequence[Box]) -> float:
    if same_row(box, anchor):
        return UNCLEAR if between(box, anchor, lines) else CERTAIN
    far = gap_y(box, anchor) > 6 * max(box.height, anchor.height)
    return NEVER if far and len(between(box, anchor, lines)) > 1 else UNCLEAR


def _belongs_to(box: Box, heading: Box, lines: Sequence[Box]) -> float:
    if same_row(box, heading):
        return UNCLEAR
    if box.top < heading.top:
        return NEVER
    in_line = same_column(box, heading) or abs(box.left - heading.left) < 4 * heading.height
    column = Box(heading.left, heading.top, max(heading.right, box.right), box.top)
    rivals = (
        line
        for line in apart_from(box, apart_from(heading, lines))
        if column.contains(line.left + heading.height // 2, line.centre[1])
        and abs(line.left - heading.left) < 0.6 * heading.height
        and like_sized(line, heading)
    )
    near = gap_y(box, heading) < _REACH_OF_A_HEADING * heading.height
    if in_line and near and not any(rivals):
        return CERTAIN
    return CERTAIN if _is_next_row(box, heading, lines) else UNCLEAR


def _is_next_row(box: Box, heading: Box, lines: Sequence[Box]) -> bool:
    """A heading that has its row to itself speaks for the whole width of the next one."""
    words = (line for line in apart_from(heading, lines) if line.width > 2 * line.height)
    others = [line for line in words if heading.top < line.centre[1] < box.top]
    return not others and box.left > heading.left and gap_y(box, heading) < 3 * heading.height
