"""Finds where the lines of text are on a frame."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate, islice

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.captions import captions_in
from device_agent_sidecar.local.reading.detector import Detected
from device_agent_sidecar.local.reading.marks import Marks
from device_agent_sidecar.local.reading.patches import Patch, patches_of
from device_agent_sidecar.local.reading.slants import Slant, arcs_through
from device_agent_sidecar.local.reading.tab_strips import tabs_in

Detect = Callable[[list[Pixels]], list[Detected]]

_WORKING_PIXELS = 500_000
# A display may fill only a small part of a photograph.
_PHOTO_PIXELS = 1_200_000
_MOST_LEFTOVERS = 24
_CLOSER_PIXELS = 250_000
_GROUND_PX = 5
_ICON_PX, _LETTER_PX = 18, 48
_MOST_LETTERS = 600


class TextLayout:
    def __init__(self, pixels: Pixels, detect: Detect, *, photographed: bool) -> None:
        """`detect` gives the lines in each of several pictures."""
        self._pixels, self._detect = pixels, detect
        self._frame = Box(0, 0, pixels.shape[1], pixels.shape[0])
        scale = math.sqrt((_PHOTO_PIXELS if photographed else _WORKING_PIXELS) / self._frame.area)
        small = _resized(pixels, self._frame, scale) if scale < 0.9 else pixels
        self._marks = Marks(small)
        self._to_frame = _stretch(self._marks.frame, self._frame)
        patches = patches_of(self._marks, native_zoom=1 / scale)
        pictures = [self._picture(patch, pixels, small) for patch in patches]
        seen = list(zip(patches, pictures, detect(pictures), strict=True))
        found = [
            self._marks.completed(line.mapped(_stretch(_extent(picture), patch.box)))
            for patch, picture, detected in seen
            for line in detected.lines
        ]
        self.slants = [
            slant.placed(1 / patch.zoom, *patch.box[:2]).placed(self._to_frame[0], 0, 0)
            for patch, _, detected in seen
            for slant in detected.slants
        ]
        self._lines = [piece for line in _mended(found) for piece in self._marks.pieces(line)]
        self.detected = self._on_frame(self._lines)
        blots = [box.mapped(self._to_frame) for box in self._marks.blots() if small is not pixels]
        captions = (box for blot in blots for box in captions_in(pixels, blot))
        extra = [box for box in captions if not _is_a_line(box, self.detected)]
        tabs = (tab for line in self.detected for tab in tabs_in(pixels, line))
        self.lines = sorted([*tabs, *extra], key=lambda box: (box.top, box))

    @cached_property
    def leftovers(self) -> list[Box]:
        """What looks like a word and lies in no line. The detector misses some faint text."""
        words = (row for row in self._marks.rows() if row.width >= 1.5 * row.height)
        missed = [row for row in words if not self._is_in_a_line(row)]
        missed.sort(key=lambda row: -row.width / row.height)
        return self._on_frame(missed[:_MOST_LEFTOVERS])

    def closer(self, places: Iterable[Box]) -> list[Box]:
        """The lines in these places at full size, where small type no longer runs together."""
        grown = (place.grown(2 * _GROUND_PX, _GROUND_PX) for place in places)
        # A hierarchy also lists what lies off the screen.
        shown = (box.intersection(self._frame) for box in grown if box.overlaps(self._frame))
        boxes = sorted(shown, key=lambda box: box.area)
        spent = accumulate(box.area for box in boxes)
        boxes = [box for box, total in zip(boxes, spent, strict=True) if total < _CLOSER_PIXELS]
        found = self._detect([self._pixels[box.slices] for box in boxes])
        lines = (
            line.mapped((1, 0, box.left, 0, 1, box.top, 0, 0, 1)).intersection(self._frame)
            for box, own in zip(boxes, found, strict=True)
            for line in own.lines
        )
        return [line for line in lines if line.area]

    @cached_property
    def loners(self) -> list[Box]:
        """Single characters, such as a gear's, which the detector often takes for pictures."""
        free = (box for box in self._marks.lone() if not _is_inside(box, self._lines))
        return self._on_frame(islice(free, _MOST_LEFTOVERS))

    @cached_property
    def arcs(self) -> list[Slant]:
        """Curves along which marks stand that are in no line of words."""
        words = [line for line in self._lines if line.width > 3 * line.height]
        sized = (box for box in self._marks.plain if max(box.width, box.height) <= _LETTER_PX)
        letters = list(islice((box for box in sized if not _is_inside(box, words)), _MOST_LETTERS))
        return [arc.placed(self._to_frame[0], 0, 0) for arc in arcs_through(letters)]

    @cached_property
    def icons(self) -> list[Box]:
        """Squarish marks, large enough to hold a few letters."""
        return [box for box in self._on_frame(self._marks.lone()) if box.width >= _ICON_PX]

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


def rows_of_marks(pixels: Pixels) -> list[Box]:
    """What looks like a row of letters by its edges alone, without a network."""
    frame = _extent(pixels)
    scale = math.sqrt(_WORKING_PIXELS / frame.area)
    marks = Marks(_resized(pixels, frame, scale) if scale < 0.9 else pixels)
    rows = (row.mapped(_stretch(marks.frame, frame)).intersection(frame) for row in marks.rows())
    return [row for row in rows if row.area]


def _mended(lines: list[Box]) -> list[Box]:
    """Two parts of one line that overlap would each be read with half a character."""
    whole: list[Box] = []
    for line in sorted(lines):
        other = next((other for other in whole if _overlap_in_a_row(line, other)), None)
        if other:
            whole.remove(other)
        whole.append(Box.around([line, other]) if other else line)
    return whole


def _overlap_in_a_row(one: Box, other: Box) -> bool:
    return one.overlaps(other) and one.intersection(other).height > 0.75 * max(
        one.height, other.height
    )


def _is_a_line(box: Box, lines: list[Box]) -> bool:
    return _is_inside(box, [line for line in lines if line.height < 2 * box.height])


def _is_inside(mark: Box, lines: list[Box]) -> bool:
    return any(line.intersection(mark).area > 0.7 * mark.area for line in lines)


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
