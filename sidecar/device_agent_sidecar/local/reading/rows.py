"""Rows of small type that the detector took for one line, such as a tile's two-line label."""

from itertools import pairwise

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_SMALLEST_PX = 6
# Shares of the strongest edge that make ink, and of the busiest row that make a gap between rows.
_INKED, _BETWEEN = 0.25, 0.15


def rows_in(grey: Pixels, block: Box) -> list[Box]:
    """The rows of a block, from the top; none unless it has two or more."""
    edges = np.abs(np.diff(grey[block.slices].astype(np.int16), axis=1))
    if not edges.size:
        return []
    ink = edges > _INKED * edges.max()
    # A descender may cross the gap, so the gap need not be bare.
    busy = ink.sum(axis=1) > _BETWEEN * ink.sum(axis=1).max()
    runs = np.flatnonzero(np.diff(busy, prepend=False, append=False)).reshape(-1, 2).tolist()
    bands = [(top, bottom) for top, bottom in runs if bottom - top >= _SMALLEST_PX - 1]
    if len(bands) < 2:
        return []
    cuts = [0, *((above[1] + below[0]) // 2 for above, below in pairwise(bands)), block.height]
    rows = []
    for (top, bottom), (start, stop) in zip(bands, pairwise(cuts), strict=True):
        xs, spare = np.flatnonzero(ink[top:bottom].any(axis=0)).tolist(), (bottom - top) // 3
        top, bottom = block.top + max(start, top - spare), block.top + min(stop, bottom + spare)
        rows.append(Box(block.left + xs[0], top, block.left + xs[-1] + 2, bottom))
    return rows
