"""Outlines the plates, cards and panels that things are drawn on, from the pixels alone."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.scene import Scene

_WORKING_PX = 1280
# Levels between neighbouring pixels that neither a gradient nor compression makes.
_EDGE = 6
_SHADOW = 1
_LEAST_SIDE_PX = 12
# The share of its box that an outline fills: a disc has 0.79, and a pill or a card nearly all.
_ROUND = 0.74
# A patch with less of its own ground than this is a frame or a shadow.
_SOLID = 0.2
_WHOLE_PAGE = 0.8


@dataclass(frozen=True)
class Surface:
    """A patch of even or gently shaded ground, with an edge all round it."""

    box: Box
    # In BGR.
    colour: tuple[float, ...]

    def holds(self, box: Box) -> bool:
        """Tell whether a box lies on the surface, or on something that does."""
        return share_inside(box, self.box) > LEANING and self.box.area > box.area


def surfaces_of(scene: Scene) -> list[Surface]:
    """Return every surface but the page's own ground, smallest first."""
    return scene.memo("surfaces", lambda: _outlined(scene, _EDGE))


def faint_surfaces_of(scene: Scene) -> list[Surface]:
    """Return those too that only a soft shadow outlines, as it does a white card on white."""
    return scene.memo("faint surfaces", lambda: _outlined(scene, _SHADOW))


def surfaces_under(scene: Scene, *boxes: Box) -> list[Surface]:
    """Return the surfaces that hold all of some boxes, innermost first."""
    return [one for one in surfaces_of(scene) if all(map(one.holds, boxes))]


def plate_of(scene: Scene, box: Box, others: Iterable[Box]) -> Surface | None:
    """Return the largest surface that holds a box and none of some others."""
    others = list(others)
    own = [one for one in surfaces_under(scene, box) if not any(map(one.holds, others))]
    return own[-1] if own else None


def _outlined(scene: Scene, contrast: int) -> list[Surface]:
    step = -(-max(scene.grey.shape) // _WORKING_PX)
    pixels = np.ascontiguousarray(scene.pixels[::step, ::step])
    slopes = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    even = cv2.inRange(slopes, (0, 0, 0), (contrast,) * 3)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(even, connectivity=4)
    found = []
    for label in np.flatnonzero(stats[1:, 2:4].min(axis=1) >= _LEAST_SIDE_PX) + 1:
        x, y, width, height, area = stats[label].tolist()
        own = labels[y : y + height, x : x + width] == label
        if _SOLID * own.size < area and own.size < _WHOLE_PAGE * labels.size and _is_regular(own):
            colour = cv2.mean(pixels[y : y + height, x : x + width], own.view(np.uint8))[:3]
            box = Box(*(edge * step for edge in (x - 1, y - 1, x + width + 1, y + height + 1)))
            found.append(Surface(box.intersection(scene.frame), tuple(colour)))
    return sorted(found, key=lambda one: one.box.area)


def _is_regular(mask: np.ndarray) -> bool:
    (outline,), _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    whole = (mask.shape[0] - 1) * (mask.shape[1] - 1)
    hull = cv2.contourArea(cv2.convexHull(outline))
    return hull > _ROUND * whole and cv2.contourArea(outline) > _ROUND * hull
