"""Changes counted tile by tile, so that noise stays out and a small real change stays in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

TILE_PX = 16
# A spinner, a clock or a toast stays under this share of the screen; a page does not.
SMALL_SHARE = 0.05

Tiles = NDArray[np.bool_]
"""One flag for each tile."""


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    pixel_threshold: int
    min_changed_pixels: int

    def none(self) -> Tiles:
        return np.zeros((-(-self.height // TILE_PX), -(-self.width // TILE_PX)), bool)

    def changed(self, before: Pixels, after: Pixels) -> Tiles:
        if before is after:
            return self.none()
        if before.shape != after.shape:
            return ~self.none()
        limit = (self.pixel_threshold,) * 3
        steady = cv2.inRange(cv2.absdiff(before, after), (0, 0, 0), limit)
        if cv2.countNonZero(steady) == steady.size:
            return self.none()
        sums = cv2.integral((steady == 0).view(np.uint8))
        rows = np.append(np.arange(0, self.height, TILE_PX), self.height)
        columns = np.append(np.arange(0, self.width, TILE_PX), self.width)
        counts = np.diff(np.diff(sums[np.ix_(rows, columns)], axis=0), axis=1)
        return np.asarray(counts >= self.min_changed_pixels)

    def covering(self, boxes: Iterable[Box]) -> Tiles:
        tiles = self.none()
        for left, top, right, bottom in boxes:
            up = TILE_PX - 1
            in_tiles = Box(*(edge // TILE_PX for edge in (left, top, right + up, bottom + up)))
            tiles[in_tiles.slices] = True
        return tiles

    def boxes(self, tiles: Tiles) -> tuple[Box, ...]:
        """One box around each group of tiles, in pixels."""
        frame = Box(0, 0, self.width, self.height)
        return tuple(in_pixels(extent(group)).intersection(frame) for group in groups(tiles))

    def copy(self, source: Pixels, target: Pixels, tiles: Tiles) -> None:
        size = (tiles.shape[1] * TILE_PX, tiles.shape[0] * TILE_PX)
        mask = cv2.resize(tiles.view(np.uint8), size, interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(source, mask[: self.height, : self.width], target)


def grown(tiles: Tiles) -> Tiles:
    return cv2.dilate(tiles.view(np.uint8), np.ones((3, 3), np.uint8)).astype(bool)


def groups(tiles: Tiles) -> Iterator[Tiles]:
    """Tiles that lie at most two apart belong together."""
    count, labels = cv2.connectedComponents(grown(tiles).view(np.uint8))
    for label in range(1, count):
        yield (labels == label) & tiles


def extent(tiles: Tiles) -> Box:
    """In tiles."""
    left, top, width, height = cv2.boundingRect(tiles.view(np.uint8))
    return Box(left, top, left + width, top + height)


def in_pixels(box: Box) -> Box:
    return Box(*(edge * TILE_PX for edge in box))


def is_small(tiles: Tiles) -> bool:
    return sum(extent(group).area for group in groups(tiles)) <= SMALL_SHARE * tiles.size
