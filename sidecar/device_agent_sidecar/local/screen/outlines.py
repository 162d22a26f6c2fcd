"""Traces the outlines of what is drawn."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels


class Outline(NamedTuple):
    box: Box
    contour: cv2.typing.MatLike

    @property
    def mask(self) -> Pixels:
        """Ones inside the outline, in an array of its box's size."""
        mask = np.zeros((self.box.height, self.box.width), np.uint8)
        cv2.drawContours(
            mask, [self.contour], 0, 1, cv2.FILLED, offset=(-self.box.left, -self.box.top)
        )
        return mask


def outlines(edges: Pixels, least: int, *, holes: bool = False) -> Iterator[Outline]:
    """Yield what edges above a strength surround: shapes, or else the flat parts inside them."""
    walls = (edges > least).view(np.uint8)
    contours, tree = cv2.findContours(walls, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index in [] if tree is None else np.flatnonzero((tree[0, :, 3] >= 0) == holes).tolist():
        x, y, width, height = cv2.boundingRect(contours[index])
        yield Outline(Box(x, y, x + width, y + height), contours[index])
