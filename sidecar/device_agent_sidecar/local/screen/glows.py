"""Finds the patches of signal colour on a screen, and tells a lit shape from a dark one."""

from collections.abc import Iterable
from enum import Enum

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.snapshot import Snapshot

# Saturation and brightness, out of 255, from which a pixel glows, and from which it may.
_GLOWING, _TINTED = (115, 150), (75, 75)
_DEEP = (_GLOWING[0], _TINTED[1])
# Nothing in a dark lamp is brighter than this share of the screen's brightest ink.
_DARK, _GREYED = 0.45, 0.6
# No symbol is longer than this over its height, or fills more of its outline.
_LONGEST, _SOLID = 3, 0.85
_APART = 1.3
# The share of a symbol's box that its strokes fill at least, and the share that is mere noise.
_STROKES, _SPECKS = 0.1, 0.015
# A plate has at most this many times the area of its symbol.
_PLATE = 12
_SMALLEST_PX = 8
# Gaps between the parts of one symbol, in pixels.
_GAPS = (3, 9, 17)


class Band(Enum):
    """A range of hues, in degrees. Together they go round the wheel."""

    WARM = (-30, 68)
    GREEN = (68, 178)
    BLUE = (178, 262)
    PURPLE = (262, 330)


class Glows:
    """The coloured light of one screen."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._frame = snapshot.frame
        planes = cv2.split(cv2.cvtColor(snapshot.pixels, cv2.COLOR_BGR2HSV))
        hue, self._saturation, self._value = (np.asarray(plane, np.uint8) for plane in planes)
        degrees = np.arange(256) * 2
        self._hues = {
            band: ((degrees - band.value[0]) % 360 < band.value[1] - band.value[0])[hue]
            for band in Band
        }
        self._white = ((self._value >= _GLOWING[1]) & (self._saturation < _TINTED[0])).view(
            np.uint8
        )
        self._masks: dict[tuple[Band, tuple[int, int]], Pixels] = {}
        # A screen that is dimmed for the night dims its lit lamps too.
        self._peak = int(self._value.max())
        self.largest_px = max(64, min(self._frame.width, self._frame.height) // 4)

    def lit_extent(self, box: Box, band: Band) -> Box | None:
        """Return the box of what glows at a symbol: its strokes, or a small plate under it."""
        box = box.intersection(self._frame)
        if extent := self._extent(self._mask(band, _GLOWING), box):
            return extent
        # A deep colour shows only on a white plate, which is then the light.
        coloured = box.area and self._mask(band, _DEEP)[box.slices].mean() >= _STROKES
        plate = self._extent(self._white, box) if coloured else None
        return plate if plate and share_inside(box.grown(1, 1), plate) == 1 else None

    def is_dark(self, box: Box) -> bool:
        """Tell whether a box holds nothing bright, and no colour that may be a dimmed light."""
        inside = box.grown(2, 2).intersection(self._frame).slices
        value, coloured = self._value[inside], self._saturation[inside] >= _TINTED[0]
        bright = value >= _DARK * self._peak
        tinted = coloured & (value >= _TINTED[1] * self._peak / 255)
        return bool((bright | tinted).mean() < _SPECKS)

    def is_greyed(self, box: Box) -> bool:
        """Tell whether a symbol is a colourless middle grey, as many clusters draw unlit lamps."""
        inside = box.intersection(self._frame).slices
        coloured = any(self.is_tinted(box, band) for band in Band)
        return not coloured and bool((self._value[inside] > _GREYED * self._peak).mean() < _SPECKS)

    def is_a_drawing(self, box: Box, band: Band) -> bool:
        """Tell whether the colour in a box has the detail of a symbol, unlike a needle or a bar."""
        glowing, longer = self._mask(band, _GLOWING), max(box.width, box.height)
        mask = glowing[box.intersection(self._frame).slices]
        around = glowing[box.grown(longer // 4, longer // 4).intersection(self._frame).slices]
        # A piece of a dial or of a picture has more of its colour all round it.
        if (
            not 2 * _SMALLEST_PX < longer < self.largest_px / 2
            or around.sum() > _APART * mask.sum()
        ):
            return False
        contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
        parts = [part for part in contours if cv2.contourArea(part) > _SPECKS * box.area]
        if not parts or longer > _LONGEST * min(box.width, box.height):
            return False
        hull = cv2.contourArea(cv2.convexHull(np.concatenate(parts)))
        return hull > box.area / 2 and cv2.countNonZero(mask) < _SOLID * hull

    def has_white(self, box: Box) -> bool:
        """Tell whether some of a box is bright and colourless."""
        return bool(self._white[box.intersection(self._frame).slices].mean() > _SPECKS)

    def is_tinted(self, box: Box, band: Band) -> bool:
        """Tell whether some of a box has a colour."""
        inside = box.intersection(self._frame).slices
        return bool(self._mask(band, _TINTED)[inside].mean() > _SPECKS)

    def symbols(self) -> list[Box]:
        """Return boxes round glowing strokes that lie close enough to be one symbol."""
        masks = (self._mask(band, _GLOWING) for band in Band)
        return [box for mask in masks for gap in _GAPS for box in self._patches(mask, gap)]

    def left_over(self, explained: Iterable[Box]) -> list[Box]:
        """Return the coloured patches of a lamp's size that lie outside the given boxes."""
        free = np.ones_like(self._value)
        for box in explained:
            # A lit lamp has a halo.
            margin = 2 + min(box.width, box.height) // 8
            free[box.grown(margin, margin).intersection(self._frame).slices] = 0
        masks = (self._mask(band, least) & free for band in Band for least in (_GLOWING, _TINTED))
        return [box for mask in masks for box in self._patches(mask, _GAPS[1])]

    def _extent(self, mask: Pixels, box: Box) -> Box | None:
        if not box.area or mask[box.slices].mean() < _STROKES:
            return None
        window = box.grown(self.largest_px, self.largest_px).intersection(self._frame)
        _, parts, stats, _ = cv2.connectedComponentsWithStats(mask[window.slices])
        x, y = box.left - window.left, box.top - window.top
        touched = np.setdiff1d(parts[y : y + box.height, x : x + box.width], [0])
        corners = stats[touched, :2] + (window.left, window.top)
        extent = Box(
            *corners.min(axis=0).tolist(), *(corners + stats[touched, 2:4]).max(0).tolist()
        )
        # A badge on a white symbol glows in only a corner of it.
        core = box.grown(-box.width // 6, -box.height // 5)
        return (
            extent if share_inside(core, extent) == 1 and extent.area < _PLATE * box.area else None
        )

    def _mask(self, band: Band, least: tuple[int, int]) -> Pixels:
        if (band, least) not in self._masks:
            brightness = least[1] * (self._peak / 255 if least == _TINTED else 1)
            strong = (self._saturation >= least[0]) & (self._value >= brightness)
            self._masks[band, least] = (strong & self._hues[band]).view(np.uint8)
        return self._masks[band, least]

    def _patches(self, mask: Pixels, gap: int) -> list[Box]:
        joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((gap, gap), np.uint8))
        contours, tree = cv2.findContours(joined, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        outer = [] if tree is None else np.flatnonzero(tree[0, :, 3] < 0).tolist()
        rectangles = (cv2.boundingRect(contours[index]) for index in outer)
        # A row of lamps may be joined into one long patch, so only the shorter side is bounded.
        return [
            Box(x, y, x + width, y + height)
            for x, y, width, height in rectangles
            if _SMALLEST_PX <= min(width, height) <= self.largest_px
        ]


def glows_of(snapshot: Snapshot) -> Glows:
    """Return the coloured light of a screen, measured once."""
    return snapshot.memo("glows", lambda: Glows(snapshot))
