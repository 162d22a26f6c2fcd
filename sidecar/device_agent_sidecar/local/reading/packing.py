"""Patches laid side by side on one sheet, so that the detector runs once and on little."""

import math
from collections.abc import Sequence

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# The detector takes sides that are multiples of this.
_GRID_PX = 32
_ENDLESS_PX = 10**6


def pack(patches: Sequence[Pixels]) -> tuple[Pixels, list[Box]]:
    """The sheet, and where each patch lies on it."""
    sizes = [(patch.shape[1], patch.shape[0]) for patch in patches]
    side = math.sqrt(sum(width * height for width, height in sizes))
    width = _on_grid(max(side, *(width for width, _ in sizes)))
    places = _places(sizes, width)
    sheet = np.empty((_on_grid(max(box.bottom for box in places)), width, 3), np.uint8)
    # The largest patch's ground makes the fewest false edges.
    ground = max(patches, key=np.size)[0, 0]
    sheet.reshape(len(sheet), -1)[:] = np.tile(ground, width)
    for patch, place in zip(patches, places, strict=True):
        sheet[place.slices] = patch
    return sheet, places


def _places(sizes: list[tuple[int, int]], sheet_width: int) -> list[Box]:
    """Tallest first, each into the highest gap that takes it; what is left makes two new gaps."""
    gaps = [Box(0, 0, sheet_width, _ENDLESS_PX)]
    places = {}
    for index, (width, height) in sorted(enumerate(sizes), key=lambda item: -item[1][1]):
        fitting = (g for g in gaps if g.right - g.left >= width and g.bottom - g.top >= height)
        gap = min(fitting, key=lambda g: (g.top, g.left))
        place = places[index] = Box(gap.left, gap.top, gap.left + width, gap.top + height)
        gaps.remove(gap)
        gaps += [place._replace(left=place.right, right=gap.right), gap._replace(top=place.bottom)]
    return [places[index] for index in range(len(sizes))]


def _on_grid(length: float) -> int:
    return _GRID_PX * math.ceil(length / _GRID_PX)
