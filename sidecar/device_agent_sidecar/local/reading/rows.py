"""Small type inside what was detected as one thing: a two-line label, the letters in a lamp."""

from itertools import pairwise

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.strip import pieces_of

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


def words_in(grey: Pixels, icon: Box) -> list[Box]:
    """What lies inside an icon's outline and is shaped like a word, lighter or darker than it."""
    icon = icon.intersection(Box(0, 0, grey.shape[1], grey.shape[0]))
    light = cv2.threshold(grey[icon.slices], 0, 1, cv2.THRESH_OTSU)[1] > 0
    inside, words = icon.grown(-2, -2), []
    for mask in (light, ~light):
        letters = [
            piece
            for piece in pieces_of(mask, icon.left, icon.top)
            if piece.intersection(inside) == piece and 4 <= piece.height < 0.6 * icon.height
        ]
        if letters and (word := Box.around(letters)).width > 1.4 * word.height:
            words.append(word.grown(1, 1))
    return words
