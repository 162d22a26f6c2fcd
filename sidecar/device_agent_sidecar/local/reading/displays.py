"""Finds segment displays on a frame. The detector takes most of them for drawings."""

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.marks import outlines
from device_agent_sidecar.local.reading.segments import Segments, read_segments
from device_agent_sidecar.local.reading.strip import Strip, gap

# Levels of the brightest channel, one of which parts lit bars from their ground and their glow.
_LEVELS = (70, 130, 200)
_SHORTEST_BAR_PX = 7
_MOST_BARS, _MOST_PLACES = 300, 24


def displays_in(pixels: Pixels, lines: list[Box]) -> list[Segments]:
    """Each run of segment digits, read or not. `lines` are further places to try."""
    found: list[Segments] = []
    for place in [*_paired_bars(pixels), *lines]:
        if any(known.text and known.box.contains(*place.centre) for known in found):
            continue
        segments = read_segments(Strip(pixels, place))
        if segments and segments.box.area and segments.box != place:
            segments = read_segments(Strip(pixels, segments.box)) or segments
        if segments and segments.plain:
            found.append(segments)
    read = [segments.box for segments in found if segments.text]
    return [s for s in found if s.text or not any(s.box.overlaps(box) for box in read)]


def _paired_bars(pixels: Pixels) -> list[Box]:
    """Round an upright bar and a like one below it, which every digit has. The tallest first."""
    blue, green, red = cv2.split(pixels)
    brightest = cv2.max(cv2.max(blue, green), red)
    pairs: set[Box] = set()
    for level in _LEVELS:
        for side in (cv2.THRESH_BINARY, cv2.THRESH_BINARY_INV):
            mask = np.asarray(cv2.threshold(brightest, level, 255, side)[1], np.uint8)
            bars = [box for box in outlines(mask) if _is_a_bar(mask, box)][:_MOST_BARS]
            pairs.update(_digit(one, other) for one in bars for other in bars if _pair(one, other))
    return sorted(pairs, key=lambda box: (-box.height, box))[:_MOST_PLACES]


def _is_a_bar(mask: Pixels, box: Box) -> bool:
    slender = box.height >= max(_SHORTEST_BAR_PX, 1.8 * box.width)
    return slender and cv2.countNonZero(mask[box.slices]) > 0.45 * box.area


def _pair(upper: Box, lower: Box) -> bool:
    length = upper.height
    stacked = -0.1 * length <= lower.top - upper.bottom < 0.45 * length
    return stacked and 0.75 < lower.height / length < 1.33 and gap(upper, lower) < 1.2 * length


def _digit(upper: Box, lower: Box) -> Box:
    """With room for the level bars."""
    return Box.around([upper, lower]).grown(upper.height // 2, upper.width)
