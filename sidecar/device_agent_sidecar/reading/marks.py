"""The marks on a picture: letters, words and icons, found by their edges alone."""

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


class Marks:
    """Each box is a pixel larger than its ink on every side."""

    def __init__(self, pixels: Pixels) -> None:
        self.frame = Box(0, 0, pixels.shape[1], pixels.shape[0])
        across, down = _edges(pixels, (1, 3)), _edges(pixels, (3, 1))
        edges = across | down
        rules = _runs(down & ~across, (1, _RULE_PX)) | _runs(across & ~down, (_RULE_PX, 1))
        marks = outlines(edges & ~rules)
        self.plain = [box for box in marks if box.height >= _SPECK_PX]
        self.huge = [box for box in outlines(edges) if self._is_a_huge_character(box)]
        self._edges = np.array(marks, np.int32).reshape(-1, 4)

    def type_size(self, area: Box) -> float:
        """The height that the smallest third of an area's ink does not exceed."""
        left, top, right, bottom = self._inside(area).T
        heights = np.repeat(bottom - top, (right - left) * (bottom - top >= _SPECK_PX))
        return float(np.sort(heights)[len(heights) // 3]) if len(heights) else area.height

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


def _edges(pixels: Pixels, window: tuple[int, int]) -> Pixels:
    change = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones(window, np.uint8))
    grey = cv2.cvtColor(change, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.threshold(grey, _EDGE, 255, cv2.THRESH_BINARY)[1], np.uint8)


def _runs(mask: Pixels, window: tuple[int, int]) -> Pixels:
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones(window, np.uint8)), np.uint8)
