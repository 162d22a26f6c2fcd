"""Cuts apart tabs that stand so close that both detectors take them for one line."""

from itertools import pairwise

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.underlines import underline_of

# In heights of the line: the shortest strip, and the narrowest gap between two tabs.
_SHORTEST, _GAP = 6, 0.3
# The share by which the gaps between tabs differ.
_UNEVEN = 0.3
_INK = 40


def tabs_in(pixels: Pixels, line: Box) -> list[Box]:
    """Return the tabs of a line, or else the line alone.

    The open tab has a bar under it that overhangs it on both sides, as no link's underline does.
    """
    words = _words_in(pixels, line) if line.width > _SHORTEST * line.height > 0 else []
    gaps = [after.left - before.right for before, after in pairwise(words)]
    if len(gaps) < 2 or min(gaps) < (1 - _UNEVEN) * max(gaps) - 1:
        return [line]
    bars = [(word, bar) for word in words if (bar := underline_of(pixels, word))]
    overhung = [
        bar.left < word.left < word.right < bar.right < word.right + max(gaps) for word, bar in bars
    ]
    return words if overhung == [True] else [line]


def _words_in(pixels: Pixels, line: Box) -> list[Box]:
    grey = cv2.cvtColor(pixels[line.slices], cv2.COLOR_BGR2GRAY).astype(np.int16)
    ink = abs(grey - np.median(grey[::2, ::4])) > _INK
    # The rows that letters have all along the line, which leaves out the bar.
    rows = np.flatnonzero((ink[:, 1:] != ink[:, :-1]).sum(axis=1) > _SHORTEST)
    if not len(rows):
        return []
    top, bottom = int(rows[0]), int(rows[-1]) + 1
    inked = np.flatnonzero(ink[top:bottom].any(axis=0))
    words = np.split(inked + line.left, np.flatnonzero(np.diff(inked) > _GAP * line.height) + 1)
    top, bottom = max(0, line.top + top - 1), line.top + bottom + 1
    return [Box(int(word[0]), top, int(word[-1]) + 1, bottom) for word in words]
