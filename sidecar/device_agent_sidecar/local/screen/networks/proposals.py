"""Boxes that may hold a control or an icon, and the crops that the classifier sees.

Training imports this module, so the model learns from the very boxes that it is later given.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

CROP_PX = 40
CONTEXT = 1.45
"""A crop's side over its box's longer side. Neighbours tell a letter O from a radio button."""

# (edge strength, gap bridged in pixels). The faint pass finds a pale track on white, the strong
# one a glyph on a busy picture, and the bridged ones join the arcs of Wi-Fi or the bars of a menu.
PASSES = ((9, 0), (36, 0), (90, 0), (36, 3), (36, 7))
_SAME_BOX_IOU = 0.8
_MAX_ASPECT = 5.5

Boxes = NDArray[np.int32]
"""One row per box: left, top, right, bottom; right and bottom are exclusive."""


def edge_strength(picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The largest step of any colour channel within each pixel's 3 by 3 neighbourhood."""
    blue, green, red = cv2.split(
        cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    )
    return np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8)


def propose(
    picture: NDArray[np.uint8],
    *,
    min_px: int,
    max_px: int,
    passes: Sequence[tuple[int, int]] = PASSES,
) -> Boxes:
    """Boxes of connected edges whose longer side lies in the given range, without near repeats."""
    edges = edge_strength(picture)
    boxes = np.concatenate([_components(edges, strength, gap) for strength, gap in passes])
    sides = boxes[:, 2:] - boxes[:, :2]
    longer, shorter = sides.max(axis=1), sides.min(axis=1)
    boxes = boxes[(longer >= min_px) & (longer <= max_px) & (longer <= _MAX_ASPECT * shorter)]
    if len(boxes) == 0:
        return np.empty((0, 4), np.int32)
    rectangles = np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]])
    earlier_first = np.linspace(1.0, 0.5, len(boxes))
    kept = cv2.dnn.NMSBoxes(rectangles.tolist(), earlier_first.tolist(), 0.0, _SAME_BOX_IOU)
    return np.asarray(boxes[np.asarray(kept).ravel()], np.int32)


def crop(picture: NDArray[np.uint8], box: Sequence[float]) -> NDArray[np.uint8]:
    """The square around a box, at the classifier's size. The picture's edge is repeated."""
    left, top, right, bottom = (float(edge) for edge in box)
    side = max(4, round(max(right - left, bottom - top) * CONTEXT))
    centre = ((left + right - 1) / 2, (top + bottom - 1) / 2)
    square = cv2.getRectSubPix(picture, (side, side), centre)
    # INTER_AREA is several times slower, and only needed where bilinear would skip pixels.
    how = cv2.INTER_AREA if side > 2 * CROP_PX else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(square, (CROP_PX, CROP_PX), interpolation=how), np.uint8)


def _components(edges: NDArray[np.uint8], strength: int, gap: int) -> Boxes:
    mask = cv2.threshold(edges, strength, 1, cv2.THRESH_BINARY)[1]
    if gap:
        mask = cv2.dilate(mask, np.ones((gap, gap), np.uint8))
    # Tracing borders is several times faster than labelling on these mostly empty masks.
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [] if tree is None else np.flatnonzero(tree[0, :, 3] < 0).tolist()
    boxes = np.array([cv2.boundingRect(contours[i]) for i in outer], np.int32).reshape(-1, 4)
    boxes[:, 2:] += boxes[:, :2]
    grown = 1 + gap // 2
    return boxes + np.array([grown, grown, -grown, -grown], np.int32)
