"""Finding a display's four corners in a photograph.

A wrong answer would crop away something that a claim is about, so an outline is accepted
only when nothing that could be part of an interface lies outside it.
"""

import math
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent._frames.normalise.layout import size_of
from device_agent._frames.normalise.optics import shrunk
from device_agent_protos.pictures import Pixels

Quad = NDArray[np.float32]
"""Four x, y rows, clockwise from the top left."""

_SEARCH_LONG_SIDE = 960
_MIN_AREA_SHARE = 0.12
_EDGE_THRESHOLDS = (10, 24, 60)
_SIDE_SAMPLES = 48
_SIDE_REACH_PX = 5
_MIN_SIDE_STEP = 1.2
_MIN_SIDE_SUPPORT = 0.7
# A panel fills its bezel; anything much smaller is a card or a dialog.
_PANEL_SHARE_OF_BEZEL = 0.72
_OUTLINE_WIDTH_PX = 5
_MIN_DETAIL = 7
_STRAY_DETAIL_PX = 6


def find_corners(pixels: Pixels) -> Quad | None:
    width, height = size_of(pixels)
    scale = min(1.0, _SEARCH_LONG_SIDE / max(width, height))
    small = shrunk(pixels, (math.ceil(width * scale), math.ceil(height * scale)))
    # The brightest channel, since a pure blue or red icon is nearly black in grey.
    blue, green, red = cv2.split(small)
    grey = np.asarray(cv2.GaussianBlur(cv2.max(cv2.max(blue, green), red), (0, 0), 0.8), np.uint8)
    outlines = [
        quad for rough in _rough_outlines(grey) if (quad := _fitted(grey, rough)) is not None
    ]
    chosen = _innermost_with_everything(outlines, _detail(grey))
    if chosen is None:
        return None
    return np.asarray((chosen + 0.5) * np.divide(size_of(pixels), size_of(grey)), np.float32)


def _rough_outlines(grey: Pixels) -> Iterator[Quad]:
    seen: list[Quad] = []
    for threshold in _EDGE_THRESHOLDS:
        edges = cv2.dilate(cv2.Canny(grey, threshold, 2 * threshold), np.ones((3, 3), np.uint8))
        for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(contour)
            area = cv2.contourArea(hull)
            if area < _MIN_AREA_SHARE * grey.size:
                continue
            quad = _ordered(cv2.approxPolyN(hull.astype(np.float32), 4).reshape(4, 2))
            is_new = all(np.abs(quad - other).max() > 2 for other in seen)
            if is_new and area > 0.93 * cv2.contourArea(quad):
                seen.append(quad)
                yield quad


def _ordered(points: NDArray[np.generic]) -> Quad:
    """Clockwise, starting with the side that points most nearly to the right."""
    quad = points.astype(np.float32)
    offsets = quad - quad.mean(axis=0)
    quad = quad[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
    sides = np.roll(quad, -1, axis=0) - quad
    return np.roll(quad, -int(np.argmax(sides[:, 0] / (np.hypot(*sides.T) + 1e-6))), axis=0)


def _fitted(grey: Pixels, rough: Quad) -> Quad | None:
    """The corners where four straight edges meet; None unless all four are really there."""
    sides = [_fitted_side(grey, rough[index], rough[(index + 1) % 4]) for index in range(4)]
    lines = [side for side in sides if side is not None]
    if len(lines) < 4:
        return None
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    if np.abs(meetings[:, 2]).min() < 0.5:
        return None  # Sides that meet at under 30 degrees are not a display's.
    return np.asarray(meetings[:, :2] / meetings[:, 2:], np.float32)


def _fitted_side(grey: Pixels, start: Quad, end: Quad) -> NDArray[np.float64] | None:
    along = start + np.linspace(0.08, 0.92, _SIDE_SAMPLES)[:, None] * (end - start)
    direction = (end - start) / (np.linalg.norm(end - start) + 1e-6)
    normal = np.array([-direction[1], direction[0]])
    offsets = np.arange(-_SIDE_REACH_PX, _SIDE_REACH_PX + 0.5, 0.5)
    places = (along[:, None] + offsets[:, None] * normal).astype(np.float32)
    levels = cv2.remap(
        grey.astype(np.float32),
        places[..., 0],
        places[..., 1],
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )
    steps = np.abs(levels[:, 2:] - levels[:, :-2])
    points = along + offsets[1:-1][steps.argmax(axis=1), None] * normal
    dx, dy, x, y = cv2.fitLine(points.astype(np.float32), cv2.DIST_L1, 0, 0.01, 0.01).ravel()
    line = np.array([dy, -dx, dx * y - dy * x], np.float64)
    on_line = (np.abs(points @ line[:2] + line[2]) <= 1.2) & (steps.max(axis=1) >= _MIN_SIDE_STEP)
    return line if on_line.mean() >= _MIN_SIDE_SUPPORT else None


def _detail(grey: Pixels) -> Pixels:
    """Marks strokes and corners, however dim, but not noise, shading or a straight edge."""
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
    light, dark = (
        cv2.morphologyEx(grey, op, kernel) for op in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)
    )
    strokes = cv2.max(light, dark)
    threshold = max(_MIN_DETAIL, 3.5 * float(np.median(strokes[::4, ::4])))
    return np.asarray(strokes > threshold, np.uint8)


def _innermost_with_everything(outlines: list[Quad], detail: Pixels) -> Quad | None:
    """Steps in from the largest outline, through bezels, for as long as nothing is lost."""
    outlines = sorted(outlines, key=cv2.contourArea, reverse=True)
    chosen = None
    for index, quad in enumerate(outlines):
        if cv2.contourArea(quad) < _PANEL_SHARE_OF_BEZEL * cv2.contourArea(outlines[0]):
            break
        if not _is_concentric(quad, outlines[0]):
            continue
        outside = detail.copy()
        for frame in outlines[: index + 1]:
            cv2.polylines(outside, [_whole(frame)], True, 0, 2 * _OUTLINE_WIDTH_PX)
        cv2.fillConvexPoly(outside, _whole(quad), 0)
        if cv2.countNonZero(outside) > _STRAY_DETAIL_PX:
            break
        chosen = quad
    return chosen


def _is_concentric(inner: Quad, outer: Quad) -> bool:
    """A bezel goes all the way round; a status bar or a side panel does not."""
    shortest = np.hypot(*(outer - np.roll(outer, 1, axis=0)).T).min()
    gaps = np.hypot(*(inner - outer).T)
    return bool(gaps.max() <= max(3, min(2 * gaps.min(), 0.15 * shortest)))


def _whole(quad: Quad) -> NDArray[np.int32]:
    return np.rint(quad).astype(np.int32)
