"""Proposes and classifies the small shapes in part of a scene, each shape once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.classifier import ClassifiedBox, Classifier
from device_agent_sidecar.local.screen.widgets.proposals import PASSES, crop, propose

# Below this many pixels, at the scale of the search, no shape can be told from another.
_SMALLEST_PX = 8


@dataclass(frozen=True)
class Survey:
    scene: Scene
    classifier: Classifier

    def shapes(
        self,
        area: Box,
        *,
        scale: float,
        min_px: float,
        max_px: float,
        passes: Sequence[tuple[int, int]] = PASSES,
    ) -> list[Box]:
        """Unclassified boxes in an area, searched at `scale`. Sizes are in frame pixels."""
        area = area.intersection(self.scene.frame)
        if min(area.width, area.height) * scale < _SMALLEST_PX:
            return []

        def search() -> list[Box]:
            found = propose(
                shrunk(self.scene.pixels[area.slices], scale),
                min_px=max(_SMALLEST_PX, round(min_px * scale)),
                max_px=round(max_px * scale),
                passes=passes,
            )
            edges = np.rint(found / scale).astype(int) + (area.left, area.top) * 2
            return [Box(*row) for row in edges.tolist()]

        return self.scene.memo(("shapes", area, scale, min_px, max_px, tuple(passes)), search)

    def classify(self, boxes: Iterable[Box]) -> list[ClassifiedBox]:
        known: dict[Box, ClassifiedBox] = self.scene.memo("glyphs", dict)
        wanted = list(dict.fromkeys(boxes))
        if new := [box for box in wanted if box not in known]:
            crops = [crop(self.scene.pixels, box) for box in new]
            known.update(zip(new, self.classifier.classify(new, crops), strict=True))
        return [known[box] for box in wanted]


def shrunk(pixels: Pixels, scale: float) -> Pixels:
    """Resized by halves, then bilinearly: nearly INTER_AREA's result in a fraction of its time."""
    size = (max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))
    while pixels.shape[1] > 2 * size[0] and pixels.shape[0] > 2 * size[1]:
        pixels = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5), np.uint8)
    return pixels if size == pixels.shape[1::-1] else np.asarray(cv2.resize(pixels, size), np.uint8)


def share_inside(box: Box, other: Box) -> float:
    """How much of `box` lies in `other`."""
    return box.intersection(other).area / max(1, box.area)


def longer_side(box: Box) -> int:
    return max(box.width, box.height)
