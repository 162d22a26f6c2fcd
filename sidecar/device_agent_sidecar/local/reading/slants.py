"""Text that does not run level, such as a map's street names."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_LEAST_DEGREES = 8
_LEAST_ASPECT = 2.0
_LEAST_LENGTH_PX = 14


class Slant(NamedTuple):
    x: float
    y: float
    length: float
    thickness: float
    degrees: float
    """Clockwise from level, between -90 and 90."""

    def placed(self, scale: float, left: float, top: float) -> "Slant":
        x, y, length, thickness = (value * scale for value in self[:4])
        return Slant(x + left, y + top, length, thickness, self.degrees)

    @property
    def box(self) -> Box:
        corners = cv2.boxPoints(((self.x, self.y), (self.length, self.thickness), self.degrees))
        x, y, width, height = cv2.boundingRect(corners)
        return Box(x, y, x + width, y + height)

    def levelled(self, pixels: Pixels) -> Iterator[Pixels]:
        """The text turned level; a steep one may run either way."""
        size = round(self.length), round(self.thickness)
        turn = cv2.getRotationMatrix2D((self.x, self.y), self.degrees, 1)
        turn[:, 2] += np.array([size[0] / 2 - self.x, size[1] / 2 - self.y])
        level = cv2.warpAffine(pixels, turn, size, borderMode=cv2.BORDER_REPLICATE)
        crop = np.asarray(level, np.uint8)
        yield crop
        if abs(self.degrees) > 60:
            yield np.ascontiguousarray(crop[::-1, ::-1])


def slants_from(cores: NDArray[np.bool_]) -> list[Slant]:
    """The detector's cores that are long and not level, grown back to their ink."""
    found = []
    contours, _ = cv2.findContours(cores.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for (x, y), (length, thickness), degrees in map(cv2.minAreaRect, contours):
        if length < thickness:
            length, thickness, degrees = thickness, length, degrees + 90
        degrees = math.remainder(degrees, 180)
        is_long = length >= max(_LEAST_LENGTH_PX, _LEAST_ASPECT * thickness)
        if is_long and abs(degrees) >= _LEAST_DEGREES:
            grown = 1.5 * (thickness + 1)
            found.append(Slant(x, y, length + grown, thickness + grown, degrees))
    return found
