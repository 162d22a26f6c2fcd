"""Sets a symbol on a cluster's ground or on a plate, lit or dark, and cuts labelled crops."""

import cv2
import numpy as np

from training.widgets.finishes import distorted, warped
from training.widgets.lettering import Lettering
from training.widgets.own_icons import battery
from training.widgets.paint import BLACK, WHITE, Box, Canvas, Theme, around, hsv, mix
from training.widgets.sprites import Sprites
from training.widgets.tiles import Tiles

from .masks import CLASSES

_WEIGHTS = {
    **dict.fromkeys(("high_beam", "low_beam", "fog_front", "fog_rear", "seat_belt"), 1.6),
    **dict.fromkeys(("abs", "parking_brake", "lettered"), 1.6),
    "other": 22.0,
    "text": 5.0,
}
# Red, amber, green and blue, as shares of the colour wheel.
_SIGNAL_HUES = (0.0, 0.1, 0.36, 0.6)


class LampTiles(Tiles):
    """The widget tiles, with the subjects of a cluster."""

    classes = CLASSES

    def __init__(self, masks: Sprites, drawables: Sprites, lettering: Lettering, seed: int) -> None:
        super().__init__(masks, drawables, lettering, seed)
        self._pools = {
            label: [
                [mask for name, mask in named if (name == "drawn:") == ours]
                for ours in (True, False)
            ]
            for label, named in masks.items()
        }

    def _weight(self, label: str) -> float:
        return _WEIGHTS.get(label, 1.0)

    def _subject(self, canvas: Canvas, theme: Theme, label: str, size: float) -> Box:
        chance = self.rng.random()
        if label == "text" and chance < 0.3:
            return super()._subject(canvas, theme, self.rng.choice(["letter", "digit"]), size)
        if label == "text" and chance < 0.7:
            return self._lettered_plate(canvas, size)
        if label == "text" or (label == "other" and chance < 0.15):
            return super()._subject(canvas, theme, label, size)
        if label == "other" and chance < 0.3:
            return self._dial(canvas, theme, size)
        return self._icon(canvas, theme, label, size)

    def _mask(self, label: str) -> np.ndarray:
        rng = self.rng
        if label == "charge" and rng.random() < 0.3:
            return battery(rng)
        if label == "other" and rng.random() < 0.12:
            return rng.choice(self.lettering.han)
        drawn, public = self._pools.get(label, self._pools["other"])
        share = 0.9 if label == "other" else min(0.6, 0.15 + 0.02 * len(public))
        return rng.choice(public if public and (rng.random() < share or not drawn) else drawn)

    def _icon(self, canvas: Canvas, theme: Theme, label: str, size: float) -> Box:
        rng, middle = self.rng, canvas.side / 2
        signal = hsv(rng.choice(_SIGNAL_HUES) + rng.gauss(0, 0.02), rng.uniform(0.7, 1), 0.95)
        if np.abs(signal - theme.ground).max() < 80:
            signal = theme.ink
        colour = rng.choice([signal, signal, signal, theme.ink, theme.grey(rng.uniform(0.15, 0.5))])
        mask, size = warped(distorted(self._mask(label), rng), self.noise), max(size * 1.15, 15)
        if rng.random() < 0.25:
            height, width = np.array(mask.shape) * size / max(mask.shape)
            sides = width * rng.uniform(1.12, 1.9), height * rng.uniform(1.12, 1.9)
            canvas.rounded(around(middle, middle, *sides), size * rng.uniform(0, 0.4), signal)
            colour = WHITE if rng.random() < 0.4 and signal.mean() < 150 else BLACK
            colour = theme.ground if signal is theme.ink else colour
        elif rng.random() < 0.15:  # a halo
            canvas.glyph(mask, middle, middle, size, mix(theme.ground, colour, 0.8))
            canvas.pixels = cv2.GaussianBlur(canvas.pixels, (0, 0), size * 0.08)
        return canvas.glyph(mask, middle, middle, size, colour)

    def _lettered_plate(self, canvas: Canvas, size: float) -> Box:
        """Draw a line or two on a lit plate, as a cluster spells a lamp."""
        rng, middle = self.rng, canvas.side / 2
        plate = around(middle, middle, size * 1.2, size * rng.uniform(0.5, 1))
        canvas.rounded(plate, size * rng.uniform(0, 0.2), hsv(rng.choice(_SIGNAL_HUES), 1, 0.95))
        ink = rng.choice([BLACK, BLACK, WHITE])
        for row in rng.choice([(0,), (-0.13, 0.13)]):
            line = rng.choice(self.lettering.lines)
            width = min(size, size * 0.22 * line.shape[1] / line.shape[0])
            canvas.glyph(line, middle, middle + row * size, max(width, 4), ink)
        return plate

    def _dial(self, canvas: Canvas, theme: Theme, size: float) -> Box:
        """Draw a piece of a gauge: ticks, an arc and perhaps a needle."""
        rng, middle = self.rng, canvas.side / 2
        radius, facing = size * rng.uniform(0.4, 3), rng.uniform(0, 2 * np.pi)
        angles = facing + np.linspace(-1, 1, rng.randint(2, 9)) * size / radius * rng.uniform(
            0.3, 1
        )
        rays = np.c_[np.cos(angles), np.sin(angles)]
        hub = middle - radius * np.array([np.cos(facing), np.sin(facing)])
        colour, width = rng.choice([theme.ink, theme.accent]), size * rng.uniform(0.04, 0.2)
        length = size * rng.uniform(0.1, 0.45)
        for ray in rays:
            canvas.line(
                [hub + ray * (radius - length), hub + ray * (radius + length)], width, colour
            )
        if rng.random() < 0.5:
            canvas.line(hub + rays * (radius + length), width * rng.uniform(0.5, 2), colour)
        if rng.random() < 0.3:
            canvas.line([hub, hub + rng.choice(list(rays)) * radius], width, theme.accent)
        return around(middle, middle, size, size)
