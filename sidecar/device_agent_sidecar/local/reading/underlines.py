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
    x, thickest = box.centre[0], max(3, round(_THICKEST * box.height))
    band = pixels[box.bottom : box.bottom + round(_REACH * box.height) + thickest]
    middle = band[:, max(0, x - box.height // 2) : x + box.height // 2 + 1].astype(np.int16)
    if len(band) <= thickest or not box.area:
        return None
    column = middle[:, middle.shape[1] // 2]
    inked = np.flatnonzero(abs(middle - column[0]).max(axis=(1, 2)) > _CONTRAST)[:thickest]
    for y in (int(y) for y in inked if np.ptp(middle[y], axis=0).max() < _CONTRAST):
        bar = _patch_at(band, x, y)
        around = column[[bar.top - 2, min(bar.bottom + 2, len(column) - 1)]]
        clear = bar.top > 1 and abs(around - column[y]).max(axis=1).min() > _CONTRAST
        if clear and 1 < bar.height <= thickest and _fits(bar, box):
            return bar._replace(top=box.bottom + bar.top, bottom=box.bottom + bar.bottom)
    return None


def _patch_at(band: Pixels, x: int, y: int) -> Box:
    """Return the extent of the patch of one colour at a point."""
    near, flags = (_CONTRAST // 2,) * 3, 4 | cv2.FLOODFILL_FIXED_RANGE
    left, top, width, height = cv2.floodFill(band.copy(), None, (x, y), 0, near, near, flags)[3]
    return Box(left, top, left + width, top + height)


def _fits(bar: Box, box: Box) -> bool:
    centred = abs(bar.centre[0] - box.centre[0]) < max(box.height / 2, bar.width / 10)
    return centred and bar.width > max(_SHORTEST * box.width, 4 * bar.height, box.height)
