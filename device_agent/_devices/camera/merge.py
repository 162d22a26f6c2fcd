"""One picture from a burst: less noise and flicker, and no ghost of what has changed."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.pictures import Pixels

_SHRINK = 4
# In levels of the shrunken picture, where noise is a quarter of a pixel's.
_MOVED = 14
_FLICKER_GAINS = (0.5, 2.0)


def merged(burst: Sequence[Pixels]) -> Pixels:
    """The mean where the frames show the same thing, and the newest frame where they do not."""
    newest = burst[-1]
    earlier = [frame for frame in burst[:-1] if frame.shape == newest.shape]
    if not earlier:
        return newest
    total = newest.astype(np.uint16)
    for frame in earlier:
        total += frame
    mean: Pixels = np.asarray(cv2.convertScaleAbs(total, alpha=1 / (len(earlier) + 1)))
    reference = _shrunk(newest)
    moved = np.any([_moved(_shrunk(frame), reference) for frame in earlier], axis=0)
    if moved.any():
        mask = cv2.dilate(moved.astype(np.uint8), np.ones((5, 5), np.uint8))
        mask = cv2.resize(mask, newest.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(newest, mask, mean)
    return mean


def _shrunk(frame: Pixels) -> NDArray[np.float32]:
    size = max(1, frame.shape[1] // _SHRINK), max(1, frame.shape[0] // _SHRINK)
    return cv2.resize(frame, size, interpolation=cv2.INTER_AREA).astype(np.float32)


def _moved(frame: NDArray[np.float32], reference: NDArray[np.float32]) -> NDArray[np.bool_]:
    # A dimmed backlight and a rolling shutter scale whole rows, which is not a change.
    ratios = (reference[:, :, 1] + 1) / (frame[:, :, 1] + 1)
    row_gains = np.clip(np.median(ratios, axis=1), *_FLICKER_GAINS)
    differs = np.abs(frame * row_gains[:, None, None] - reference) > _MOVED
    return np.asarray(differs[:, :, 0] | differs[:, :, 1] | differs[:, :, 2])
