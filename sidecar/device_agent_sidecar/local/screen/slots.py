"""Finds the long boxes and the underlines that a text field may be drawn as."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.networks.proposals import edge_strength
from device_agent_sidecar.local.screen.outlines import outlines
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

# Steps in grey levels. The first finds a pale fill on white, the second survives compression.
_EDGES = (4, 14)
# In heights of the screen's usual text.
_LOWEST, _TALLEST, _NARROWEST, _OVER_A_LINE = 1.25, 5.2, 4, 2.5
_LEAST_ASPECT = 2.5
# In pixels.
_SMALLEST_TYPE = 6
# The share of its box that a shape with straight sides and round corners fills.
_BOXY = 0.88
# In grey levels. Dividers are fainter.
FIRM_LINE = 70
_FAINTEST_LINE, _EVEN = 8, 0.75


class Slot(NamedTuple):
    """Room for a line of text."""

    box: Box
    # The contrast of its underline in grey levels, or 0 if it is a closed box.
    underline: int = 0


def slots_of(scene: Scene) -> list[Slot]:
    """Return every such shape. Most are buttons, rows and dividers."""
    return scene.memo("slots", lambda: _slots(scene))


def text_height(scene: Scene) -> int:
    """Return the height of the screen's usual text."""
    heights = [text.box.height for text in scene.page.of_kind(Kind.TEXT)]
    return max(_SMALLEST_TYPE, int(np.median(heights or [min(scene.grey.shape) / 24])))


def _slots(scene: Scene) -> list[Slot]:
    unit, boxes = text_height(scene), list[Box]()
    for box in sorted(_closed_boxes(scene, unit), key=lambda box: box.area):
        if not any(
            share_inside(other, box) > 0.9 and other.area > 0.6 * box.area for other in boxes
        ):
            boxes.append(box)
    rims = [box.grown(unit // 2, unit // 3) for box in boxes]
    return [Slot(box) for box in boxes] + [
        Slot(
            line._replace(top=max(0, line.top - round(_OVER_A_LINE * unit)), bottom=line.top), step
        )
        for line, step in _lines(scene.grey, unit)
        if not any(share_inside(line, rim) > 0.5 for rim in rims)
    ]


def _closed_boxes(scene: Scene, unit: int) -> Iterator[Box]:
    edges = edge_strength(scene.pixels)
    for text in scene.page.of_kind(Kind.TEXT):
        # A label that floats on an outline leaves a gap in it.
        edges[text.box.grown(text.box.height // 2, -text.box.height // 4).slices] = 255
    for box, contour in (one for least in _EDGES for one in outlines(edges, least, holes=True)):
        long = box.width >= max(_NARROWEST * unit, _LEAST_ASPECT * box.height)
        if long and _LOWEST * unit <= box.height <= _TALLEST * unit:
            hull = cv2.contourArea(cv2.convexHull(contour))
            if hull > _BOXY * box.area and cv2.contourArea(contour) > hull / 2:
                yield box


def _lines(grey: Pixels, unit: int) -> Iterator[tuple[Box, int]]:
    """Yield the thin level lines, each with its contrast."""
    across, along = (
        np.ones((max(5, unit // 4) | 1, 1), np.uint8),
        np.ones((1, _NARROWEST * unit | 1)),
    )
    for operation in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
        steps = cv2.morphologyEx(grey, operation, across)
        mask = cv2.morphologyEx((steps >= _FAINTEST_LINE).view(np.uint8), cv2.MORPH_OPEN, along)
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            line = Box(x, y, x + width, y + height)
            weak, usual = np.percentile(steps[line.slices].max(axis=0), (10, 50))
            # A line that fades out is an ornament, and one at the very bottom a gesture handle.
            if unit < y < len(grey) - unit and height <= len(across) and weak > _EVEN * usual:
                yield line, int(usual)
