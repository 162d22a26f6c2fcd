"""Composes tiles (one subject among clutter), degrades them, and cuts labelled crops.

Crops come from the product's own proposer, so a box that caught only part of the subject, or a
neighbour as well, is taught as "other".
"""

import math
import random
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

import cv2
import numpy as np

from device_agent_sidecar.local.screen.networks.proposals import crop, propose

from .controls import Controls
from .finishes import Finishes, distorted, outlined, warped
from .icon_names import PATTERNS
from .lettering import Lettering
from .own_icons import OWN_ICONS, weakened
from .paint import (
    Box,
    Canvas,
    Theme,
    around,
    mix,
    random_theme,
)
from .sprites import Sprites

CONTROLS = ["switch_on", "switch_off", "checkbox_on", "checkbox_off", "radio_on", "radio_off"]
CLASSES = ["other", "text", "letter", "digit", "triangle_left", "crossed_out", *PATTERNS]
_COMMON = (
    "arrow_left chevron_left chevron_right search settings home wifi bluetooth play pause menu "
    "more close add microphone warning phone battery signal lock person music car"
)
_WEIGHTS = {
    **dict.fromkeys(_COMMON.split(), 2.4),
    **dict.fromkeys(CONTROLS, 7.0),
    "switch_on": 12.0,
    "switch_off": 12.0,
    "spinner": 4.5,
    "letter": 5.0,
    "digit": 2.5,
    "other": 75.0,
    "text": 13.0,
}
# A class with fewer sprites than this comes up less often, unless it is drawn here too.
_MANY_SPRITES = 100
_SAME_IOU, _OTHER_IOU = 0.62, 0.33
# A large knob alone overlaps its switch by more than most parts do.
_SAME_SWITCH_IOU = 0.7
# The hub or lens of these is a ring, and no radio button.
_WITH_A_HUB = ("settings", "camera", "location", "brightness", "search", "fan")


class Tiles:
    classes = CLASSES

    def __init__(self, icons: Sprites, drawables: Sprites, lettering: Lettering, seed: int) -> None:
        self.icons, self.drawables, self.lettering = icons, drawables, lettering
        self.rng, self.noise = random.Random(seed), np.random.default_rng(seed)

    def crops(self) -> Iterator[tuple[np.ndarray, str]]:
        weights = list(accumulate(map(self._weight, self.classes)))
        while True:
            label = self.rng.choices(self.classes, cum_weights=weights)[0]
            yield from self._cut(label, *self.tile(label))

    def _weight(self, label: str) -> float:
        own = label in OWN_ICONS or label not in self.icons
        variety = 1 if own else min(1, len(self.icons[label]) / _MANY_SPRITES)
        return _WEIGHTS.get(label, max(0.3, math.sqrt(variety)))

    def tile(self, label: str) -> tuple[np.ndarray, Box, bool]:
        """A picture, its subject's box, and whether parts of the subject are safely "other"."""
        rng = self.rng
        low, high = (22, 56) if label.startswith("switch") else (10, 48)
        size = low * (high / low) ** (rng.random() ** 0.8)
        theme = random_theme(rng)
        canvas = Canvas(int(size * 1.9) + 8, theme.ground)
        self._backdrop(canvas, theme)
        bare = canvas.pixels.copy()
        box = self._subject(canvas, theme, label, size)
        if label != "text":
            self._neighbours(canvas, theme, box, label)
        if rng.random() < 0.12:  # disabled
            share = rng.uniform(0.35, 0.7)
            canvas.pixels = cv2.addWeighted(canvas.pixels, share, bare, 1 - share, 0)
        return self._degrade(canvas.pixels, size), box, label in CONTROLS

    def _cut(
        self, label: str, picture: np.ndarray, box: Box, parts: bool
    ) -> Iterator[tuple[np.ndarray, str]]:
        rng, side = self.rng, len(picture)
        found = [b.tolist() for b in propose(picture, min_px=8, max_px=side - 6)]
        if label == "text":
            yield from ((crop(picture, b), label) for b in rng.sample(found, min(2, len(found))))
            return
        if label != "other" and not any(_iou(b, box) > 0.2 for b in found):
            return  # faded out of sight
        least = _SAME_SWITCH_IOU if label.startswith("switch") else _SAME_IOU
        whole = [b for b in found if _iou(b, box) >= least]
        if whole:
            yield crop(picture, rng.choice(whole)), label
        # The detector's boxes are looser than the proposer's.
        if not whole or rng.random() < 0.4:
            slack = 0.05 * max(box[2] - box[0], box[3] - box[1])
            yield crop(picture, [edge + rng.gauss(0, slack) for edge in box]), label
        if label.startswith("switch"):
            strays = [b for b in found if b[2] - b[0] < 0.68 * (box[2] - box[0])]
        else:
            # What is inside a ring or a box is often an icon itself: a tick, a play triangle.
            strays = [
                b for b in found if _iou(b, box) < _OTHER_IOU and _stray(b, box, label, parts)
            ]
        strays = [b for b in strays if _iou(b, box) > 0]
        if strays and rng.random() < (0.45 if parts or label in _WITH_A_HUB else 0.25):
            yield crop(picture, rng.choice(strays)), "other"

    def _subject(self, canvas: Canvas, theme: Theme, label: str, size: float) -> Box:
        rng, m = self.rng, canvas.side / 2
        controls = Controls(canvas, theme, self.lettering, rng)
        kind, _, state = label.partition("_")
        chance = rng.random()
        if label == "text":
            return self._paragraph(canvas, theme, size)
        if label in ("letter", "digit"):
            mask = rng.choice(
                self.lettering.letters if label == "letter" else self.lettering.digits
            )
            if chance < 0.4:  # on a key
                key = around(m, m, size * rng.uniform(1.5, 2.6), size * rng.uniform(1.7, 3))
                canvas.rounded(key, size * rng.uniform(0, 0.4), theme.grey(rng.uniform(0.05, 0.3)))
            return canvas.glyph(mask, m, m, size, theme.ink)
        if label in self.drawables and rng.random() < (0.08 if kind == "spinner" else 0.22):
            return self._drawable(canvas, theme, label, size)
        if chance < 0.85:
            if kind == "switch":
                return controls.switch(size, state == "on")
            if kind == "checkbox":
                return controls.checkbox(size, state)
            if kind == "radio":
                return controls.radio(size, state == "on")
            if kind == "spinner":
                return controls.spinner(size)
        if label == "other" and chance < 0.24:
            return controls.lookalike(size)
        if label == "other" and chance < 0.31:
            return self._picture(canvas, size)
        return self._icon(canvas, theme, label, size)

    def _mask(self, label: str) -> np.ndarray:
        rng = self.rng
        if label == "triangle_left":
            return np.ascontiguousarray(rng.choice(self._bare_triangles)[:, ::-1])
        if label in OWN_ICONS and rng.random() < OWN_ICONS[label][0]:
            return OWN_ICONS[label][1](rng)
        if label == "other" and rng.random() < 0.1:
            return rng.choice(self.lettering.han)
        mask = rng.choice(self.icons[label])[1]
        weak = label == "wifi" and mask.ndim == 2 and rng.random() < 0.2
        return weakened(mask, rng) if weak else mask

    @cached_property
    def _bare_triangles(self) -> list[np.ndarray]:
        return [m for name, m in self.icons["play"] if "circle" not in name and "video" not in name]

    def _icon(self, canvas: Canvas, theme: Theme, label: str, size: float) -> Box:
        rng, mask = self.rng, self._mask(label)
        plain = label.partition("_")[0] in ("switch", "checkbox", "spinner") or label in CONTROLS
        if mask.ndim == 2:
            mask = distorted(mask, rng)
            if not plain and rng.random() < 0.12:
                mask = outlined(mask, rng)
        if not plain and rng.random() < 0.5:
            mask = warped(mask, self.noise)
        return Finishes(canvas, theme, rng, self.noise).icon(mask, label, size, plain=plain)

    def _drawable(self, canvas: Canvas, theme: Theme, label: str, size: float) -> Box:
        unfit = "light|black" if theme.dark else "dark|white"
        fits = [
            p for name, p in self.drawables[label] if not any(w in name for w in unfit.split("|"))
        ]
        return canvas.sprite(self.rng.choice(fits), size)

    def _picture(self, canvas: Canvas, size: float) -> Box:
        """A stand-in for an avatar, a cover or a piece of a photograph."""
        side, cells = int(size), self.rng.randint(3, 9)
        field = self.noise.uniform(0, 255, (cells, cells, 3)).astype(np.float32)
        if self.rng.random() < 0.5:
            field = self._piece_of_a_photograph(side)
        field = mix(field, field.mean(axis=2, keepdims=True), self.rng.random())
        field = cv2.resize(field, (side, side), interpolation=cv2.INTER_CUBIC)
        cover = np.ones((side, side), np.float32)
        if self.rng.random() < 0.6:
            cover = (field.mean(axis=2) > field.mean()).astype(np.float32)
        corner = (canvas.side - side) // 2
        canvas.stamp(cover, corner, corner, field)
        return corner, corner, corner + side, corner + side

    def _piece_of_a_photograph(self, side: int) -> np.ndarray:
        photo = self.rng.choice(self.drawables["photograph"])[1]
        span = self.rng.randint(20, min(photo.shape[:2]))
        top, left = (self.rng.randint(0, length - span) for length in photo.shape[:2])
        piece = photo[top : top + span, left : left + span]
        return cv2.resize(piece, (side, side)).astype(np.float32)

    def _paragraph(self, canvas: Canvas, theme: Theme, size: float) -> Box:
        rng, m = self.rng, canvas.side / 2
        height = size * rng.uniform(0.5, 1)
        colour = rng.choice([theme.ink, theme.ink, theme.accent, theme.grey(0.6)])
        for row in (0, -1, 1)[: rng.choice([1, 1, 2, 3])]:
            line = rng.choice(self.lettering.lines)
            width = height * line.shape[1] / max(line.shape[0], 24)
            x = m + rng.uniform(-0.45, 0.45) * width
            canvas.glyph(line, x, m + row * height * 1.4, max(width, 4), colour)
        return around(m, m, size, size)

    def _backdrop(self, canvas: Canvas, theme: Theme) -> None:
        rng, side = self.rng, canvas.side
        if rng.random() < 0.1:
            piece = self._piece_of_a_photograph(side)
            canvas.pixels += (piece - piece.mean(axis=(0, 1))) * rng.uniform(0.2, 0.7)
        elif rng.random() < 0.3:
            cells = rng.choice([2, 2, 3, 5, 10])
            field = self.noise.normal(0, rng.uniform(2, 22), (cells, cells, 1)) * (
                1 + self.noise.normal(0, 0.3, 3)
            )
            canvas.pixels += cv2.resize(
                field.astype(np.float32), (side, side), interpolation=cv2.INTER_CUBIC
            )
        if rng.random() < 0.07:
            for _ in range(rng.randint(1, 4)):
                ends = [(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(3)]
                canvas.line(
                    ends, rng.uniform(1, 4), mix(theme.ground, theme.accent, rng.uniform(0.1, 0.3))
                )

    def _neighbours(self, canvas: Canvas, theme: Theme, box: Box, label: str) -> None:
        rng, m, side = self.rng, canvas.side / 2, canvas.side
        size = max(box[2] - box[0], box[3] - box[1])
        if rng.random() < 0.4 and label not in ("letter", "digit"):
            line = rng.choice(self.lettering.lines)
            width = size * rng.uniform(0.3, 0.85) * max(line.shape) / max(line.shape[0], 24)
            gap = size * rng.uniform(0.16, 0.5)
            if rng.random() < 0.7:
                x = rng.choice([box[2] + gap + width / 2, box[0] - gap - width / 2])
                canvas.glyph(line, x, m, max(width, 4), theme.ink)
            else:
                height = width * line.shape[0] / max(line.shape)
                canvas.glyph(line, m, box[3] + gap * 0.6 + height / 2, max(width, 4), theme.ink)
        elif rng.random() < 0.25:
            x = m + rng.choice([-1, 1]) * ((box[2] - box[0]) / 2 + size * rng.uniform(0.6, 0.9))
            mask = self._mask(rng.choice(["other", "battery", "signal", "wifi"]))
            canvas.glyph(mask if mask.ndim == 2 else mask[..., 3], x, m, size, theme.ink)
        if rng.random() < 0.22:  # a divider, or the edge of a card or a row
            gap = size * rng.uniform(0.1, 0.4)
            frame = [-side, -side, 2 * side, 2 * side]
            for edge in rng.sample(range(4), rng.choice([1, 1, 2, 3])):
                frame[edge] = box[edge] + (gap if edge > 1 else -gap) * 1.3
            colour = theme.grey(rng.uniform(0.1, 0.9))
            canvas.rounded(
                tuple(frame), size * rng.uniform(0, 0.3), colour, stroke=rng.choice([1, 1, 2, 9])
            )

    def _degrade(self, pixels: np.ndarray, size: float) -> np.ndarray:
        rng, side = self.rng, len(pixels)
        if rng.random() < 0.2:  # through a camera
            warp = cv2.getRotationMatrix2D((side / 2, side / 2), rng.gauss(0, 4), 1)
            shear = rng.gauss(0, 0.06)
            warp[0] += (0, shear, -shear * side / 2)
            pixels = cv2.warpAffine(pixels, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)
            pixels = cv2.GaussianBlur(pixels, (0, 0), 0.4 + size * rng.uniform(0, 0.03))
            pixels = pixels * rng.uniform(0.55, 1.3) + rng.uniform(0, 50)
            pixels += self.noise.standard_normal((side, side, 1), np.float32) * rng.uniform(0, 4)
        elif rng.random() < 0.3:
            pixels = cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.4, 0.8))
        if rng.random() < 0.08:  # behind a dialog's scrim
            pixels = pixels * rng.uniform(0.35, 0.7)
        picture = pixels.clip(0, 255).astype(np.uint8)
        if rng.random() < 0.45:
            jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)])[1]
            picture = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        return picture


def _stray(candidate: Box, box: Box, label: str, parts: bool) -> bool:
    size = max(box[2] - box[0], box[3] - box[1])
    if label == "radio_on" or (label in _WITH_A_HUB and candidate[2] - candidate[0] < 0.38 * size):
        return True
    offset = math.hypot(
        *((candidate[i] + candidate[i + 2] - box[i] - box[i + 2]) / 2 for i in (0, 1))
    )
    return offset > 0.25 * size


def _iou(first: Box, second: Box) -> float:
    width = min(first[2], second[2]) - max(first[0], second[0])
    height = min(first[3], second[3]) - max(first[1], second[1])
    shared = max(0, width) * max(0, height)
    areas = sum((b[2] - b[0]) * (b[3] - b[1]) for b in (first, second))
    return shared / max(1e-6, areas - shared)
