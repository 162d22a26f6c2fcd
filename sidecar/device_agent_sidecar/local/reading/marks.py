"""The marks on a picture: letters, words and icons, found by their edges alone."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# Grey levels across an edge: well below those of greyed-out text.
_EDGE = 9
# A straight edge this long is a divider or a card's side, unless it is part of a huge character.
_RULE_PX = 41
_SPECK_PX = 5
_TALLEST_ROW_PX = 48
# In heights of a line's ink. A monospaced font's space comes close.
_WIDEST_SPACE, _ICON_GAP = 0.85, 0.4


class Marks:
    """Each box is a pixel larger than its ink on every side."""

    def __init__(self, pixels: Pixels) -> None:
        self.frame = Box(0, 0, pixels.shape[1], pixels.shape[0])
        across, down = _edges(pixels, (1, 3)), _edges(pixels, (3, 1))
        edges = across | down
        rules = _runs(down & ~across, (1, _RULE_PX)) | _runs(across & ~down, (_RULE_PX, 1))
        self._mask = edges & ~rules
        marks = outlines(self._mask)
        self.plain = [box for box in marks if _is_no_speck(box)]
        self.huge = [box for box in outlines(edges) if self._is_a_huge_character(box)]
        self._edges = np.array(marks, np.int32).reshape(-1, 4)

    def type_size(self, area: Box) -> float:
        """The height that the smallest third of an area's ink does not exceed."""
        left, top, right, bottom = self._inside(area).T
        heights = np.repeat(bottom - top, (right - left) * (bottom - top >= _SPECK_PX))
        return float(np.sort(heights)[len(heights) // 3]) if len(heights) else _SPECK_PX

    def completed(self, line: Box) -> Box:
        """A detected line with the parts of its characters that it cut off, and its minus sign."""
        inside = self._inside(line)
        own = inside[inside[:, 3] - inside[:, 1] <= 1.7 * line.height + 2]
        own = own[own[:, 2] - own[:, 0] <= line.width + 3 * line.height]
        if len(own):
            ink = Box(*own[:, :2].min(axis=0).tolist(), *own[:, 2:].max(axis=0).tolist())
            line = Box.around([line, ink.grown(-1, -1)])
        third = line.height // 3
        before = Box(line.left - line.height // 2, line.top + third, line.left, line.bottom - third)
        for mark in map(Box._make, self._inside(before.grown(0, 1)).tolist()):
            if mark.height <= 2 + line.height / 5 and mark.height < mark.width <= line.height:
                line = line._replace(left=min(line.left, mark.left))
        return line

    def pieces(self, line: Box) -> list[Box]:
        """A line without its blank ends, cut where a gap is too wide for a space."""
        mask = self._mask[line.slices]
        inked = np.flatnonzero(mask.any(axis=0)) + max(0, line.left)
        height = int(mask.any(axis=1).sum())
        if height < 0.5 * line.height:
            # A word may be too faint for its edges to be trusted; a blot that faint is nothing.
            return [line] if line.width > 1.5 * line.height else []
        cuts = np.flatnonzero(np.diff(inked) > max(_SPECK_PX, _WIDEST_SPACE * height)).tolist()
        lefts, rights = inked[[0, *(cut + 1 for cut in cuts)]], inked[[*cuts, -1]] + 1
        pieces: list[Box] = []
        for left, right in zip(lefts.tolist(), rights.tolist(), strict=True):
            piece = line._replace(left=left, right=right)
            # A lone digit or sign belongs to its neighbour, however far it stands.
            if pieces and min(piece.width, pieces[-1].width) < 0.8 * height:
                piece = piece._replace(left=pieces.pop().left)
            pieces.append(piece)
        return [part for piece in pieces for part in self._apart_from_icons(self._snug(piece))]

    def lone(self) -> list[Box]:
        """Marks of a character's shape, the largest first."""
        shaped = {b for b in (*self.plain, *self.huge) if 0.15 < b.width / b.height < 1.5}
        return sorted((b.grown(-1, -1) for b in shaped if b.height > 2 * _SPECK_PX), key=_tallest)

    def blots(self) -> list[Box]:
        """Marks of the size of an icon together with its caption."""
        sized = (box for box in self.plain if 3 * _SPECK_PX <= box.height <= _TALLEST_ROW_PX)
        return [box for box in sized if 0.6 < box.width / box.height < 3]

    def rows(self) -> list[Box]:
        """Marks that stand side by side as letters do."""
        mask = np.zeros((self.frame.height, self.frame.width), np.uint8)
        letters = [box for box in self.plain if box.height <= _TALLEST_ROW_PX]
        for box in letters:
            mask[box.grown(box.height // 4, -(box.height // 4)).slices] = 255
        rows = []
        for core in outlines(mask):
            inside = map(Box._make, self._inside(core).tolist())
            if own := [box for box in inside if box.height <= _TALLEST_ROW_PX]:
                rows.append(Box.around(own).grown(-1, -1))
        return [row for row in rows if _SPECK_PX <= row.height <= _TALLEST_ROW_PX]

    def _apart_from_icons(self, line: Box) -> list[Box]:
        """The detector takes in a row's icon or checkbox on some rows and not on others."""
        inked = (np.flatnonzero(self._mask[line.slices].any(axis=0)) + line.left).tolist()
        gaps = [(a + 1, b) for a, b in pairwise(inked) if b - a > max(2, line.height / 8)]
        halves = [
            (self._snug(line._replace(right=start)), self._snug(line._replace(left=end)))
            for start, end in gaps[:1] + gaps[-1:]
        ]
        for left, right in halves:
            gap = right.left - left.right
            if _is_an_icon(left, right, gap, leads=True):
                return [left, *self._apart_from_icons(right)]
            if _is_an_icon(right, left, gap, leads=False):
                return [left, right]
        return [line]

    def _snug(self, box: Box) -> Box:
        rows = (np.flatnonzero(self._mask[box.slices].any(axis=1)) + max(0, box.top)).tolist()
        return box._replace(top=rows[0], bottom=rows[-1] + 1)

    def _inside(self, area: Box) -> NDArray[np.int32]:
        left, top, right, bottom = self._edges.T
        x, y = (left + right) // 2, (top + bottom) // 2
        inside = (area.left <= x) & (x < area.right) & (area.top <= y) & (y < area.bottom)
        return np.asarray(self._edges[inside])

    def _is_a_huge_character(self, box: Box) -> bool:
        tall = _RULE_PX <= box.height <= 0.6 * min(self.frame.width, self.frame.height)
        return tall and 0.1 < box.width / box.height < 1.1


def outlines(mask: Pixels) -> list[Box]:
    """Round each connected shape; three times as fast as labelling the pixels."""
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = np.flatnonzero(tree[0, :, 3] < 0).tolist() if contours else []
    rectangles = (cv2.boundingRect(contours[index]) for index in outer)
    return [Box(x, y, x + width, y + height) for x, y, width, height in rectangles]


def _is_an_icon(mark: Box, text: Box, gap: int, *, leads: bool) -> bool:
    """Square, and either taller than any letter or set further off than a word."""
    if not 0.6 < mark.width / mark.height < 1.7 or text.width < 1.5 * text.height:
        return False
    if mark.height > 1.2 * text.height and mark.width > 0.85 * mark.height:
        return True
    return leads and mark.height >= 0.8 * text.height and gap > _ICON_GAP * text.height


def _is_no_speck(mark: Box) -> bool:
    """On a large frame, a word in small type shrinks to a dash."""
    return mark.height >= _SPECK_PX or (mark.height == _SPECK_PX - 1 and mark.width > 2 * _SPECK_PX)


def _tallest(box: Box) -> tuple[int, Box]:
    return -box.height, box


def _edges(pixels: Pixels, window: tuple[int, int]) -> Pixels:
    change = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones(window, np.uint8))
    grey = cv2.cvtColor(change, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.threshold(grey, _EDGE, 255, cv2.THRESH_BINARY)[1], np.uint8)


def _runs(mask: Pixels, window: tuple[int, int]) -> Pixels:
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones(window, np.uint8)), np.uint8)
