"""Telling a photograph of a display from a screenshot, by its pixels alone.

A wallpaper or a map can look like a photograph, but what is drawn over it cannot: that lies
exactly on the pixel grid. So any sign of drawing settles it, and doubt means a screenshot.
"""

import numpy as np

from device_agent._frames.normalise.alignment import Edges, Mask, best_fan
from device_agent._frames.normalise.layout import size_of
from device_agent_protos.pictures import Pixels

_MIN_SIDE_PX = 96
_SAMPLED_LINES = 120
_RULE_PX = 8
_MIN_RULED = 40
_RULED_SHARE = 0.2
_INK_STEP = 80
_MIN_INK_EDGES = 40
# No lens takes a pixel this far from its neighbour, unless the picture was shrunk afterwards.
_SHARP_STEP = 145
_FLAT_SHARE = 0.25
_GRAIN = 3
_ASKEW_GAIN = 2.0


def is_photograph(pixels: Pixels) -> bool:
    green = pixels[:, :, 1]
    if min(green.shape) < _MIN_SIDE_PX or _is_ruled(green):
        return False
    ink = _beside_pure_ink(green)
    if np.count_nonzero(ink) >= 2 * _MIN_INK_EDGES:
        return _is_askew(Edges.strongest(green, 800, within=ink), pixels)
    if _is_grainy(green):
        return True
    if _has_flat_colour(pixels) or _steepest_step(green) >= _SHARP_STEP:
        return _is_askew(Edges.strongest(green, 1200), pixels)
    return True


def _is_ruled(grey: Pixels) -> bool:
    """Whether long edges repeat exactly from pixel to pixel. Nearly all screenshots stop here."""
    exact = long = 0
    for lines in (grey, grey.T):
        stride, last = max(1, lines.shape[1] // _SAMPLED_LINES), lines.shape[1] - 2 * _RULE_PX
        first, second, third = (
            np.diff(lines[:, start : start + last : stride].astype(np.int16), axis=0)
            for start in (0, _RULE_PX, 2 * _RULE_PX)
        )
        strong = np.abs(first) >= 20
        first, further = first[strong], np.stack([second[strong], third[strong]])
        long += int((further * np.sign(first) >= 10).all(axis=0).sum())
        exact += int((np.abs(further - first) <= 1).all(axis=0).sum())
        if exact >= max(_MIN_RULED, _RULED_SHARE * long):
            return True
    return False


def _beside_pure_ink(grey: Pixels) -> Mask:
    """Both sides of each hard edge of full white or full black."""
    upper, lower = grey[:-1], grey[1:]
    lighter, darker = np.maximum(upper, lower), np.minimum(upper, lower)
    hard = (lighter - darker >= _INK_STEP) & ((lighter >= 254) | (darker <= 1))
    beside = np.zeros(grey.shape, bool)
    beside[1:] = hard
    beside[:-1] |= hard
    return beside


def _is_grainy(grey: Pixels) -> bool:
    """Whether even the smoothest parts have a sensor's noise."""
    rows = grey[:: max(1, len(grey) // _SAMPLED_LINES), : grey.shape[1] // 32 * 32]
    runs = rows.reshape(-1, 32).astype(np.int16)
    roughness = np.abs(np.diff(runs, n=2)).mean(axis=1)
    return bool(np.percentile(roughness, 15) >= _GRAIN)


def _has_flat_colour(pixels: Pixels) -> bool:
    sample = pixels[:: max(1, pixels.shape[0] // 100), :: max(1, pixels.shape[1] // 100)]
    colours = sample.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1])
    return bool(np.unique(colours, return_counts=True)[1].max() >= _FLAT_SHARE * colours.size)


def _steepest_step(grey: Pixels) -> int:
    """The twentieth steepest, so that a hot pixel does not count."""
    columns = grey[:, :: max(1, grey.shape[1] // 320)].astype(np.int16)
    return int(np.partition(np.abs(np.diff(columns, axis=0)).ravel(), -20)[-20])


def _is_askew(edges: Edges, pixels: Pixels) -> bool:
    return best_fan(edges, size_of(pixels)).gain >= _ASKEW_GAIN
