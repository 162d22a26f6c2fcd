"""Brings a capture into the coordinates that hierarchies and taps use."""

import numpy as np

from device_agent._devices.adb.dumpsys import DisplayInfo
from device_agent_protos.limits import MAX_PICTURE_PIXELS
from device_agent_protos.pictures import Pixels

_ANDROID_7 = 24


def to_logical(pixels: Pixels, display: DisplayInfo, *, sdk: int) -> Pixels:
    """Unchanged on most devices, and whenever the dump does not explain the difference."""
    if _is_unrotated(pixels, display, sdk):
        pixels = np.ascontiguousarray(np.rot90(pixels, display.rotation))
    size = size_of(pixels)
    if size != display.size and sorted(size) == sorted(display.panel_size) != sorted(display.size):
        return _undo_override(pixels, display.size)
    return pixels


def hides_rotation(sdk: int) -> bool:
    """Whether a capture keeps the panel's orientation, so that its size shows no turn."""
    return 0 < sdk < _ANDROID_7


def size_of(pixels: Pixels) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def _is_unrotated(pixels: Pixels, display: DisplayInfo, sdk: int) -> bool:
    """Old builds, and some secondary panels, capture in the panel's own orientation."""
    if display.rotation == 2:
        return hides_rotation(sdk)
    width, height = size_of(pixels)
    return display.rotation > 0 and (width - height) * (display.size[0] - display.size[1]) < 0


def _undo_override(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """Under `wm size`, Android draws at that size and then letterboxes it onto the panel."""
    import cv2

    if 0 in size or size[0] * size[1] > MAX_PICTURE_PIXELS:
        return pixels
    width, height = size_of(pixels)
    scale = min(width / size[0], height / size[1])
    left, top = int(width - size[0] * scale) // 2, int(height - size[1] * scale) // 2
    drawn = pixels[top : height - top, left : width - left]
    return np.asarray(cv2.resize(drawn, size, interpolation=cv2.INTER_AREA), np.uint8)
