"""The ink in and beside one line of text, as separate marks."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

# How far the strip reaches to each side, in heights of the line.
_REACH = 3
# Shares of the line's contrast: its own strokes, and paler ones such as a grey unit.
INKED, _PALE = 0.45, 0.22
# Levels. Below this a mark is texture or noise.
_FAINTEST = 18


class Strip:
    """Every box is in the frame's pixels, and hugs its ink."""

    def __init__(self, pixels: Pixels, line: Box, *, above: int = 0) -> None:
        """`above` is how many rows over the line to take in, at the least."""
        self.frame = Box(0, 0, pixels.shape[1], pixels.shape[0])
        self.line = line = line.intersection(self.frame)
        reach = line.grown(_REACH * line.height, max(4, line.height // 2))
        reach = reach._replace(top=min(reach.top, line.top - above))
        self.window = reach.intersection(self.frame)
        self.colours = pixels[self.window.slices].astype(np.float32)
        around = self.cut(self.colours, line.grown(2, 2))
        rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
        self.ground = np.median(rim, axis=0).astype(np.float32)
        distance = _distance(self.colours, self.ground)
        # Whatever is broader than a stroke is ground too: a panel, a pill or a gradient.
        side = max(5, round(0.6 * line.height)) | 1
        relief = cv2.morphologyEx(distance, cv2.MORPH_TOPHAT, np.ones((side, side), np.uint8))
        own = self.cut(relief, line)
        self.contrast = max(1.0, float(np.percentile(own, 99)))
        self.ink = np.median(self.cut(self.colours, line)[own >= 0.9 * own.max()], axis=0)
        self.strength = np.asarray(relief / self.contrast, np.float32)

    def without_unlit(self, right: int) -> "Strip":
        """The strip without pale marks up to `right`, where they are segments that are off."""
        lit = copy(self)
        vars(lit).pop("blots", None)
        vars(lit).pop("columns", None)
        lit.strength = self.strength.copy()
        digits = lit.strength[:, : max(0, right - self.window.left)]
        digits[digits <= INKED] = 0
        return lit

    def cut(self, picture: NDArray[np.generic], box: Box) -> Floats:
        """The part of a picture of the window that a box covers."""
        left, top = self.window[:2]
        local = Box(box.left - left, box.top - top, box.right - left, box.bottom - top)
        return np.asarray(picture[local.slices], np.float32)

    @cached_property
    def blots(self) -> list[Box]:
        """Each connected piece of ink that is level with the line, from left to right."""
        strong = self.strength > INKED
        pale = self.strength > max(_PALE, _FAINTEST / self.contrast)
        count, labels = cv2.connectedComponents(pale.astype(np.uint8))
        # A pale piece that holds a stroke is only that stroke's blurred edge or glow.
        alone = np.bincount(labels[strong], minlength=count) == 0
        left, top = self.window[:2]
        found = pieces_of(strong | (pale & alone[labels]), left, top)
        return sorted(blot for blot in found if self._is_level(blot))

    @cached_property
    def columns(self) -> list[Box]:
        """The blots, with those that stand one above another joined: mostly one to a character."""
        columns: list[Box] = []
        for blot in self.blots:
            last = columns[-1] if columns else None
            if last and last.right - blot.left > 0.5 * min(last.width, blot.width):
                columns[-1] = Box.around([last, blot])
            else:
                columns.append(blot)
        return columns

    def within(self, box: Box) -> list[Box]:
        """The columns whose centre is between a box's sides."""
        return [c for c in self.columns if box.left <= c.centre[0] < box.right]

    def beside(self, box: Box, *, left: bool) -> list[Box]:
        """The columns to one side of a box, the nearest first."""
        if left:
            return [c for c in reversed(self.columns) if c.centre[0] < box.left]
        return [c for c in self.columns if c.centre[0] >= box.right]

    def _is_level(self, blot: Box) -> bool:
        """Not a speck, a frame, an underline or a part of the next row."""
        line, slack = self.line, 0.2 * self.line.height
        if max(blot.width, blot.height) < 0.06 * line.height or blot.height > 1.6 * line.height:
            return False
        is_rule = blot.width > 2 * line.height and blot.height < 0.3 * line.height
        overlaps = blot.bottom > line.top and blot.top < line.bottom
        return overlaps and not is_rule and line.top - slack < blot.centre[1] < line.bottom + slack


def pieces_of(mask: Mask, left: int = 0, top: int = 0) -> list[Box]:
    """The box round each connected part of a mask whose corner is at `left`, `top`."""
    stats = cv2.connectedComponentsWithStats(mask.astype(np.uint8))[2][1:, :4].tolist()
    return [Box(left + x, top + y, left + x + w, top + y + h) for x, y, w, h in stats]


def gap(one: Box, other: Box) -> int:
    """The blank columns between two boxes; negative where they overlap."""
    return max(one.left, other.left) - min(one.right, other.right)


def run_of(columns: Sequence[Box], widest_gap: float) -> list[Box]:
    """The first columns, as far as the first gap that is too wide."""
    stops = (at for at, pair in enumerate(pairwise(columns), 1) if gap(*pair) > widest_gap)
    return list(columns[: next(stops, len(columns))])


def body_of(columns: Iterable[Box]) -> Box:
    """The band that capitals and digits fill, across all the columns."""
    columns = list(columns)
    tallest = max(column.height for column in columns)
    tall = [column for column in columns if column.height >= 0.7 * tallest]
    top = sorted(column.top for column in tall)[(len(tall) - 1) // 2]
    bottom = sorted(column.bottom for column in tall)[(len(tall) - 1) // 2]
    return Box.around(columns)._replace(top=top, bottom=max(bottom, top + 1))


def _distance(colours: Floats, ground: Floats) -> Floats:
    """In levels: the root mean square over the three channels."""
    squares = np.square(colours - ground)
    return np.asarray(np.sqrt(squares @ np.full(3, 1 / 3, np.float32)), np.float32)
