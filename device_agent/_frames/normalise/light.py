"""Removing veiling glare and uneven light.

Both change slowly across the picture, while an interface changes in steps. The median of the
gradient keeps the first and drops the second; integrating it again gives the light alone. So
a highlighted row, a card or a dimmed label keeps its contrast with what is beside it.
"""

from dataclasses import dataclass
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent._frames.normalise.layout import Size, size_of
from device_agent._frames.normalise.optics import shrunk
from device_agent._profiles.schema import Glare
from device_agent_protos.pictures import Pixels

Field = NDArray[np.float32]
"""Levels on a coarse grid."""
_Level = TypeVar("_Level", np.uint8, np.float32)

_GRID_CELLS = 50_000
_MEDIAN_CELLS = 17
# Slopes are stored as their square roots, to keep the gentle ones exact in eight bits.
_SLOPE_CODE = 32
_MAX_GAIN = 2.5
_LIGHT_INTERFACE = 110
_KEPT_BLACK = 5


@dataclass(frozen=True, eq=False)
class Lighting:
    """What to subtract from each pixel, and then what to multiply it by."""

    veil: Field
    gain: Field

    @classmethod
    def of(cls, coarse: Field, glare: Glare) -> "Lighting":
        # Glare is nearly white, so it shows in the darkest channel; a coloured backdrop does not.
        level = darkest_channel(coarse)
        slow = _slow_part(level)
        flat = level - slow
        darkest, floor, usual, lightest = np.percentile(flat, (0.5, 2, 50, 99.5))
        veil, gain = np.zeros_like(slow), np.ones_like(slow)
        if usual - darkest > lightest - usual and usual > _LIGHT_INTERFACE:
            # On a light interface, what varies is mostly how brightly its white is lit.
            if glare.even_light:
                paper = np.maximum(slow + np.float32(usual), 1)
                gain = np.minimum(np.float32(np.percentile(paper, 90)) / paper, _headroom(coarse))
        elif glare.remove_veil:
            # Never more than is there: a dim label crushed to black would pass for absent.
            there = cv2.blur(cv2.erode(level, np.ones((5, 5), np.uint8)), (5, 5))
            veil = np.clip(np.minimum(slow + np.float32(floor), there) - _KEPT_BLACK, 0, 250)
            # Glare also squeezes what is under it into the levels that are left.
            gain = 255 / (255 - veil)
        return cls(veil, np.clip(gain, 1 / _MAX_GAIN, _MAX_GAIN))

    def apply(self, pixels: Pixels) -> Pixels:
        size = size_of(pixels)
        clear = cv2.subtract(pixels, _spread(self.veil, size))
        return np.asarray(cv2.multiply(clear, _spread(self.gain * 100, size), scale=1 / 100))


def darkest_channel(picture: NDArray[_Level]) -> NDArray[_Level]:
    return np.minimum(np.minimum(picture[:, :, 0], picture[:, :, 1]), picture[:, :, 2])


def coarse_grid(pixels: Pixels) -> Field:
    width, height = size_of(pixels)
    scale = min(1.0, (_GRID_CELLS / (width * height)) ** 0.5)
    # The cosine transform takes only even sizes.
    size = max(2, round(width * scale / 2) * 2), max(2, round(height * scale / 2) * 2)
    return shrunk(pixels, size).astype(np.float32)


def _headroom(coarse: Field) -> Field:
    """The gain beyond which something nearby would clip, and faint text with it."""
    side = (_MEDIAN_CELLS, _MEDIAN_CELLS)
    lightest = cv2.blur(cv2.dilate(coarse.max(axis=2), np.ones(side, np.uint8)), side)
    return np.asarray(255 / np.maximum(lightest, 1), np.float32)


def _spread(field: Field, size: Size) -> Pixels:
    plane = cv2.resize(cv2.convertScaleAbs(field), size, interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.cvtColor(plane, cv2.COLOR_GRAY2BGR))


def _slow_part(coarse: Field) -> Field:
    """Solves Poisson's equation for the picture that has only the median slopes."""
    across, down = (_median_slope(np.diff(coarse, axis=axis)) for axis in (1, 0))
    divergence = np.diff(across, axis=1, prepend=0, append=0)
    divergence += np.diff(down, axis=0, prepend=0, append=0)
    rows, columns = (2 * np.cos(np.pi * np.arange(n) / n) - 2 for n in coarse.shape[:2])
    eigenvalues = rows[:, None] + columns
    eigenvalues[0, 0] = np.inf
    slow = cv2.idct(cv2.dct(divergence.astype(float)) / eigenvalues)
    return np.asarray(slow, np.float32)


def _median_slope(slope: Field) -> Field:
    # Whole levels make a gentle slope mostly zeros, so average along the grid first.
    slope = np.asarray(cv2.blur(slope, (3, 3)))
    coded = np.clip(np.sign(slope) * np.sqrt(np.abs(slope)) * _SLOPE_CODE + 128.5, 0, 255)
    root = (cv2.medianBlur(coded.astype(np.uint8), _MEDIAN_CELLS) - np.float32(128)) / _SLOPE_CODE
    return np.asarray(root * np.abs(root), np.float32)
