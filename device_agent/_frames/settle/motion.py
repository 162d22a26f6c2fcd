"""What a run of grey crops shows: a fade, a slide, or just something that keeps changing."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

Crop = NDArray[np.float32]

_VISIBLE_LEVELS = 3
_SMALLEST_SIDE = 4


def is_fade(crops: Sequence[Crop]) -> bool:
    """The same pixels keep moving the same way, and do not come back."""
    steps = [after - before for before, after in pairwise(crops)]
    travelled = sum(float(np.abs(step).sum()) for step in steps)
    if float(np.abs(crops[-1] - crops[0]).sum()) < 0.7 * travelled:
        return False
    return float(np.median([_cosine(a, b) for a, b in pairwise(steps)])) > 0.5


def is_slide(crops: Sequence[Crop]) -> bool:
    """Most steps are a shift along one axis, and in one direction."""
    shifts = [shift for pair in pairwise(crops) if (shift := _shift_between(*pair))]
    if 2 * len(shifts) < len(crops) - 1:
        return False
    travelled = float(np.abs(shifts).sum())
    return float(np.abs(np.sum(shifts, axis=0)).max()) > 0.85 * travelled


def changed_height(crops: Sequence[Crop]) -> int:
    """How many rows of pixels took part: few for a progress bar, more for any text."""
    stack = np.stack(crops)
    return int((np.ptp(stack, axis=0) > _VISIBLE_LEVELS).any(axis=1).sum())


def _cosine(a: Crop, b: Crop) -> float:
    return float((a * b).sum()) / (float(np.linalg.norm(a) * np.linalg.norm(b)) or 1.0)


def _shift_between(before: Crop, after: Crop) -> tuple[float, float] | None:
    """The shift that explains most of the difference, if one does."""
    height, width = before.shape
    if min(height, width) < _SMALLEST_SIDE:
        return None
    (x, y), _ = cv2.phaseCorrelate(before - before.mean(), after - after.mean())
    if not 0.2 < max(abs(x), abs(y)) < max(height, width):
        return None
    moved = cv2.warpAffine(
        before, np.array([[1, 0, x], [0, 1, y]]), (width, height), borderValue=(np.nan,)
    )
    shared = ~np.isnan(moved)
    left_over = float(np.abs(after - moved)[shared].sum())
    return (x, y) if left_over < 0.6 * float(np.abs(after - before)[shared].sum()) else None
