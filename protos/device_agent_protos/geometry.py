"""Boxes, and the transforms that carry them between frame and device pixels."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from device_agent_protos.v1 import screen_pb2

IDENTITY = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)
# Keeps 99.99999 from growing a box by a pixel.
_ROUNDING_SLACK = 1e-6


def map_point(transform: Sequence[float], x: float, y: float) -> tuple[float, float]:
    """Apply a row-major 3x3 transform; an empty one is the identity."""
    a, b, c, d, e, f, g, h, i = transform or IDENTITY
    depth = g * x + h * y + i
    return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth


class Box(NamedTuple):
    """Right and bottom are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def from_wire(cls, box: screen_pb2.Box) -> "Box":
        return cls(box.left, box.top, box.right, box.bottom)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    def to_wire(self) -> screen_pb2.Box:
        left, top, right, bottom = map(int, self)
        return screen_pb2.Box(left=left, top=top, right=right, bottom=bottom)

    @property
    def width(self) -> int:
        return max(0, self.right - self.left)

    @property
    def height(self) -> int:
        return max(0, self.bottom - self.top)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """Index for a picture array: `pixels[box.slices]`."""
        left, top, right, bottom = (max(0, edge) for edge in self)
        return slice(top, bottom), slice(left, right)

    def intersection(self, other: "Box") -> "Box":
        """The shared part; its area is 0 when there is none."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(left, right), max(top, bottom))

    def overlaps(self, other: "Box") -> bool:
        return self.intersection(other).area > 0

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def grown(self, x: int, y: int) -> "Box":
        return Box(self.left - x, self.top - y, self.right + x, self.bottom + y)

    def mapped(self, transform: Sequence[float]) -> "Box":
        """The smallest box that holds this one after the transform."""
        corners = [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]
        xs, ys = zip(*(map_point(transform, x, y) for x, y in corners), strict=True)
        return Box(
            math.floor(min(xs) + _ROUNDING_SLACK),
            math.floor(min(ys) + _ROUNDING_SLACK),
            math.ceil(max(xs) - _ROUNDING_SLACK),
            math.ceil(max(ys) - _ROUNDING_SLACK),
        )
