"""The colour of a label's ink and of the ground behind it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.scene import Scene

# Enough pixels for a steady median; larger areas are sampled.
_SAMPLES = 1500


class Lab(NamedTuple):
    """CIELAB: lightness from 0 to 100, and distances that follow what the eye sees."""

    lightness: float
    a: float
    b: float

    @classmethod
    def of(cls, pixels: Pixels) -> "Lab":
        """The median colour of some BGR pixels."""
        flat = pixels.reshape(-1, 3)
        sample = np.sort(flat[:: len(flat) // _SAMPLES | 1], axis=0)
        bgr = sample[len(sample) // 2].astype(np.float32) / 255
        return cls(*cv2.cvtColor(bgr[None, None], cv2.COLOR_BGR2Lab)[0, 0].tolist())

    @property
    def chroma(self) -> float:
        return math.hypot(self.a, self.b)

    @property
    def luminance(self) -> float:
        if self.lightness <= 8:
            return self.lightness / 903.3
        return ((self.lightness + 16) / 116) ** 3

    def distance(self, other: "Lab") -> float:
        return math.dist(self, other)

    def tint(self, other: "Lab") -> float:
        """The distance in hue and saturation alone."""
        return math.dist(self[1:], other[1:])


@dataclass(frozen=True)
class Ink:
    """A line of text, or an icon."""

    # Hugs the marks.
    box: Box
    colour: Lab
    ground: Lab

    @property
    def contrast(self) -> float:
        """WCAG's contrast ratio, from 1 to 21."""
        darker, lighter = sorted((self.colour.luminance, self.ground.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    @property
    def strength(self) -> float:
        """The step in lightness from the ground."""
        return abs(self.colour.lightness - self.ground.lightness)


def ink_in(scene: Scene, box: Box) -> Ink:
    """What is drawn in a box that holds one label, tightly or loosely."""
    return scene.memo(("ink", box), lambda: _measure(scene, box))


def _measure(scene: Scene, box: Box) -> Ink:
    box = box.grown(2, 2).intersection(scene.frame)
    pixels = scene.pixels[box.slices]
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ground = np.sort(rim, axis=0)[len(rim) // 2]
    away = cv2.transform(cv2.absdiff(pixels, np.full_like(pixels, ground)), np.full((1, 3), 1 / 3))
    level, marks = cv2.threshold(away, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    # A row inked from end to end is an underline or a border.
    if box.width > 2 * box.height:
        marks[marks.mean(axis=1) > 0.93] = 0
    _clear_intruders(np.asarray(marks, np.uint8))
    left, top, width, height = cv2.boundingRect(marks)
    if not width:
        return Ink(box, Lab.of(rim), Lab.of(rim))
    # Only the cores of the strokes have the true colour; their edges blend with the ground.
    strengths = np.sort(away[marks > 0])
    core = (marks > 0) & (away >= max(level, strengths[len(strengths) * 3 // 4]))
    tight = Box(box.left + left, box.top + top, box.left + left + width, box.top + top + height)
    return Ink(tight, Lab.of(pixels[core]), Lab.of(rim))


def _clear_intruders(marks: NDArray[np.uint8]) -> None:
    """Remove the edge of whatever lies just above or below, cut off by the box."""
    for rows in (marks, marks[::-1]):
        blank = np.flatnonzero(~rows.any(axis=1))
        if len(blank) and 0 < blank[0] < 0.3 * len(rows) and rows[blank[0] :].any():
            rows[: blank[0]] = 0
