"""Finds the short bar that marks the open tab."""

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# In heights of the tab's text: how far below it the bar may lie, and how thick it may be.
_REACH, _THICKEST = 2.2, 0.45
# Levels by which the bar differs from what is above and below it.
_CONTRAST = 45
# In widths of the text: the shortest bar.
_SHORTEST = 0.3


def underline_of(pixels: Pixels, box: Box) -> Box | None:
    """Return the thin bar that is centred under a box, with nothing else between them."""
    top, thickest = box.bottom, max(3, round(_THICKEST * box.height))
    band = pixels[top : box.bottom + round(_REACH * box.height) + thickest].astype(np.int16)
    if len(band) <= thickest or not box.area:
        return None
    ground = np.median(band[: max(2, box.height // 3), box.left : box.right], axis=(0, 1))
    ink = (abs(band - ground).max(axis=2) > _CONTRAST).astype(np.uint8)
    column = band[:, box.centre[0]]
    for y in np.flatnonzero(ink[:, box.centre[0]])[:thickest].tolist():
        if (bar := _patch_at(band, box.centre[0], y)).height <= thickest and _fits(bar, box):
            around = column[[bar.top - 2, min(bar.bottom + 2, len(column) - 1)]]
            if bar.top > 1 and abs(around - column[y]).max(axis=1).min() > _CONTRAST:
                return Box(bar.left, top + bar.top, bar.right, top + bar.bottom)
    return None


def _patch_at(band: np.ndarray, x: int, y: int) -> Box:
    """Return the extent of the patch of one colour at a point, if it is solid."""
    near, flags = (_CONTRAST // 2,) * 3, 4 | cv2.FLOODFILL_FIXED_RANGE
    area, _, _, (left, top, width, height) = cv2.floodFill(
        band.astype(np.uint8), None, (x, y), 0, near, near, flags
    )
    solid = 3 * area > 2 * width * height
    return Box(left, top, left + width * solid, top + height)


def _fits(bar: Box, box: Box) -> bool:
    centred = abs(bar.centre[0] - box.centre[0]) < max(box.height / 2, bar.width / 10)
    long = bar.width > max(_SHORTEST * box.width, 4 * bar.height, box.height)
    return centred and long and bar.height > 1
