"""Finds a whole label where the hierarchy names its place, without the text detector."""

from collections.abc import Callable, Iterator
from functools import partial

import cv2
import numpy as np

from device_agent_protos.common.folding import fold, is_wide
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.extent import ink_beside
from device_agent_sidecar.local.reading.layout import rows_of_marks
from device_agent_sidecar.local.reading.match import TextMatch, matches_in
from device_agent_sidecar.local.reading.proportions import proportions_of
from device_agent_sidecar.local.reading.screen_text import ScreenText
from device_agent_sidecar.local.reading.strip import INKED, Strip, pieces_of
from device_agent_sidecar.local.snapshot import Snapshot

# In heights of a line: a gap that no space is as wide as, and one that no two letters have.
_APART, _LETTER_GAP = 1.0, 0.3
# How far above a line the row lies that it may continue.
_ROW_GAP = 0.7
# A text this short is at times taken for an icon. A Chinese character counts as two.
_LONGEST_LIKE_AN_ICON = 2
_SMALLEST_PX = 6
# Width over height.
_FLATTEST_ICON = 1.5
_PADDING = 0.07
# A box that is this much narrower than its text should be may hold a second row.
_SQUAT = 0.8


class FirstLook:
    """Reads where the hierarchy has a text.

    It proves no absence, and a match stands only if `is_whole_line` says so.
    """

    def __init__(
        self, snapshot: Snapshot, text: ScreenText, modelled: Callable[[], list[Box]]
    ) -> None:
        """`modelled` gives the lines that the screen model finds."""
        self._snapshot, self._text, self._modelled = snapshot, text, modelled

    def find(self, wanted: str, within: Box, *, every: bool) -> Iterator[TextMatch]:
        """Yield the occurrences that the hierarchy names.

        If there is one, `every` adds the others and near misses. They are sought in the screen
        model's lines, and in the rows of ink that the model missed.
        """
        if sum(1 + is_wide(c) for c in fold(wanted)) <= _LONGEST_LIKE_AN_ICON:
            return
        found = []
        for box in self._listed(wanted, within):
            for match in matches_in(self._text.read(box), wanted):
                # A node may hold more than its text, so nothing follows from a miss.
                if not match.edits and match.whole:
                    found.append(box)
                    yield match
        if every and found:
            area = self._snapshot.region.intersection(within)
            lines = [*self._modelled(), *self._unmodelled()]
            others = [
                b for b in lines if area.contains(*b.centre) and not any(map(b.overlaps, found))
            ]
            yield from self._text.glance(wanted, self._text.likeliest(wanted, others))

    def is_whole_line(self, match: TextMatch) -> bool:
        """Tell whether no ink beside a match's box belongs to its line, as "Not" or "Dis" may."""
        box = match.line.box
        is_squat = box.width < _SQUAT * box.height * min(proportions_of(match.text).aspects)
        if is_squat and self._text.rows_of(box):
            return False
        strip = Strip(self._snapshot.pixels, box)
        slack = round(_LETTER_GAP * box.height)
        if any(c.left < box.left - slack or c.right > box.right + slack for c in strip.within(box)):
            return False
        if not (beside := ink_beside(strip, box, _APART)):
            return True
        if ink_beside(strip, box, _LETTER_GAP):
            return False
        wider = Box.around([box, *beside])._replace(top=box.top, bottom=box.bottom)
        before, own, after = fold(self._text.read(wider).text).partition(fold(match.line.text))
        # An icon is read as a symbol or as nothing.
        return bool(own) and not any(c.isalnum() or c in "-." for c in before + after)

    def lines_near(self, line: Box) -> list[Box] | None:
        """Return the lines that one may continue, or None if ink above it lies in no element."""
        reach = round(_ROW_GAP * line.height)
        strip = Strip(self._snapshot.pixels, line, above=2 * reach)
        band = line._replace(top=line.top - reach, bottom=line.top - 1).intersection(strip.window)
        ink = pieces_of(strip.cut(strip.strength, band) > INKED, *band[:2]) if band.area else []
        # The tip of the line's own ascender is no row, and nor is a rule.
        marks = [m for m in ink if m.bottom < band.bottom and m.width < 2 * line.height]
        if not marks:
            return []
        rows = [box for box in self._modelled() if not box.contains(*line.centre)]
        return rows if any(row.overlaps(mark) for row in rows for mark in marks) else None

    def _unmodelled(self) -> list[Box]:
        snapshot, lines = self._snapshot, self._modelled()
        rows = snapshot.memo("rows of marks", partial(rows_of_marks, snapshot.pixels))
        words = (row for row in rows if row.width >= _FLATTEST_ICON * row.height)
        return [row for row in words if not any(_holds(line, row) for line in lines)]

    def _listed(self, wanted: str, within: Box) -> Iterator[Box]:
        snapshot, shape, folded = self._snapshot, proportions_of(wanted), fold(wanted)
        area = snapshot.region.intersection(within)
        nodes = (b for b, text in snapshot.listed if text.rstrip(".:。") == folded)
        seen: list[Box] = []
        for bounds in sorted((b.intersection(snapshot.frame) for b in nodes), key=lambda b: b.area):
            if min(bounds.width, bounds.height) < _SMALLEST_PX or not bounds.overlaps(area):
                continue
            ink = snapshot.memo(("ink of", bounds), partial(_ink_in, snapshot.grey, bounds))
            fits = ink and shape.could_be(ink.width / ink.height) and area.contains(*ink.centre)
            if ink and fits and not any(map(ink.overlaps, seen)):
                seen.append(ink)
                yield ink


def padded(ink: Box) -> Box:
    """Return a line's box with the ground that the text detector leaves, which readers expect."""
    return ink.grown(1, max(1, round(_PADDING * ink.height)))


def _holds(line: Box, row: Box) -> bool:
    """The row is the line or a word of it, and not one of two rows in it."""
    inside = line.grown(line.height // 2, line.height // 3).intersection(row) == row
    return inside and line.height < 2 * row.height


def _ink_in(grey: Pixels, bounds: Box) -> Box | None:
    """The box round what stands out of a node's ground, apart from its frame and its corners."""
    crop = grey[bounds.slices]
    distance = cv2.absdiff(crop, np.full_like(crop, np.median(crop[::2, ::2])))
    mask = cv2.threshold(distance, 0, 1, cv2.THRESH_OTSU)[1] > 0
    marks = [
        piece
        for piece in pieces_of(mask, bounds.left, bounds.top)
        if piece.width < 0.9 * bounds.width and not _is_in_a_corner(piece, bounds)
    ]
    ink = padded(Box.around(marks)).intersection(Box(0, 0, *grey.shape[::-1])) if marks else None
    return ink if ink and ink.height >= _SMALLEST_PX else None


def _is_in_a_corner(piece: Box, bounds: Box) -> bool:
    at_a_side = piece.left == bounds.left or piece.right == bounds.right
    return at_a_side and (piece.top == bounds.top or piece.bottom == bounds.bottom)
