"""Icons as strokes on a grid of 24, so that no font or picture file is needed."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

_Points = list[tuple[float, float]]
_ZOOM = 8


def _path(*numbers: float) -> _Points:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> _Points:
    angles = [math.radians(degrees) for degrees in range(start, end + 1, 5)]
    return [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]


def _spokes(count: int, inner: float, outer: float) -> list[_Points]:
    angles = range(30, 390, 360 // count)
    return [_arc(12, 12, inner, a, a) + _arc(12, 12, outer, a, a) for a in angles]


_GEAR = [
    point
    for tooth in range(0, 360, 60)
    for point in _arc(12, 12, 10, tooth - 10, tooth + 10) + _arc(12, 12, 7, tooth + 20, tooth + 40)
]
_STROKES: dict[str, list[_Points]] = {
    "back": [_path(20, 12, 5, 12), _path(12, 5, 5, 12, 12, 19)],
    "battery": [_path(8, 5, 16, 5, 16, 21, 8, 21, 8, 5), _path(11, 3, 13, 3)]
    + [_path(x, 10, x, 20) for x in (10, 12, 14)],
    "bluetooth": [_path(6, 7, 17, 17, 12, 22, 12, 2, 17, 7, 6, 17)],
    "climate": [*_spokes(6, 0, 10), _arc(12, 12, 4)],
    "download": [_path(12, 3, 12, 15), _path(7, 10, 12, 15, 17, 10), _path(5, 20, 19, 20)],
    "home": [_path(4, 10, 12, 3, 20, 10, 20, 21, 15, 21, 15, 14, 9, 14, 9, 21, 4, 21, 4, 10)],
    "hotspot": [_arc(12, 13, 1), _arc(12, 13, 5, 130, 410), _arc(12, 13, 9, 130, 410)],
    "location": [[(12, 22), *_arc(12, 9, 7, 150, 390), (12, 22)], _arc(12, 9, 1.5)],
    "media": [_path(13, 17, 13, 4, 18, 4, 18, 6, 13, 6), _arc(10, 17, 3), _arc(10, 17, 1)],
    "minus": [_path(5, 12, 19, 12)],
    "navigation": [_path(12, 3, 19, 20, 12, 17, 5, 20, 12, 3)],
    "plus": [_path(5, 12, 19, 12), _path(12, 5, 12, 19)],
    "settings": [[*_GEAR, _GEAR[0]], _arc(12, 12, 2.5)],
    "warning": [_path(12, 3, 22, 20, 2, 20, 12, 3), _path(12, 10, 12, 13), _arc(12, 17, 0.2)],
    "wifi": [_arc(12, 19, 0.8), *(_arc(12, 20, radius, 225, 315) for radius in (6, 10, 14))],
}


@lru_cache(maxsize=128)
def icon_mask(name: str, size: int) -> Image.Image:
    return _stroked(_STROKES[name], size)


@lru_cache(maxsize=64)
def spinner_mask(turn: float, size: int) -> Image.Image:
    start = round(360 * turn)
    return _stroked([_arc(12, 12, 10, start, start + 270)], size)


def _stroked(strokes: list[_Points], size: int) -> Image.Image:
    mask = Image.new("L", (24 * _ZOOM, 24 * _ZOOM))
    pen = ImageDraw.Draw(mask)
    for stroke in strokes:
        points = [(x * _ZOOM, y * _ZOOM) for x, y in stroke]
        pen.line(points, fill=255, width=2 * _ZOOM)
        for point in points:
            pen.circle(point, _ZOOM - 0.5, fill=255)
    return mask.resize((size, size), Image.Resampling.LANCZOS)
