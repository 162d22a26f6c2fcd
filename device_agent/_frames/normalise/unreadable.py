"""Marking what a camera could not see. Those pixels are reported, never painted in."""

import cv2
import numpy as np

from device_agent._frames.normalise.layout import size_of
from device_agent._frames.normalise.light import Field, darkest_channel
from device_agent._frames.normalise.optics import shrunk
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_CELLS_ON_SHORT_SIDE = 120
_MIN_CELL_PX = 4
# Noise pulls the mean of a clipped patch a little under the clipping level.
_NOISE_ALLOWANCE = 3
# Under this much glare, less than an eighth of the contrast is left.
_WASHED_OUT_VEIL = 220
_HALO_LEVEL = 190
_HALO_CELLS = 3
_MAX_ICON_SHARE = 0.004


def blown_out(pixels: Pixels, veil: Field, blown_level: int) -> Pixels:
    """A coarse mask of the patches that are clipped or washed out, with the halo around them."""
    width, height = size_of(pixels)
    cell = max(_MIN_CELL_PX, min(width, height) / _CELLS_ON_SHORT_SIDE)
    grid = max(1, round(width / cell)), max(1, round(height / cell))
    level = darkest_channel(shrunk(pixels, grid))
    washed = cv2.resize(veil, grid) >= _WASHED_OUT_VEIL
    clipped = ((level >= blown_level - _NOISE_ALLOWANCE) | washed).astype(np.uint8)
    # The strokes of white text clip too, but are too thin to hide anything.
    patches = np.asarray(cv2.morphologyEx(clipped, cv2.MORPH_OPEN, _square(3)), np.uint8)
    if not patches.any():
        return patches
    patches = _without_lit_icons(patches, level)
    halo = np.logical_and(cv2.dilate(patches, _square(2 * _HALO_CELLS + 1)), level >= _HALO_LEVEL)
    return np.asarray(halo | patches, np.uint8)


def boxes_of(mask: Pixels, width: int, height: int) -> list[Box]:
    """Boxes that cover a coarse mask exactly, in the pixels of a picture of this size."""
    rows, columns = mask.shape
    growing: dict[tuple[int, int], int] = {}
    cells = []
    for y, row in enumerate([*(mask > 0), np.zeros(columns, bool)]):
        turns = np.flatnonzero(np.diff(row, prepend=False, append=False)).tolist()
        runs = set(zip(turns[::2], turns[1::2], strict=True))
        cells += [Box(run[0], top, run[1], y) for run, top in growing.items() if run not in runs]
        growing = {run: growing.get(run, y) for run in sorted(runs)}
    return [cell.mapped((width / columns, 0, 0, 0, height / rows, 0, 0, 0, 1)) for cell in cells]


def _without_lit_icons(patches: Pixels, level: Pixels) -> Pixels:
    """A small white shape with dark right beside it is drawn; a reflection fades out."""
    count, labels = cv2.connectedComponents(patches)
    near, far = (cv2.dilate(labels.astype(np.float32), _square(side)) for side in (3, 5))
    ring = np.where(near == 0, far, 0).astype(np.intp).ravel()
    dark = np.bincount(ring, (level < _HALO_LEVEL).ravel(), count)
    is_sharp = dark > 0.5 * np.bincount(ring, minlength=count)
    is_small = np.bincount(labels.ravel()) < _MAX_ICON_SHARE * level.size
    return np.asarray(patches & ~(is_sharp & is_small)[labels.astype(np.intp)], np.uint8)


def _square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)
