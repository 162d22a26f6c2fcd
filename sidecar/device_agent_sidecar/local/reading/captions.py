"""Small words that run into the icon over them once a frame is shrunk, as in a navigation rail."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_INK_LEVELS = 24
_SMALLEST_PX = 7


def captions_in(pixels: Pixels, blot: Box) -> Iterator[Box]:
    """The bands of a blot that, at full size, stand clear of the rest and look like a word."""
    blot = blot.intersection(Box(0, 0, pixels.shape[1], pixels.shape[0]))
    grey = cv2.cvtColor(pixels[blot.slices], cv2.COLOR_BGR2GRAY)
    ink = np.abs(grey.astype(np.int16) - int(grey[-1, 0])) > _INK_LEVELS
    for top, bottom in _inked_runs(ink):
        if _SMALLEST_PX <= bottom - top <= 0.4 * blot.height:
            letters = _inked_runs(ink[top:bottom].T)
            left, right = letters[0][0], letters[-1][1]
            if len(letters) > 1 and right - left > 1.5 * (bottom - top):
                band = Box(blot.left + left, blot.top + top, blot.left + right, blot.top + bottom)
                yield band.grown(1, 1).intersection(blot)


def _inked_runs(ink: NDArray[np.bool_]) -> list[list[int]]:
    """The start and end of each run of rows that hold ink."""
    edges = np.flatnonzero(np.diff(ink.any(axis=1), prepend=False, append=False))
    return list(edges.reshape(-1, 2).tolist())
