"""Turns a picture and its elements into what the relation network takes."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.networks.detector import Detection, Floats
from device_agent_sidecar.local.screen.terms import Kind

CROP_PX, THUMBNAIL_PX = 24, 48
# Cell edges of the surroundings, outward from the box in text heights: fine near it, coarse afar.
_REACH = np.array([0.12, 0.3, 0.55, 0.85, 1.2, 1.7, 2.4, 3.5], np.float32)
_INSIDE = np.linspace(0, 1, CROP_PX - 2 * len(_REACH) + 1, dtype=np.float32)
_WIDEST_REACH_PX = 32
# Of a long text, the close look takes only this many heights.
_CLOSE_HEIGHTS = 3
_RULE_CONTRAST, _RULE_LENGTH_PX = 5, 31


def features_of(working: Pixels, found: Sequence[Detection]) -> dict[str, NDArray[Any]]:
    """Return the network's inputs for one page with at least one element."""
    size = np.array(working.shape[1::-1] * 2, np.float32)
    boxes = np.array([one.box for one in found], np.float32).clip(0, size)
    boxes[:, :2] = np.minimum(boxes[:, :2], size[:2] - 1)
    boxes[:, 2:] = np.maximum(boxes[:, 2:], boxes[:, :2] + 1)
    close = np.stack(
        [_close_look(working, box, one.kind) for box, one in zip(boxes, found, strict=True)]
    )
    return {
        "close": close,
        "around": _surroundings(working, boxes),
        "colours": _colours(close),
        "boxes": boxes,
        "kinds": np.array([list(Kind).index(one.kind) for one in found]),
        "digits": np.array([one.has_digit > 0.5 for one in found], np.float32),
        "rules": _rules_between(working, boxes),
        "thumbnail": _thumbnail(working),
        "size": size[:2],
    }


def _thumbnail(working: Pixels) -> NDArray[Any]:
    near = cv2.resize(working, (4 * THUMBNAIL_PX,) * 2, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(near, (THUMBNAIL_PX,) * 2, interpolation=cv2.INTER_AREA)


def _close_look(working: Pixels, box: Floats, kind: Kind) -> NDArray[Any]:
    left, top, right, bottom = box
    if kind is Kind.TEXT:
        right = min(right, left + _CLOSE_HEIGHTS * (bottom - top))
    margin = 1.5 + 0.08 * min(bottom - top, _WIDEST_REACH_PX)
    rows = slice(max(0, round(top - margin)), round(bottom + margin))
    columns = slice(max(0, round(left - margin)), round(right + margin))
    return cv2.resize(working[rows, columns], (CROP_PX, CROP_PX), interpolation=cv2.INTER_AREA)


def _surroundings(working: Pixels, boxes: Floats) -> NDArray[np.uint8]:
    """Average each box and what is around it over a grid, so that no thin line is skipped."""
    sums = cv2.integral(working)
    unit = np.clip(boxes[:, 3:] - boxes[:, 1:2], 8, _WIDEST_REACH_PX)

    def cells(axis: int, end: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        low, high = boxes[:, axis, None], boxes[:, axis + 2, None]
        parts = low - unit * _REACH[::-1], low + (high - low) * _INSIDE, high + unit * _REACH
        edges = np.hstack(parts).round().astype(np.intp)
        first = edges[:, :-1].clip(0, end - 1)
        return first, np.maximum(edges[:, 1:].clip(0, end), first + 1)

    left, right = (edge[:, None, :] for edge in cells(0, working.shape[1]))
    top, bottom = (edge[:, :, None] for edge in cells(1, working.shape[0]))
    flat, stride = sums.reshape(-1, 3), sums.shape[1]
    below, above = (
        flat.take(row * stride + right, 0) - flat.take(row * stride + left, 0)
        for row in (bottom, top)
    )
    areas = ((bottom - top) * (right - left)).astype(np.float32)
    return np.asarray((below - above).astype(np.float32) / areas[..., None], np.uint8)


def _colours(close: NDArray[np.uint8]) -> Floats:
    """Return each element's ink and ground. The ink is what differs most from the rim."""
    rim = np.concatenate([close[:, 0], close[:, -1], close[:, :, 0], close[:, :, -1]], 1)
    ground = np.median(rim, 1).astype(np.float32)
    pixels = close.reshape(len(close), -1, 3).astype(np.float32)
    apart = np.abs(pixels - ground[:, None]) @ np.ones(3, np.float32)
    strong = (apart >= 0.8 * apart.max(1, keepdims=True)).astype(np.float32)[:, None]
    ink = (strong @ pixels)[:, 0] / strong.sum(2)
    return np.stack([ink, ground], 1)


def _rules_between(working: Pixels, boxes: Floats) -> NDArray[np.uint8]:
    """Count the long edges met going up or down, and sideways, from one element to another."""
    grey = cv2.cvtColor(working, cv2.COLOR_BGR2GRAY)
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2).astype(np.intp).T
    counts = []
    for plane, along, across in ((grey, y, x), (cv2.transpose(grey), x, y)):
        edges = (cv2.absdiff(plane[2:], plane[:-2]) >= _RULE_CONTRAST) if len(plane) > 2 else plane
        long = cv2.erode(edges.view(np.uint8), np.ones((1, _RULE_LENGTH_PX), np.uint8))
        met = np.cumsum(long[:, across], 0, np.int32)[np.minimum(along, len(long) - 1)].T
        counts.append(np.abs(met - met.diagonal()[:, None]))
    return np.stack(counts, -1).clip(0, 255).astype(np.uint8)
