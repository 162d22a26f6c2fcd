"""Where two small pictures differ by more than a video codec explains."""

import math

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# Levels of one colour. An encoder's colours are further from a still's than from its own.
BETWEEN_FRAMES, FROM_A_STILL = 20, 56
# A digit of the status bar still shows at this size, and the codec's noise is mostly gone.
_LONG_SIDE_PX = 640
_BLUR = (3, 3)
_JOIN = np.ones((5, 5), np.uint8)


def shrunk(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """A still or a video frame, at the size in which they are compared for this display."""
    divisor = max(2, math.ceil(max(size) / _LONG_SIDE_PX))  # Video has colour at half the size.
    small = (size[0] // divisor, size[1] // divisor)
    even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]  # As an encoder rounds down.
    return np.asarray(cv2.resize(even, small, interpolation=cv2.INTER_AREA), np.uint8)


def differences(one: Pixels, other: Pixels, levels: int) -> Pixels:
    """A mask that is not 0 where they differ."""
    # A frame after a scene change is coarse, and nothing refines it while the screen rests.
    blurred = (cv2.blur(pixels, _BLUR) for pixels in (one, other))
    alike = cv2.inRange(cv2.absdiff(*blurred), (0, 0, 0), (levels,) * 3)
    return np.asarray(cv2.bitwise_not(alike), np.uint8)


def joined(mask: Pixels) -> Pixels:
    """The mask with neighbouring patches, such as a word's letters, grown together."""
    return np.asarray(cv2.dilate(mask, _JOIN), np.uint8)


class Differ:
    """Says where each of a recording's pictures changed, in the display's pixels."""

    def __init__(self, first: Pixels, size: tuple[int, int]) -> None:
        self._last, self._size = first, size
        # Each place as it was at its last change, so that a slow fade adds up to one.
        self._anchor = first.copy()

    def boxes(self, pixels: Pixels) -> tuple[tuple[Box, ...], tuple[Box, ...]]:
        """Around all that changed, and around what changed plainly and at once."""
        changed = joined(differences(self._anchor, pixels, BETWEEN_FRAMES))
        plain = joined(differences(self._last, pixels, FROM_A_STILL))
        cv2.copyTo(pixels, changed, self._anchor)
        self._last = pixels
        return boxes_of(changed, self._size), boxes_of(plain, self._size)


def boxes_of(mask: Pixels, size: tuple[int, int]) -> tuple[Box, ...]:
    """A box around each patch of the mask, in the pixels of a display of this size."""
    patches, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    scale = size[0] / mask.shape[1]
    return tuple(
        Box(*(round(edge * scale) for edge in (left, top, left + width, top + height)))
        for left, top, width, height in map(cv2.boundingRect, patches)
    )
