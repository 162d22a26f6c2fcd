"""Anti-aliased shapes, masks and colours for one small training tile."""

import colorsys
import random
from dataclasses import dataclass

import cv2
import numpy as np

Colour = np.ndarray  # blue, green, red as float32, 0 to 255
Box = tuple[float, float, float, float]

WHITE = np.full(3, 255, np.float32)
BLACK = np.zeros(3, np.float32)


def hsv(hue: float, saturation: float, value: float) -> Colour:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32) * 255


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return first + (second - first) * np.float32(share)


def distance(first: Colour, second: Colour) -> float:
    return float(np.abs(first - second).max())


@dataclass(frozen=True)
class Theme:
    ground: Colour
    ink: Colour
    accent: Colour
    dark: bool

    def grey(self, share: float) -> Colour:
        """The ink, at this strength, over the ground."""
        return mix(self.ground, self.ink, share)


def random_theme(rng: random.Random) -> Theme:
    kind, hue = rng.random(), rng.random()
    if kind < 0.36:
        ground = hsv(hue, rng.choice([0, 0, rng.uniform(0, 0.1)]), min(1, rng.uniform(0.86, 1.08)))
    elif kind < 0.78:
        ground = hsv(hue, rng.choice([0, rng.uniform(0, 0.8)]), max(0, rng.uniform(-0.06, 0.32)))
    elif kind < 0.85:
        ground = hsv(hue, rng.uniform(0, 0.2), rng.uniform(0.3, 0.85))
    else:
        ground = hsv(hue, rng.uniform(0.4, 1), rng.uniform(0.3, 0.95))
    dark = float(ground @ np.array([0.11, 0.59, 0.3], np.float32)) < 150
    value = rng.uniform(0.8, 1) if dark else rng.uniform(0, 0.3)
    ink = hsv(rng.random(), rng.choice([0, 0, rng.uniform(0, 0.2)]), value)
    accent = hsv(rng.random(), rng.uniform(0.3 if dark else 0.55, 1), rng.uniform(0.5, 1))
    if distance(accent, ground) < 70 or rng.random() < 0.1:
        accent = ink
    return Theme(ground, ink, accent, dark)


class Canvas:
    def __init__(self, side: int, colour: Colour) -> None:
        self.side = side
        self.pixels = cv2.merge([np.full((side, side), c, np.float32) for c in colour])

    def rounded(
        self,
        box: Box,
        radius: float,
        colour: Colour,
        *,
        stroke: float = 0,
        alpha: float = 1,
        blur: float = 1,
        below: Colour | None = None,
    ) -> None:
        """A rounded rectangle, filled or stroked inwards; `below` ends a vertical gradient."""
        left, top, right, bottom = box
        half_x, half_y = (right - left) / 2, (bottom - top) / 2
        radius = min(radius, half_x, half_y)
        x0, y0 = max(0, int(left - blur)), max(0, int(top - blur))
        x1, y1 = min(self.side, int(right + blur) + 1), min(self.side, int(bottom + blur) + 1)
        if x1 <= x0 or y1 <= y0:
            return
        dx = np.abs(np.arange(x0, x1, dtype=np.float32) + (0.5 - left - half_x)) + (radius - half_x)
        dy = np.abs(np.arange(y0, y1, dtype=np.float32) + (0.5 - top - half_y)) + (radius - half_y)
        dy = dy[:, None]
        outside = np.sqrt(np.maximum(dx, 0) ** 2 + np.maximum(dy, 0) ** 2)
        signed = outside + np.minimum(np.maximum(dx, dy), 0) - radius
        if stroke:
            signed = np.abs(signed + stroke / 2) - stroke / 2
        self.stamp((0.5 - signed / blur).clip(0, 1) * alpha, x0, y0, colour, below=below)

    def disc(self, x: float, y: float, radius: float, colour: Colour, **style) -> None:
        self.rounded((x - radius, y - radius, x + radius, y + radius), radius, colour, **style)

    def line(self, points, width: float, colour: Colour, *, filled: bool = False) -> None:
        """A polyline or polygon, drawn at three times the size for sub-pixel widths."""
        points = np.asarray(points, np.float32)
        corner = np.floor(points.min(axis=0) - width - 1)
        size = np.ceil(points.max(axis=0) + width + 1 - corner).astype(int)
        mask = np.zeros((size[1] * 3, size[0] * 3), np.uint8)
        scaled = [((points - corner) * 3).astype(np.int32)]
        if filled:
            cv2.fillPoly(mask, scaled, 255)
        else:
            cv2.polylines(mask, scaled, False, 255, max(2, round(width * 3)))
        mask = cv2.resize(mask, tuple(size), interpolation=cv2.INTER_AREA)
        self.stamp(mask / np.float32(255), int(corner[0]), int(corner[1]), colour)

    def glyph(
        self, mask: np.ndarray, x: float, y: float, size: float, colour: Colour, **style
    ) -> Box:
        """A mask centred on a point, with its longer side scaled to `size`."""
        cover = fitted(mask, size) / np.float32(255)
        height, width = cover.shape
        left, top = round(x - width / 2), round(y - height / 2)
        self.stamp(cover, left, top, colour, **style)
        return left, top, left + width, top + height

    def sprite(self, picture: np.ndarray, size: float) -> Box:
        """A BGRA picture in the middle, with its longer side scaled to `size`."""
        scaled = fitted(picture, size).astype(np.float32)
        height, width = scaled.shape[:2]
        left, top = (self.side - width) // 2, (self.side - height) // 2
        self.stamp(scaled[..., 3] / 255, left, top, np.ascontiguousarray(scaled[..., :3]))
        return left, top, left + width, top + height

    def stamp(
        self,
        cover: np.ndarray,
        left: int,
        top: int,
        colour: np.ndarray,
        below: Colour | None = None,
    ) -> None:
        """Paint a colour, or a picture of the cover's size, through a cover of 0 to 1."""
        height, width = cover.shape
        x0, y0 = max(0, left), max(0, top)
        x1, y1 = min(self.side, left + width), min(self.side, top + height)
        if x1 <= x0 or y1 <= y0:
            return
        if colour.ndim == 1:
            ends = np.stack([colour, colour if below is None else below]).astype(np.float32)
            colour = cv2.resize(ends[:, None], (width, height))
        inside = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
        weight = np.ascontiguousarray(cover[inside], np.float32)
        area = self.pixels[y0:y1, x0:x1]
        area[:] = cv2.blendLinear(colour[inside], area, weight, 1 - weight)


def fitted(picture: np.ndarray, size: float) -> np.ndarray:
    scale = size / max(picture.shape[:2])
    shape = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    return cv2.resize(picture, shape, interpolation=cv2.INTER_AREA)


def around(x: float, y: float, width: float, height: float) -> Box:
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def inset(box: Box, by: float) -> Box:
    return box[0] + by, box[1] + by, box[2] - by, box[3] - by
