"""Finds the letters P, R, N and D in a row, though three of them are too faint to be read."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.scene import Scene

_LETTERS = "PRND"
# Levels from the ground that the faintest letter has.
_FAINTEST = 14
# In heights of a letter: how far the row may reach, and how far a letter may be out of line.
_REACH, _SLACK = 20, 0.2
# How much two steps of the row may differ.
_UNEVEN = 1.35
_LEAST_PX = 8


class GearLetter(NamedTuple):
    letter: str
    box: Box
    # Levels between its ink and the ground.
    contrast: float


def gear_row(scene: Scene, seed: Box) -> list[GearLetter]:
    """Return the four letters of a selector of which a box holds one or more, or else none."""
    band = seed.grown(_REACH * seed.height, seed.height // 3).intersection(scene.frame)
    ink = _ink_in(scene.pixels[band.slices], seed.height)
    marks = _letter_shapes(ink, seed.height)
    for at in range(len(marks) - len(_LETTERS) + 1):
        run = marks[at : at + len(_LETTERS)]
        boxes = [
            Box(b.left + band.left, b.top + band.top, b.right + band.left, b.bottom + band.top)
            for b in run
        ]
        if _is_even(run) and any(map(seed.overlaps, boxes)):
            spelt = scene.text.read(seed).text == _LETTERS and all(map(seed.overlaps, boxes))
            letters = _LETTERS if spelt else _read(scene, ink, run)
            if sorted(letters) == sorted(_LETTERS):
                contrasts = (float(np.percentile(ink[mark.slices], 95)) for mark in run)
                return list(map(GearLetter, letters, boxes, contrasts))
    return []


def _ink_in(band: Pixels, height: int) -> Pixels:
    """Measure each pixel against the ground near it, which may be shaded."""
    ground = cv2.medianBlur(band, min(255, 4 * height + 1))
    return np.asarray(cv2.absdiff(band, ground).max(axis=2))


def _letter_shapes(ink: Pixels, height: int) -> list[Box]:
    # The blur round a bright letter is stronger than a faint one.
    peak = cv2.dilate(ink, np.ones((5, 5), np.uint8))
    stats = cv2.connectedComponentsWithStats(
        ((ink > _FAINTEST) & (ink > peak // 3)).astype(np.uint8)
    )[2]
    shapes = (Box(x, y, x + w, y + h) for x, y, w, h, _ in stats[1:].tolist())
    tall = (box for box in shapes if max(_LEAST_PX, height / 2) <= box.height < len(ink))
    return sorted(box for box in tall if box.height / 3 < box.width < 1.4 * box.height)


def _is_even(run: list[Box]) -> bool:
    steps = [right.centre[0] - left.centre[0] for left, right in pairwise(run)]
    slack = _SLACK * max(box.height for box in run) + 1
    level = np.ptp([box.centre[1] for box in run]) <= slack
    return bool(
        level
        and np.ptp([box.height for box in run]) <= 2 * slack
        and max(steps) < _UNEVEN * min(steps)
    )


def _read(scene: Scene, ink: Pixels, run: list[Box]) -> str:
    """Set the shapes side by side at full contrast, and read them as one word."""
    row = Box.around(run).grown(0, 1).intersection(Box(0, 0, *ink.shape[::-1]))
    cuts = (ink[row.top : row.bottom, max(0, box.left - 1) : box.right + 1] for box in run)
    word = np.hstack([np.pad(cut / cut.max(), ((0, 0), (1, 1))) for cut in cuts])
    margin = row.height
    paper = (255 * (1 - np.pad(word, margin))).astype(np.uint8)
    box = Box(margin, margin, margin + word.shape[1], margin + row.height)
    line = scene.reader.read(cv2.cvtColor(paper, cv2.COLOR_GRAY2BGR), box, carefully=True)
    return line.text.replace(" ", "")
