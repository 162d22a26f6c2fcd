"""Finds the shapes on a screen that may be an icon or a tell-tale."""

import math

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.networks.detector import scaled
from device_agent_sidecar.local.screen.networks.proposals import propose
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

# Bounds the time spent on a map or a photograph.
MOST_SHAPES = 900
# The frame is searched at no more pixels than this.
_SEARCH_PIXELS = 900_000
_SQUARE = 1.2
_THINNEST_BAR = 8


def icon_shapes(scene: Scene, area: Box) -> list[Box]:
    """Return the detected icons of an area, and every other shape there that is not text."""
    detected = [element.box for element in scene.page.of_kind(Kind.ICON)] + _lone_marks(scene)
    shapes = scene.memo("shapes", lambda: _shapes(scene))
    middles = [
        one.box.grown(-round(1.2 * one.box.height), 3) for one in scene.page.of_kind(Kind.TEXT)
    ]
    free = [
        box for box, inside in zip(shapes, _covered(shapes, middles), strict=True) if not inside
    ]
    return [box for box in (*detected, *free) if area.contains(*box.centre)]


def _lone_marks(scene: Scene) -> list[Box]:
    """Return the texts that are as square as an icon. The two bars of "pause" pass for one."""
    texts = (one.box for one in scene.page.of_kind(Kind.TEXT))
    return [box for box in texts if box.width < _SQUARE * box.height]


def _shapes(scene: Scene) -> list[Box]:
    scale = min(1.0, math.sqrt(_SEARCH_PIXELS / scene.frame.area))
    largest = max(64, min(scene.frame.width, scene.frame.height) // 3)
    found = propose(scaled(scene.pixels, scale), min_px=10, max_px=round(largest * scale))
    boxes = [Box(*row) for row in np.rint(found / scale).astype(int).tolist()]
    return boxes + _twin_bars(boxes)


def _twin_bars(boxes: list[Box]) -> list[Box]:
    """The bars of a large "pause" stand too far apart to be proposed as one shape."""
    bars = [box for box in boxes if box.height > 2.4 * box.width and box.width >= _THINNEST_BAR]
    return [
        Box.around([one, other])
        for one in bars
        for other in bars
        if one.right < other.left < one.right + 2 * one.width
        and max(
            abs(one.top - other.top), abs(one.bottom - other.bottom), abs(one.width - other.width)
        )
        <= 2
    ]


def _covered(boxes: list[Box], covers: list[Box]) -> list[bool]:
    """For each box, whether it lies mostly in one of the covers."""
    if not boxes or not covers:
        return [False] * len(boxes)
    first, second = np.array(boxes)[:, None], np.array(covers)[None]
    sides = np.minimum(first[..., 2:], second[..., 2:]) - np.maximum(
        first[..., :2], second[..., :2]
    )
    shared = sides.clip(0).prod(axis=2).max(axis=1)
    return [bool(part > 0.7 * box.area) for part, box in zip(shared, boxes, strict=True)]
