"""Text that does not run level: a map's street names, a dial's curved legend, a column."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_LEAST_DEGREES, _STEEP_DEGREES = 8, 60
_LEAST_ASPECT = 2.0
_LEAST_LENGTH_PX = 14
# The depth of an arc, in thicknesses of its core, from which it is followed as a curve.
_LEAST_BEND = 0.7
_INK_LEVELS = 40
# Radians. A flatter row of letters is detected as a line.
_LEAST_TURN = 0.4
_FEWEST_LETTERS = 4


class Slant(NamedTuple):
    x: float
    y: float
    """With `x`, the middle of the text."""
    length: float
    thickness: float
    degrees: float
    """Clockwise from level at the middle."""
    turn: float = 0.0
    """Radians by which the text turns clockwise from one end to the other."""

    def placed(self, scale: float, left: float, top: float) -> "Slant":
        x, y, length, thickness = (value * scale for value in self[:4])
        return Slant(x + left, y + top, length, thickness, self.degrees, self.turn)

    @property
    def box(self) -> Box:
        x, y, width, height = cv2.boundingRect(self._path().reshape(-1, 2))
        return Box(x, y, x + width, y + height)

    def levelled(self, pixels: Pixels) -> Iterator[Pixels]:
        """The text laid straight and level, in each way that it may run."""
        path = self._path()
        level = cv2.remap(
            pixels, path[..., 0], path[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        crop = np.asarray(level, np.uint8)
        yield crop
        if abs(self.degrees) <= 90:
            yield np.ascontiguousarray(crop[::-1, ::-1])
        if _STEEP_DEGREES < abs(self.degrees) <= 90:
            yield _unstacked(np.rot90(crop, -1 if self.degrees > 0 else 1))

    def _path(self) -> NDArray[np.float32]:
        """For each pixel of the levelled text, where it is on the picture."""
        along = np.arange(round(self.length)) - self.length / 2
        across = np.arange(round(self.thickness))[:, None] - self.thickness / 2
        heading = np.exp(1j * (math.radians(self.degrees) + self.turn * along / self.length))
        middle = np.cumsum(heading)
        points = complex(self.x, self.y) + middle - middle[len(middle) // 2] + 1j * heading * across
        return np.stack([points.real, points.imag], axis=-1).astype(np.float32)


def slants_from(cores: NDArray[np.bool_]) -> list[Slant]:
    """The detector's cores that are long and not level, grown back to their ink."""
    found = []
    contours, _ = cv2.findContours(cores.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    for contour in contours:
        straight = _straight(contour)
        if straight.length < _LEAST_LENGTH_PX:
            continue
        core = _arc(contour, straight) or straight
        is_long = core.length >= _LEAST_ASPECT * core.thickness
        if is_long and (core.turn or abs(core.degrees) >= _LEAST_DEGREES):
            grown = 1.5 * (core.thickness + 1)
            longer = 1 + grown / core.length
            sized = core._replace(length=core.length * longer, thickness=core.thickness + grown)
            found.append(sized._replace(turn=core.turn * longer))
    return found


def slant_of(grey: Pixels, mark: Box) -> Slant | None:
    """The slant of one mark's ink, if it is long and not level. It may be a short word."""
    crop = grey[mark.grown(1, 1).slices]
    relief = cv2.absdiff(crop, np.full_like(crop, crop[0, 0]))
    points = cv2.findNonZero(cv2.threshold(relief, 0, 255, cv2.THRESH_OTSU)[1])
    if points is None:
        return None
    ink = _straight(points).placed(1, max(0, mark.left - 1), max(0, mark.top - 1))
    if abs(ink.degrees) < _LEAST_DEGREES or not 0 < 1.5 * ink.thickness < ink.length:
        return None
    return ink._replace(length=ink.length + 0.6 * ink.thickness, thickness=1.5 * ink.thickness)


def arcs_through(letters: list[Box]) -> list[Slant]:
    """Arcs of widely spaced letters, which the detector sees one by one or not at all."""
    arcs = []
    for chain in _chains(letters):
        size = float(np.median([max(box.width, box.height) for box in chain]))
        arc = _fitted(np.array([box.centre for box in chain], np.float32))
        if _LEAST_TURN < abs(arc.turn) < 2 * math.pi and arc.thickness < size / 2 < arc.length / 6:
            longer = 1 + 1.5 * size / arc.length
            sized = arc._replace(length=arc.length * longer, thickness=1.5 * size)
            arcs.append(sized._replace(turn=arc.turn * longer))
    return arcs


def _chains(letters: list[Box]) -> Iterator[list[Box]]:
    """Groups of marks of a like size, each within a word's space of another."""
    centres = np.array([complex(*box.centre) for box in letters])
    sizes = np.array([max(box.width, box.height) for box in letters])
    smaller, larger = np.minimum.outer(sizes, sizes), np.maximum.outer(sizes, sizes)
    near = (np.abs(centres[:, None] - centres) < 2.2 * smaller) & (larger < 2.2 * smaller)
    free = set(range(len(letters)))
    while free:
        chain = [free.pop()]
        for at in chain:
            found = free.intersection(np.flatnonzero(near[at]).tolist())
            chain += found
            free -= found
        if len(chain) >= _FEWEST_LETTERS:
            yield [letters[at] for at in chain]


def _straight(contour: NDArray[np.generic]) -> Slant:
    (x, y), (length, thickness), degrees = cv2.minAreaRect(contour.astype(np.int32))
    if length < thickness:
        length, thickness, degrees = thickness, length, degrees + 90
    return Slant(x, y, length, thickness, math.remainder(degrees, 180))


def _arc(contour: NDArray[np.generic], straight: Slant) -> Slant | None:
    """The arc of a circle that a core follows, if that fits it far better than a line does."""
    points = contour.reshape(-1, 2).astype(np.float32)
    if cv2.contourArea(points) * (1 + _LEAST_BEND) > straight.length * straight.thickness:
        return None
    arc = _fitted(points)
    return arc if arc.thickness * (1 + _LEAST_BEND) <= straight.thickness else None


def _fitted(points: NDArray[np.float32]) -> Slant:
    """The arc of a circle that runs closest to some points, as thick as they stray from it."""
    terms = np.column_stack([2 * points, np.ones(len(points))])
    x, y, _ = np.linalg.lstsq(terms, np.square(points, dtype=float).sum(axis=1), rcond=None)[0]
    spokes = points[:, 0] - x + 1j * (points[:, 1] - y)
    radius, thickness = float(np.abs(spokes).mean()), 2 * float(np.abs(spokes).std()) + 1
    angles = np.angle(spokes / spokes.mean())
    outward = np.exp(1j * (np.angle(spokes.mean()) + (angles.min() + angles.max()) / 2))
    middle, turn = complex(x, y) + radius * outward, float(np.ptp(angles))
    # Text runs clockwise over the top of a dial, and the other way under it.
    way = 1 if outward.imag < 0 else -1
    degrees = math.degrees(np.angle(way * 1j * outward))
    return Slant(middle.real, middle.imag, radius * turn, thickness, degrees, way * turn)


def _unstacked(column: NDArray[np.uint8]) -> Pixels:
    """Upright characters that stand one above another, set side by side."""
    inked = np.ptp(column, axis=1).max(axis=1) > _INK_LEVELS
    runs = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2).tolist()
    height = max((stop - start for start, stop in runs), default=0) + 4
    ground = np.median(column, axis=(0, 1)).astype(np.uint8)
    cells = np.full((max(1, len(runs)), height, column.shape[1], 3), ground)
    for cell, (start, stop) in zip(cells, runs, strict=False):
        cell[height - 2 - (stop - start) : height - 2] = column[start:stop]
    return np.hstack(list(cells))
