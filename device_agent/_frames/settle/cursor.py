"""Recognises the blink of a text cursor from one change, long before it is learnt as live."""

import cv2
import numpy as np

from device_agent._frames.settle.tiles import Tiles, extent, in_pixels
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_WIDEST_PX, _TALLEST_PX, _LEAST_ASPECT = 6, 96, 4
# A letter may touch the cursor in the other rows.
_LEAST_CLEAR_ROWS = 0.7


def is_cursor(before: Pixels, after: Pixels, changed: Tiles, pixel_threshold: int) -> bool:
    """Whether all that changed is one thin upright bar, which came or went on a plain ground.

    The edge of a progress bar or of a sliding panel is no such bar: its two sides differ.
    """
    area = in_pixels(extent(changed))
    differs = cv2.absdiff(before[area.slices], after[area.slices]).max(axis=2) > pixel_threshold
    left, top, width, height = cv2.boundingRect(differs.view(np.uint8))
    left, top = area.left + left, area.top + top
    if not 0 < width <= _WIDEST_PX or not _LEAST_ASPECT * width <= height <= _TALLEST_PX:
        return False
    if left == 0 or left + width == before.shape[1]:
        return False
    strip = Box(left - 1, top, left + width + 1, top + height).slices
    spreads = (np.ptp(pixels[strip], axis=1).max(axis=1) for pixels in (before, after))
    return any((spread <= pixel_threshold).mean() >= _LEAST_CLEAR_ROWS for spread in spreads)
