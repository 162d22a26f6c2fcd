"""How boxes of text stand to each other."""

from collections.abc import Iterable

from device_agent_protos.geometry import Box


def same_row(one: Box, other: Box) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return shared > 0.5 * min(one.height, other.height)


def same_column(one: Box, other: Box) -> bool:
    shared = min(one.right, other.right) - max(one.left, other.left)
    return shared > 0.3 * min(one.width, other.width)


def aligned(one: Box, other: Box) -> bool:
    """Stacked as a list or a caption is: by their left edges, centres or right edges."""
    slack = 0.7 * min(one.height, other.height)
    offsets = (one.left - other.left, one.centre[0] - other.centre[0], one.right - other.right)
    return any(abs(offset) <= slack for offset in offsets)


def like_sized(one: Box, other: Box) -> bool:
    """Within what ascenders and descenders make of one font."""
    return 0.68 < one.height / max(1, other.height) < 1.47


def gap_x(one: Box, other: Box) -> int:
    return max(one.left - other.right, other.left - one.right, 0)


def gap_y(one: Box, other: Box) -> int:
    return max(one.top - other.bottom, other.top - one.bottom, 0)


def apart_from(box: Box, boxes: Iterable[Box]) -> list[Box]:
    """The boxes that are not this one, found again with other edges."""
    return [b for b in boxes if b.intersection(box).area < 0.4 * min(b.area, box.area)]


def to_the_right(box: Box, boxes: Iterable[Box]) -> list[Box]:
    """Those in its row, nearest first."""
    row = (b for b in apart_from(box, boxes) if same_row(b, box) and b.centre[0] > box.right)
    return sorted(row, key=lambda b: b.left)


def to_the_left(box: Box, boxes: Iterable[Box]) -> list[Box]:
    row = (b for b in apart_from(box, boxes) if same_row(b, box) and b.centre[0] < box.left)
    return sorted(row, key=lambda b: -b.right)


def underneath(box: Box, boxes: Iterable[Box]) -> list[Box]:
    """Those in its column, nearest first."""
    column = (b for b in apart_from(box, boxes) if same_column(b, box) and not same_row(b, box))
    return sorted((b for b in column if b.top > box.top), key=lambda b: b.top)


def overhead(box: Box, boxes: Iterable[Box]) -> list[Box]:
    column = (b for b in apart_from(box, boxes) if same_column(b, box) and not same_row(b, box))
    return sorted((b for b in column if b.top < box.top), key=lambda b: -b.bottom)


def in_reading_order(boxes: Iterable[Box]) -> list[Box]:
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda b: b.top):
        if rows and same_row(rows[-1][0], box):
            rows[-1].append(box)
        else:
            rows.append([box])
    return [box for row in rows for box in sorted(row)]
