"""The parts of a picture that could hold text. Most of a screen is flat, and needs no model."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.marks import Marks, outlines

# Beyond this share of the picture, packing the patches saves nothing.
_BUSY_SHARE = 0.7
# The detector misses type that is much smaller than this, and gains nothing from larger.
_TYPE_PX = 10
# How much taller a mark is than its ink.
_HALO_PX = 2
_LEAST_ZOOM, _MOST_ZOOM = 0.6, 1.7
_MOST_ZOOMED_PIXELS = 250_000


class Patch(NamedTuple):
    box: Box
    zoom: float


def patches_of(marks: Marks, *, native_zoom: float) -> list[Patch]:
    """Separate boxes that hold every mark, each with some ground round it.

    `native_zoom` undoes the shrinking of the frame in which the marks were found.
    """
    boxes = _merged(map(_with_ground, (*marks.plain, *marks.huge)), marks.frame)
    if sum(box.area for box in boxes) > _BUSY_SHARE * marks.frame.area:
        return [Patch(marks.frame, 1.0)]
    return [Patch(box, _zoom(marks, box, max(_MOST_ZOOM, native_zoom))) for box in boxes]


def _zoom(marks: Marks, box: Box, most: float) -> float:
    zoom = min(most, max(_LEAST_ZOOM, _TYPE_PX / (marks.type_size(box) - _HALO_PX)))
    if zoom < 1:
        # A patch of several rows may have a small caption among its large marks.
        return zoom if box.height < 2.2 * marks.type_size(box) else 1.0
    return max(1.0, min(zoom, float(np.sqrt(_MOST_ZOOMED_PIXELS / box.area))))


def _with_ground(mark: Box) -> Box:
    """Wide enough to reach the next word or a minus sign, whatever the size of the type."""
    return mark.grown(3 + min(30, mark.height // 2), 3 + min(8, mark.height // 10))


def _merged(boxes: Iterable[Box], frame: Box) -> list[Box]:
    current = list(boxes)
    while True:
        mask = np.zeros((frame.height, frame.width), np.uint8)
        for box in current:
            mask[box.slices] = 255
        joined = outlines(mask)
        if len(joined) == len(current):
            return joined
        current = joined
