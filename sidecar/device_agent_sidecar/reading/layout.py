"""Where the lines of text are on a frame."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.reading.marks import Marks
from device_agent_sidecar.reading.patches import Patch, patches_of

_WORKING_PIXELS = 500_000
_MOST_LEFTOVERS = 24


class Layout:
    def __init__(self, pixels: Pixels, detect: Callable[[list[Pixels]], list[list[Box]]]) -> None:
        """`detect` gives the lines in each of several pictures."""
        self._frame = Box(0, 0, pixels.shape[1], pixels.shape[0])
        scale = math.sqrt(_WORKING_PIXELS / self._frame.area)
        small = _resized(pixels, self._frame, scale) if scale < 0.9 else pixels
        self._marks = Marks(small)
        self._to_frame = _stretch(self._marks.frame, self._frame)
        patches = patches_of(self._marks)
        pictures = [self._picture(patch, pixels, small) for patch in patches]
        self._lines = [
            self._marks.completed(line.mapped(_stretch(_extent(picture), patch.box)))
            for patch, picture, lines in zip(patches, pictures, detect(pictures), strict=True)
            for line in lines
        ]
        self.lines = self._on_frame(self._lines)

    @cached_property
    def leftovers(self) -> list[Box]:
        """What looks like a word and lies in no line. The detector misses some faint text."""
        words = (row for row in self._marks.rows() if row.width >= 1.5 * row.height)
        missed = [row for row in words if not self._is_in_a_line(row)]
        missed.sort(key=lambda row: -row.width / row.height)
        return self._on_frame(missed[:_MOST_LEFTOVERS])

    def _is_in_a_line(self, row: Box) -> bool:
        """All but a mark at one end, which is likely an icon."""
        parts = [row.intersection(line) for line in self._lines if line.overlaps(row)]
        if sum(part.height for part in parts if part.width > row.width / 2) > 1.4 * row.height:
            return True
        covered = sum(part.width for part in parts if part.height > 0.3 * row.height)
        return row.width - covered < 1.4 * row.height

    def _picture(self, patch: Patch, pixels: Pixels, small: Pixels) -> Pixels:
        if patch.zoom == 1:
            return small[patch.box.slices]
        return _resized(pixels[patch.box.mapped(self._to_frame).slices], patch.box, patch.zoom)

    def _on_frame(self, boxes: Iterable[Box]) -> list[Box]:
        mapped = {box.mapped(self._to_frame).intersection(self._frame) for box in boxes}
        return sorted((box for box in mapped if box.area), key=lambda box: (box.top, box))


def _extent(pixels: Pixels) -> Box:
    return Box(0, 0, pixels.shape[1], pixels.shape[0])


def _stretch(source: Box, target: Box) -> tuple[float, ...]:
    across, down = target.width / source.width, target.height / source.height
    return across, 0, target.left, 0, down, target.top, 0, 0, 1


def _resized(pixels: Pixels, like: Box, scale: float) -> Pixels:
    """By halves, then bilinearly: nearly INTER_AREA's result in a fraction of its time."""
    size = max(1, round(like.width * scale)), max(1, round(like.height * scale))
    while pixels.shape[1] > 1.9 * size[0] and pixels.shape[0] > 1.9 * size[1]:
        pixels = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5), np.uint8)
    return np.asarray(cv2.resize(pixels, size), np.uint8)
