"""Varies an icon's shape, and paints it flat, in two tones, glossy, glowing or on a plate."""

import random

import cv2
import numpy as np

from .paint import BLACK, WHITE, Box, Canvas, Colour, Theme, around, distance, fitted, hsv, mix

# On a plate of its own size these would be a control, or another icon.
_NEVER_A_BADGE = ("check", "minus", "triangle_down", "triangle_up")


class Finishes:
    def __init__(
        self, canvas: Canvas, theme: Theme, rng: random.Random, noise: np.random.Generator
    ) -> None:
        self.canvas, self.theme, self.rng, self.noise = canvas, theme, rng, noise
        self.middle = canvas.side / 2

    def icon(self, sprite: np.ndarray, label: str, size: float, *, plain: bool) -> Box:
        """Paint an icon, and return its box, or its plate's where that is the icon."""
        rng, theme = self.rng, self.theme
        ink = rng.choice([theme.ink, theme.ink, theme.accent, theme.grey(rng.uniform(0.45, 0.9))])
        ground, plate = theme.ground, None
        if not plain and rng.random() < 0.3:
            whole = rng.random() < 0.55 and size > 20 and label not in _NEVER_A_BADGE
            side = size if whole else size * rng.uniform(1.35, 2.1)
            box = around(self.middle, self.middle, side, side)
            ink, ground = self._plate(box, ink)
            size, plate = (size * rng.uniform(0.42, 0.72), box) if whole else (size, None)
        if sprite.ndim == 3:
            box = self.canvas.sprite(sprite, size)
        else:
            box = self._glyph(sprite, size, ink, ground, plain=plain)
        if not plain and rng.random() < 0.05:
            self._badge(plate or box)
        return plate or box

    def _plate(self, box: Box, ink: Colour) -> tuple[Colour, Colour]:
        """Paint a disc or a tile, and return the ink and the ground of an icon on it."""
        rng, theme, side = self.rng, self.theme, box[2] - box[0]
        corner = side * rng.choice([1, rng.uniform(0.05, 0.35)])
        if rng.random() < 0.2:
            self.canvas.rounded(box, corner, ink, stroke=rng.uniform(1, 2.5))
            return ink, theme.ground
        vivid = hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.6, 1))
        fill = rng.choice([vivid, vivid, theme.accent, theme.ink, theme.grey(0.2), WHITE])
        below = mix(fill, rng.choice([BLACK, vivid]), rng.choice([0, rng.uniform(0, 0.45)]))
        self.canvas.rounded(box, corner, fill, below=below)
        if rng.random() < 0.15:  # the highlight of a glass button
            upper = (box[0] + side * 0.08, box[1] + 1, box[2] - side * 0.08, self.middle)
            self.canvas.rounded(upper, corner, WHITE, alpha=rng.uniform(0.15, 0.4))
        if rng.random() < 0.15:
            self.canvas.rounded(box, corner, theme.grey(rng.random()), stroke=side * 0.05)
        inks = [c for c in (WHITE, theme.accent, theme.ground, BLACK) if distance(c, fill) > 90]
        return rng.choice(inks[:2]), fill

    def _glyph(
        self, mask: np.ndarray, size: float, ink: Colour, ground: Colour, *, plain: bool
    ) -> Box:
        rng, canvas, m = self.rng, self.canvas, self.middle
        other, finish = hsv(rng.random(), rng.uniform(0, 1), rng.uniform(0.4, 1)), rng.random()
        if finish < 0.08:
            canvas.glyph(mask, m + 1, m + 1.5, size, mix(ground, BLACK, 0.6))
        elif finish < 0.12:
            canvas.glyph(mask, m, m, size * 1.05, mix(ground, ink, 0.7))
            canvas.pixels = cv2.GaussianBlur(canvas.pixels, (0, 0), size * 0.07)
        elif finish < 0.2 and not plain and distance(other, ink) > 70:
            canvas.glyph(_filled(mask), m, m, size, other)
        elif finish < 0.24 and distance(ink, BLACK) > 120:
            canvas.glyph(_thickened(mask), m, m, size * 1.1, mix(ground, BLACK, 0.8))
        below = mix(ink, other, rng.random()) if rng.random() < 0.16 else None
        before = canvas.pixels.copy()
        box = canvas.glyph(mask, m, m, size, ink, below=below)
        if rng.random() < 0.15:
            self._shine(before)
        if rng.random() < 0.08:
            self._bevel(mask, size, box)
        if rng.random() < 0.08 and not plain and distance(other, ground) > 90:
            canvas.glyph(_one_part(mask, rng), m, m, size, other)
        return box

    def _shine(self, before: np.ndarray) -> None:
        """Light what was just drawn unevenly, as the chrome of a head unit is lit."""
        field = self.noise.uniform(0.45, 1.15, (5, 5, 1)) * self.noise.uniform(0.85, 1.1, (5, 5, 3))
        field = cv2.resize(field.astype(np.float32), (self.canvas.side, self.canvas.side))
        self.canvas.pixels = before + (self.canvas.pixels - before) * field

    def _bevel(self, mask: np.ndarray, size: float, box: Box) -> None:
        cover = fitted(mask, size) / np.float32(255)
        height = cv2.GaussianBlur(cover, (0, 0), size * 0.05, borderType=cv2.BORDER_CONSTANT)
        slope = cv2.Sobel(height, -1, 0, 1) * size * self.rng.uniform(0.005, 0.02)
        for colour, light in ((WHITE, slope), (BLACK, -slope)):
            self.canvas.stamp(cover * light.clip(0, 0.6), int(box[0]), int(box[1]), colour)

    def _badge(self, box: Box) -> None:
        radius = (box[2] - box[0]) * self.rng.uniform(0.1, 0.24)
        red = hsv(self.rng.gauss(0, 0.03), 0.85, 0.95)
        self.canvas.disc(box[2] - radius * 0.6, box[1] + radius * 0.6, radius, red)


def distorted(mask: np.ndarray, rng: random.Random) -> np.ndarray:
    """Make the strokes heavier or lighter, and the whole wider or narrower."""
    if rng.random() < 0.3:
        padded, kernel = np.pad(mask, 2), np.ones((rng.choice([2, 3, 3, 4]),) * 2, np.uint8)
        changed = rng.choice([cv2.erode, cv2.dilate])(padded, kernel)
        if changed.sum() > 0.4 * mask.sum():
            mask = changed[1:-1, 1:-1]
    if rng.random() < 0.5:
        height, width = mask.shape
        mask = cv2.resize(mask, (max(2, round(width * rng.uniform(0.85, 1.18))), height))
    return mask


def warped(mask: np.ndarray, noise: np.random.Generator) -> np.ndarray:
    """Move a symbol's parts apart or together. Level strokes stay level."""
    axes = []
    for length in mask.shape[:2]:
        knots = np.linspace(0, length - 1, 5)
        moved = knots + np.r_[0, noise.normal(0, 0.035 * length, 3), 0]
        axes.append(np.interp(np.arange(length), knots, moved).astype(np.float32))
    return cv2.remap(mask, *np.meshgrid(axes[1], axes[0]), cv2.INTER_LINEAR)


def outlined(mask: np.ndarray, rng: random.Random) -> np.ndarray:
    """Turn a solid icon into a line drawing. One that is drawn in lines stays as it is."""
    kernel = np.ones((rng.choice([5, 7]),) * 2, np.uint8)
    core = cv2.erode(mask, kernel, borderValue=0)
    return cv2.subtract(mask, core) if core.sum() > 0.55 * mask.sum() else mask


def _filled(mask: np.ndarray) -> np.ndarray:
    outer = cv2.findContours((mask > 128).view(np.uint8), cv2.RETR_EXTERNAL, 1)[0]
    return cv2.drawContours(np.zeros_like(mask), outer, -1, 255, -1)


def _thickened(mask: np.ndarray) -> np.ndarray:
    return cv2.dilate(np.pad(mask, 3), np.ones((7, 7), np.uint8))


def _one_part(mask: np.ndarray, rng: random.Random) -> np.ndarray:
    count, parts = cv2.connectedComponents((mask > 40).view(np.uint8))
    return mask * (parts == rng.randint(1, max(1, count - 1)))
