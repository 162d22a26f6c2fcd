"""Hides what is in motion. A redaction covers a place, and a sliding page leaves that place."""

from collections.abc import Sequence

import numpy as np

from device_agent._devices.adb.video.differences import boxes_of, differences, joined
from device_agent_protos.pictures import Pixels

# Above a video codec's noise.
_LEVELS = 28
_GREY = 96


def without_moving_parts(pixels: Pixels, at_rest: Sequence[Pixels]) -> Pixels:
    """The most alike of the resting pictures, with grey where this one differs from it.

    No pixel of this one is kept, since faint text is under any threshold and can still be read.
    """
    if not at_rest:
        return np.full_like(pixels, _GREY)
    masks = [(differences(pixels, resting, _LEVELS), resting) for resting in at_rest]
    mask, resting = min(masks, key=lambda pair: np.count_nonzero(pair[0]))
    painted = resting.copy()
    for box in boxes_of(joined(mask), (pixels.shape[1], pixels.shape[0])):
        painted[box.slices] = _GREY
    return painted
