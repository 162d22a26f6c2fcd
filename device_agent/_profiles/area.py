"""A rectangle in a profile: four edges, each in device pixels or a percentage of the screen."""

import math
from typing import Annotated, Any, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from device_agent_protos.geometry import Box

MAX_SIDE_PX = 32_768
_SHAPE = 'must be [left, top, right, bottom], each in pixels or a percentage such as "50%"'


class Edge(NamedTuple):
    value: float
    percent: bool

    def pixels(self, extent: int) -> float:
        return self.value * extent / 100 if self.percent else self.value

    def to_toml(self) -> str | int:
        return f"{self.value:g}%" if self.percent else int(self.value)


class Area(NamedTuple):
    left: Edge
    top: Edge
    right: Edge
    bottom: Edge

    def on(self, size: tuple[int, int], *, drawn_for: tuple[int, int] | None = None) -> Box:
        """Its pixels on a screen, rounded outwards. Pixel edges are those of `drawn_for`."""
        base = drawn_for or size
        left, top, right, bottom = (
            round(edge.pixels(base[index % 2]) * size[index % 2] / base[index % 2], 6)
            for index, edge in enumerate(self)
        )
        return Box(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))


def _parse_edge(raw: Any) -> Edge:
    if isinstance(raw, str) and raw.strip().endswith("%"):
        try:
            share = float(raw.strip()[:-1])
        except ValueError:
            raise ValueError(_SHAPE) from None
        if not 0 <= share <= 100:
            raise ValueError("a percentage must be between 0% and 100%")
        return Edge(share, percent=True)
    if type(raw) is not int:
        # 0.5 could mean half a pixel or half the screen.
        raise ValueError(_SHAPE)
    if not 0 <= raw <= MAX_SIDE_PX:
        raise ValueError(f"an edge must be between 0 and {MAX_SIDE_PX} pixels")
    return Edge(raw, percent=False)


def _parse_area(raw: Any) -> Area:
    if not isinstance(raw, list | tuple) or len(raw) != 4:
        raise ValueError(_SHAPE)
    area = Area(*map(_parse_edge, raw))
    for near, far in ((area.left, area.right), (area.top, area.bottom)):
        if far.value == 0 or (near.percent == far.percent and near.value >= far.value):
            raise ValueError("is empty; write [left, top, right, bottom], not a width and height")
    return area


AreaField = Annotated[
    Area,
    PlainValidator(_parse_area),
    PlainSerializer(lambda area: [edge.to_toml() for edge in area]),
]
