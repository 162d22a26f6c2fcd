"""Text that runs on from one detected line to another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from device_agent_protos.common.folding import is_wide
from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.line import Glyph, Line, Step
from device_agent_sidecar.local.reading.match import TextMatch, matches_in

# In heights of a line. The rows of a list are further apart than those of a paragraph.
_ROW_GAP, _WORD_GAP = 0.95, 1.0


def paragraphs_in(boxes: Sequence[Box]) -> list[list[Box]]:
    """Runs of two or more boxes, each of which may continue the one before."""
    following: dict[Box, Box] = {}
    followers: set[Box] = set()
    near = _neighbours(boxes)
    for continues in (_continues_the_row, _continues_below):
        for box in boxes:
            free = (b for b in near[box] if b not in followers and continues(box, b))
            if box not in following and (other := next(free, None)):
                following[box] = other
                followers.add(other)
    runs = [[box] for box in boxes if box in following and box not in followers]
    for run in runs:
        while run[-1] in following:
            run.append(following[run[-1]])
    return runs


def wrapped_matches(lines: Sequence[Line], wanted: str) -> Iterator[TextMatch]:
    """The matches that cross from one line to the next, each in a line made of just those."""
    lines = [line for line in lines if line.text]
    if len(lines) < 2:
        return
    ends = list(accumulate(len(piece.text) for piece in _pieces(lines)))
    for match in matches_in(_joined(lines), wanted):
        first, last = (sum(end <= at for end in ends) for at in (match.start, match.end - 1))
        if first < last:
            skipped = ends[first - 1] if first else 0
            line = _joined(lines[first : last + 1])
            yield replace(match, line=line, start=match.start - skipped, end=match.end - skipped)


def _neighbours(boxes: Sequence[Box]) -> dict[Box, list[Box]]:
    """For each box, those near enough to continue it. Trying every pair is slow."""
    left, top, right, bottom = np.array(boxes).reshape(-1, 4).T
    near = {}
    for box in boxes:
        reach = box.grown(2 * box.height, 2 * box.height)
        close = (left <= reach.right) & (right >= reach.left) & (top <= reach.bottom)
        near[box] = [boxes[at] for at in np.flatnonzero(close & (bottom >= box.top)).tolist()]
    return near


def _continues_the_row(box: Box, other: Box) -> bool:
    height = min(box.height, other.height)
    level = min(box.bottom, other.bottom) - max(box.top, other.top) > 0.6 * height
    return level and other.left > box.left and -height < other.left - box.right < _WORD_GAP * height


def _continues_below(box: Box, other: Box) -> bool:
    height = max(box.height, other.height)
    if not -0.4 * height < other.top - box.bottom < _ROW_GAP * height:
        return False
    offsets = (box.left - other.left, box.centre[0] - other.centre[0], box.right - other.right)
    return min(box.height, other.height) > 0.55 * height and min(map(abs, offsets)) < height


def _pieces(lines: Sequence[Line]) -> Iterator[Line]:
    """Each line with the space that its break stands for. Chinese and a hyphen need none."""
    for line in lines[:-1]:
        last = line.glyphs[-1]
        if is_wide(last.character) or last.character == "-":
            yield line
        else:
            space = Glyph(" ", 1.0, len(line.steps), len(line.steps), *[last.right] * 3)
            yield Line(line.box, (*line.glyphs, space), (*line.steps, {" ": 1.0}), f"{line.text} ")
    yield lines[-1]


def _joined(lines: Sequence[Line]) -> Line:
    glyphs: list[Glyph] = []
    steps: list[Step] = []
    for piece in _pieces(lines):
        at = len(steps)
        glyphs += (
            g._replace(first_step=g.first_step + at, last_step=g.last_step + at)
            for g in piece.glyphs
        )
        steps += (*piece.steps, {"": 1.0})
    text = "".join(glyph.character for glyph in glyphs)
    rows = tuple(line.box for line in lines)
    return Line(Box.around(rows), tuple(glyphs), tuple(steps), text, rows)
