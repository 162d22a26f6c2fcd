"""Hides what is in motion. A redaction covers a place, and a sliding page leaves that place."""

from collections.abc import Sequence

import cv2
import numpy as np

from device_agent._devices.adb.video.differences import boxes_of, differences
from device_agent_protos.pictures import Pixels

# Above a video codec's noise, and below the contrast of any text that can be read.
_LEVELS = 28
_MARGIN = np.ones((13, 13), np.uint8)
_GREY = 96


def without_moving_parts(pixels: Pixels, at_rest: Sequence[Pixels]) -> Pixels:
    """Paint over all that none of these resting pictures, of the same size, shows."""
    moving = np.full(pixels.shape[:2], 255, np.uint8)
    for resting in at_rest:
        moving &= np.asarray(cv2.dilate(differences(pixels, resting, _LEVELS), _MARGIN), np.uint8)
    painted = pixels.copy()
    for box in boxes_of(moving, (pixels.shape[1], pixels.shape[0])):
        painted[box.slices] = _GREY
    return painted
