"""Outlines a card by its two sides, where its ground is a picture or shows the wallpaper."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.surfaces import Surface
from device_agent_sidecar.local.screen.terms import SMALL_KINDS

_WORKING_PX = 1280
# Levels across an edge that compression does not make.
_EDGE = 5
# In heights of the usual text: the shortest side, the widest gap in one, and a corner's radius.
_SHORTEST, _GAP, _CORNER = 3, 0.25, 1.5
# The share of the space between two sides that a line takes if it parts two cards.
_ACROSS = 0.95
# In its own heights: a wider space may lie between the rims of two dials.
_FLATTEST = 4.5


def walled_cards(scene: Scene) -> list[Surface]:
    """Return each space between two upright edges that begin and end together, smallest first."""
    return scene.memo("walled cards", lambda: sorted(_cards(scene), key=lambda it: it.box.area))


def _cards(scene: Scene) -> Iterator[Surface]:
    step = -(-max(scene.grey.shape) // _WORKING_PX)
    pixels, unit = np.ascontiguousarray(scene.pixels[::step, ::step]), text_height(scene) / step
    across, down = (
        np.maximum.reduce(cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones(shape))))
        for shape in ((1, 3), (3, 1))
    )
    walls = sorted(_upright_lines((across > _EDGE) & (across // 2 > down), unit))
    drawn = [Box(*(edge // step for edge in it.box)) for it in scene.page.of_kind(*SMALL_KINDS)]
    walls = [
        it for it in walls if all(share_inside(it, box.grown(3, 3)) < UNCLEAR for box in drawn)
    ]
    for at, left in enumerate(walls):
        right = next((it for it in walls[at + 1 :] if _are_level(left, it, unit)), left)
        if right.left - left.right > _SHORTEST * unit:
            space = Box.around([left, right])._replace(left=left.right, right=right.left)
            parts = _parted(space, down > _EDGE, unit)
            for part in (it for it in parts if it.width < _FLATTEST * it.height):
                box = Box(*(edge * step for edge in part.grown(1, round(unit / 2))))
                yield Surface(box.intersection(scene.frame), cv2.mean(pixels[part.slices])[:3])


def _upright_lines(edges: np.ndarray, unit: float) -> list[Box]:
    mask: np.ndarray = edges.view(np.uint8)
    steps = ((cv2.MORPH_OPEN, _GAP), (cv2.MORPH_CLOSE, _GAP), (cv2.MORPH_OPEN, _SHORTEST))
    for operation, heights in steps:
        mask = cv2.morphologyEx(mask, operation, np.ones((int(heights * unit) | 1, 1)))
    stats = cv2.connectedComponentsWithStats(mask)[2][1:, :4]
    return [Box(x, y, x + width, y + height) for x, y, width, height in stats.tolist()]


def _are_level(one: Box, other: Box, unit: float) -> bool:
    return max(abs(one.top - other.top), abs(one.bottom - other.bottom)) < _CORNER * unit


def _parted(space: Box, level_edges: np.ndarray, unit: float) -> list[Box]:
    """Cut a space into tiles at its hairlines.

    Tiles that only a hairline parts have their sides in common.
    """
    lines = np.flatnonzero(level_edges[space.slices].mean(axis=1) > _ACROSS) + space.top
    cuts = pairwise([space.top, *lines.tolist(), space.bottom])
    return [space._replace(top=a, bottom=b) for a, b in cuts if b - a > _CORNER * unit]
