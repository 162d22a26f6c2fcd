"""Finds the parts of a screen that are neither text, icons nor straight lines."""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.networks.detector import scaled
from device_agent_sidecar.local.screen.networks.proposals import edge_strength
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Kind

# The screen is looked at with about this many pixels, in cells of this side.
_PIXELS, _CELL = 500_000, 8
# In grey levels. The roads of a night map are faint.
_FAINTEST_EDGE = 7
# In pixels: a run of edge that is a rule or a border, and the least edge that makes a cell busy.
_STRAIGHT, _BUSY = 15, 5
# A larger icon, in heights of the usual text, may be a picture.
_LARGEST_ICON = 3
_MAIN_COLOURS = 6


class Patch(NamedTuple):
    box: Box
    # The share of the screen that its detail covers.
    share: float


class Artwork:
    """The drawn and photographed parts of one screen."""

    def __init__(self, scene: Scene) -> None:
        self.scale = min(1.0, (_PIXELS / scene.frame.area) ** 0.5)
        self.pixels = scaled(scene.pixels, self.scale)
        self._free = np.ones(self.pixels.shape[:2], np.uint8)
        largest = _LARGEST_ICON * text_height(scene)
        for one in scene.page.of_kind(*SMALL_KINDS):
            if one.kind is not Kind.ICON or one.box.height < largest:
                self._free[self._shrunk(one.box).grown(3, 3).slices] = 0

    @cached_property
    def patches(self) -> list[Patch]:
        """The connected stretches of detail."""
        rows, columns = (side // _CELL for side in self._curves.shape)
        if not rows or not columns:
            return []
        cells = self._curves[: rows * _CELL, : columns * _CELL].reshape(rows, _CELL, columns, _CELL)
        busy = (cells.sum(axis=(1, 3)) >= _BUSY).view(np.uint8)
        joined = cv2.morphologyEx(busy, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        return [
            Patch(self.enlarged(x * _CELL, y * _CELL, w * _CELL, h * _CELL), count / busy.size)
            for x, y, w, h, count in cv2.connectedComponentsWithStats(joined)[2][1:].tolist()
            if min(w, h) >= 4
        ]

    def plainness(self, box: Box) -> float:
        """Return the share of a box that its few main colours cover, texts and icons aside."""
        inside = self._shrunk(box).slices
        colours = (self.pixels[inside] >> 3)[self._free[inside] > 0].astype(int) @ (1024, 32, 1)
        counts = np.sort(np.bincount(colours, minlength=1))
        return float(counts[-_MAIN_COLOURS:].sum() / counts.sum()) if len(colours) else 1.0

    def spread_of_lines(self, box: Box) -> float:
        """Return the share of a box's parts that thin curved or slanted lines run through."""
        inside, disc = self._shrunk(box).slices, np.ones((7, 7), np.uint8)
        grey = cv2.cvtColor(self.pixels[inside], cv2.COLOR_BGR2GRAY)
        light, dark = (
            cv2.morphologyEx(grey, it, disc) for it in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)
        )
        lines = (np.maximum(light, dark) > _FAINTEST_EDGE) & (self._curves[inside] > 0)
        parts = cv2.resize(lines.astype(np.float32), (8, 8), interpolation=cv2.INTER_AREA)
        return float(np.mean(parts > 0.03))

    def enlarged(self, x: int, y: int, width: int, height: int) -> Box:
        """Return the box on the screen of a rectangle of `pixels`."""
        return Box(*(round(edge / self.scale) for edge in (x, y, x + width, y + height)))

    def _shrunk(self, box: Box) -> Box:
        return Box(*(round(edge * self.scale) for edge in box))

    @cached_property
    def _curves(self) -> Pixels:
        edges = (edge_strength(self.pixels) > _FAINTEST_EDGE).view(np.uint8)
        texture, level, upright = (
            cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(shape, np.uint8)).astype(bool)
            for shape in ((9, 9), (1, _STRAIGHT), (_STRAIGHT, 1))
        )
        return np.asarray((edges & ~(level | upright) | texture) & self._free, np.uint8)


def artwork_of(scene: Scene) -> Artwork:
    """Return the artwork of a screen, measured once."""
    return scene.memo("artwork", lambda: Artwork(scene))
