"""Switches, checkboxes, radio buttons and spinners, in the families that real toolkits draw.

Each function paints one control of a given size in the middle of the canvas and returns its box.
`switch_on` means that the knob is on the right; colour usually agrees, and sometimes does not.
"""

import math
import random

import numpy as np

from .lettering import Lettering
from .paint import BLACK, WHITE, Box, Canvas, Colour, Theme, around, distance, hsv, inset, mix


class Controls:
    def __init__(
        self, canvas: Canvas, theme: Theme, lettering: Lettering, rng: random.Random
    ) -> None:
        self.canvas, self.theme, self.lettering, self.rng = canvas, theme, lettering, rng
        self.middle = canvas.side / 2 + rng.uniform(-0.5, 0.5)

    def switch(self, size: float, on: bool) -> Box:
        lit = on if self.rng.random() < 0.86 else not on
        family = self.rng.choices(
            [self._material_2, self._capsule, self._material_3, self._outlined, self._slab],
            [32, 34, 14, 10, 10],
        )[0]
        return family(size, 1 if on else -1, lit)

    def _material_2(self, size: float, side: int, lit: bool) -> Box:
        """A knob that overhangs a thinner track."""
        rng, theme, m = self.rng, self.theme, self.middle
        radius = size * rng.uniform(0.235, 0.335)
        track = radius * 2 * rng.choice([0.7, rng.uniform(0.55, 0.85), rng.uniform(0.15, 0.85)])
        overhang = radius * rng.uniform(0, 0.35)
        knob = theme.accent if lit else self._pale_knob()
        rail = mix(theme.ground, knob, rng.uniform(0.25, 0.6))
        if not lit:
            rail = theme.grey(rng.uniform(0.09, 0.45))
        elif rng.random() < 0.15:
            knob, rail = WHITE, theme.accent
        bar = around(m - side * overhang / 2, m, size - overhang, track)
        self.canvas.rounded(bar, track, rail)
        x = m + side * (size / 2 - radius)
        self._knob(x, radius, knob, shadow=rng.random() < 0.75 or distance(knob, theme.ground) < 30)
        if rng.random() < 0.05:
            self._mark(x, radius, side, self._against(knob))
        return around(m, m, size, radius * 2)

    def _capsule(self, size: float, side: int, lit: bool) -> Box:
        """A knob inside a filled capsule: iOS, One UI, MIUI and most head units."""
        rng, theme, m = self.rng, self.theme, self.middle
        height = size / rng.choice([1.65, rng.uniform(1.55, 2.1), rng.uniform(1.7, 2.8)])
        box = around(m, m, size, height)
        rail = theme.accent if lit else theme.grey(rng.uniform(0.08, 0.55))
        self.canvas.rounded(box, height, rail, below=self._gloss(rail))
        if rng.random() < 0.2:
            self.canvas.rounded(
                box, height, theme.grey(rng.uniform(0.15, 0.9)), stroke=rng.uniform(1, 2)
            )
        radius = height / 2 * rng.choice([rng.uniform(0.8, 1), rng.uniform(0.55, 0.95)])
        knob = rng.choice([WHITE, WHITE, WHITE, self._pale_knob(), theme.ground, theme.ink])
        if lit and rng.random() < 0.12:
            self.canvas.rounded(box, height, rail := theme.grey(rng.uniform(0.15, 0.3)))
            knob = theme.accent
        if distance(knob, rail) < 14:
            knob = self._against(rail)
        x = m + side * (size - height) / 2
        stretch = radius * rng.uniform(0.2, 0.6) if rng.random() < 0.1 and size > 2 * height else 0
        self._knob(x - side * stretch / 2, radius, knob, shadow=rng.random() < 0.4, stretch=stretch)
        if rng.random() < 0.2 and not stretch:
            self._caption(m - side * height * 0.42, (size - height) * 0.7, height, side, rail)
        return box

    def _material_3(self, size: float, side: int, lit: bool) -> Box:
        rng, theme, m = self.rng, self.theme, self.middle
        height = size / rng.uniform(1.58, 1.9)
        box = around(m, m, size, height)
        if lit:
            rail = theme.accent
            knob = (
                mix(rail, BLACK, 0.7) if theme.dark and rng.random() < 0.7 else self._against(rail)
            )
        else:
            rail, knob = theme.grey(rng.uniform(0, 0.22)), theme.grey(rng.uniform(0.4, 0.75))
        self.canvas.rounded(box, height, rail)
        if not lit:
            self.canvas.rounded(box, height, knob, stroke=max(1, height / 16))
        marked = rng.random() < 0.25
        radius = height * (0.375 if lit or marked else 0.25)
        x = m + side * (size - height) / 2
        self.canvas.disc(x, m, radius, knob)
        if marked:
            self._mark(x, radius, side, rail)
        return box

    def _outlined(self, size: float, side: int, lit: bool) -> Box:
        rng, theme, m = self.rng, self.theme, self.middle
        height = size / rng.uniform(1.6, 2.4)
        box = around(m, m, size, height)
        colour = theme.accent if lit else theme.grey(rng.uniform(0.3, 1))
        stroke = max(1, height * rng.uniform(0.03, 0.1))
        self.canvas.rounded(box, height, colour, stroke=stroke)
        x, radius = m + side * (size - height) / 2, height * rng.uniform(0.24, 0.5)
        if rng.random() < 0.3:
            self.canvas.disc(x, m, radius, colour, stroke=stroke)
        else:
            self._knob(x, radius, rng.choice([colour, colour, theme.ink]), shadow=False)
        return box

    def _slab(self, size: float, side: int, lit: bool) -> Box:
        """A square-cornered slider, as in Holo and many Qt themes."""
        rng, theme, m = self.rng, self.theme, self.middle
        height = size / rng.uniform(1.8, 3.6)
        box, corner = around(m, m, size, height), height * rng.uniform(0, 0.3)
        holo = rng.random() < 0.5
        rail = theme.accent if lit and not holo else theme.grey(rng.uniform(0.12, 0.3))
        knob = theme.accent if lit and holo else theme.grey(0.55) if holo else WHITE
        self.canvas.rounded(box, corner, rail, below=self._gloss(rail))
        width = size / 2 if holo else min(height, size * 0.45)
        x = m + side * (size - width) / 2
        gap = height * rng.uniform(0.03 if holo else 0.08, 0.14)
        self.canvas.rounded(
            inset(around(x, m, width, height), gap), corner, knob, below=self._gloss(knob)
        )
        if holo:
            self._caption(x, width * 0.6, height, side, knob)
        elif rng.random() < 0.4:
            self._caption(m - side * width / 2, (size - width) * 0.6, height, side, rail)
        return box

    def checkbox(self, size: float, state: str) -> Box:
        rng, theme, m = self.rng, self.theme, self.middle
        box = around(m, m, size, size)
        corner = size * rng.choice([0, 0.1, rng.uniform(0, 0.28)])
        if state == "on" and rng.random() < 0.2:
            corner = size
        if state != "off" and rng.random() < 0.58:
            self.canvas.rounded(box, corner, theme.accent, below=self._gloss(theme.accent))
            mark = rng.choice([theme.ground, self._against(theme.accent)])
        else:
            self._well(box, corner, size)
            mark = rng.choice([theme.accent, theme.accent, theme.ink])
        width = max(1.1, size * rng.uniform(0.06, 0.16))
        if state == "mixed":
            self.canvas.line([(m - size * 0.27, m), (m + size * 0.27, m)], width, mark)
        elif state == "on":
            spill = rng.random() < 0.15 and distance(mark, theme.ground) > 60
            scale = size * (rng.uniform(1.2, 1.6) if spill else rng.uniform(0.7, 1.15))
            self._tick(m + spill * size * 0.12, m - spill * size * 0.12, scale, width, mark)
        return box

    def radio(self, size: float, on: bool) -> Box:
        rng, theme, m = self.rng, self.theme, self.middle
        box, family = around(m, m, size, size), rng.random()
        if on and family < 0.22:
            self.canvas.disc(m, m, size / 2, theme.accent, below=self._gloss(theme.accent))
            hole = rng.choice([theme.ground, self._against(theme.accent)])
            self.canvas.disc(m, m, size * rng.uniform(0.15, 0.28), hole)
            return box
        if on and family < 0.65:
            self.canvas.disc(
                m, m, size / 2, theme.accent, stroke=max(1, size * rng.uniform(0.04, 0.12))
            )
        else:
            self._well(box, size, size)
        if on:
            radius = size * rng.uniform(0.17, 0.34)
            if rng.random() < 0.15:
                self.canvas.disc(m, m, radius * 1.2, theme.accent, blur=size * 0.25, alpha=0.7)
            self.canvas.disc(m, m, radius, theme.accent, below=self._gloss(theme.accent))
        return box

    def spinner(self, size: float) -> Box:
        rng, theme, m = self.rng, self.theme, self.middle
        colour, family = rng.choice([theme.accent, theme.ink]), rng.random()
        width, start = max(1.3, size * rng.uniform(0.05, 0.14)), rng.uniform(0, math.tau)
        radius = (size - width) / 2

        def point(angle: float, reach: float = radius) -> tuple[float, float]:
            return m + reach * math.cos(start + angle), m + reach * math.sin(start + angle)

        if family < 0.55:
            tracked = family < 0.15
            if tracked:
                self.canvas.disc(m, m, size / 2, theme.grey(rng.uniform(0.1, 0.25)), stroke=width)
            arc = [point(a) for a in np.linspace(0, rng.uniform(1.3 if tracked else 2.6, 5.3), 24)]
            self.canvas.line(arc, width, colour)
            if not tracked:
                return (*(np.min(arc, axis=0) - width / 2), *(np.max(arc, axis=0) + width / 2))
            return around(m, m, size, size)
        count = 14 if family < 0.68 else rng.choice([8, 8, 10, 12, 12])
        for i in range(count):
            angle = i * math.tau / count
            faded = mix(theme.ground, colour, 0.2 + 0.8 * i / (count - 1))
            if count == 14:
                self.canvas.line(
                    [point(angle), point(angle + 0.22), point(angle + 0.45)], width, faded
                )
            elif family < 0.86:
                self.canvas.line([point(angle, radius * 0.52), point(angle)], width * 0.8, faded)
            else:
                self.canvas.disc(*point(angle, radius * 0.92), size * (0.05 + 0.004 * i), faded)
        return around(m, m, size, size)

    def lookalike(self, size: float) -> Box:
        """Something that is nearly a control: a swatch, a dot, a button, a slider, a page dot."""
        rng, theme, m, canvas = self.rng, self.theme, self.middle, self.canvas
        colour = rng.choice([theme.accent, theme.ink, theme.grey(rng.uniform(0.3, 0.7))])
        family = rng.randrange(13)
        if family < 2:
            box, corner = around(m, m, size, size), size * (1 if family else rng.uniform(0, 0.3))
            canvas.rounded(box, corner, colour, below=self._gloss(colour))
            if not family and rng.random() < 0.4 and distance(colour, theme.ink) > 60:
                canvas.rounded(box, corner, theme.ink, stroke=1.2)
        elif family == 2:
            box = around(m, m, size * 0.6, size * 0.6)
            rail = max(1, size * rng.uniform(0.04, 0.3))
            canvas.rounded((-9, m - rail / 2, m, m + rail / 2), rail, colour)
            end = m + size * rng.choice([rng.uniform(0.9, 2), 9])
            canvas.rounded((m, m - rail / 2, end, m + rail / 2), rail, theme.grey(0.3))
            canvas.disc(m, m, size * 0.3, rng.choice([colour, theme.ink]))
        elif family == 3:
            box = around(m, m, size, size / rng.uniform(1.4, 4))
            stroke = rng.choice([0, 0, rng.uniform(1, 2.5)])
            canvas.rounded(box, size * rng.choice([1, rng.uniform(0, 0.1)]), colour, stroke=stroke)
        elif family == 4:
            box = around(m, m, size, size / rng.uniform(1.5, 3))
            stroke = rng.choice([0, rng.uniform(1, 2)])
            canvas.rounded(box, size * rng.choice([1, rng.uniform(0, 0.1)]), colour, stroke=stroke)
            word = rng.choice(self.lettering.lines + self.lettering.on * 9 + self.lettering.off * 9)
            fit = min(size * 0.7, (box[3] - box[1]) * 0.5 * max(word.shape) / word.shape[0])
            canvas.glyph(word, m, m, fit, colour if stroke else self._against(colour))
        elif family > 6:
            kinds = [self._triangle, self._page_dots, self._two_bars, self._dial]
            box = rng.choice(kinds)(size, colour)
        else:
            points = [
                (m + rng.uniform(-0.5, 0.5) * size, m + rng.uniform(-0.5, 0.5) * size)
                for _ in range(rng.randint(4, 8))
            ]
            canvas.line(points, rng.uniform(1, 3), colour, filled=family == 5)
            box = (*np.min(points, axis=0), *np.max(points, axis=0))
        return box

    def _triangle(self, size: float, colour: Colour) -> Box:
        """No warning without its mark, and no Wi-Fi without its arc."""
        rng, m = self.rng, self.middle
        half = size * rng.choice([rng.uniform(0.38, 0.48), -rng.uniform(0.22, 0.45)])
        corners = [(m - size / 2, m + half), (m, m - half), (m + size / 2, m + half)]
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            own = hsv(rng.random(), 0.8, 0.85) if self.theme.dark == (half < 0) else colour
            self.canvas.line([start, end], size * (0.05 + abs(half) % 0.18), own)
        return around(m, m, size, 2 * abs(half))

    def _page_dots(self, size: float, colour: Colour) -> Box:
        m, pitch = self.middle, size * self.rng.uniform(0.7, 1.2)
        for step in (-1, 1):
            self.canvas.disc(m + step * pitch, m, size * 0.27, self.theme.grey(0.5))
        self.canvas.disc(m, m, size * 0.3, colour, below=self._gloss(colour))
        return around(m, m, size * 0.6, size * 0.6)

    def _two_bars(self, size: float, colour: Colour) -> Box:
        """A drag handle or an equals sign: one bar short of a menu."""
        m, apart = self.middle, size * self.rng.uniform(0.12, 0.3)
        width = apart * self.rng.uniform(0.4, 1.1)
        for y in (m - apart, m + apart):
            self.canvas.rounded(around(m, y, size, width), self.rng.choice([0, 9]), colour)
        return around(m, m, size, 2 * apart + width)

    def _dial(self, size: float, colour: Colour) -> Box:
        """A ring or a disc with a number or a letter in it."""
        rng, m = self.rng, self.middle
        stroke = rng.choice([0, rng.uniform(1, 3)])
        self.canvas.disc(m, m, size / 2, colour, stroke=stroke)
        ink = self.theme.ink if stroke else self._against(colour)
        for x in rng.choice([[0], [-0.16, 0.16]]):
            mask = rng.choice(self.lettering.digits if x else self.lettering.letters)
            self.canvas.glyph(mask, m + x * size, m, size * (0.42 if x else 0.52), ink)
        return around(m, m, size, size)

    def _well(self, box: Box, corner: float, size: float) -> None:
        """The empty frame of a checkbox or radio button."""
        rng, theme = self.rng, self.theme
        if rng.random() < 0.25:
            fill = theme.grey(rng.uniform(0.03, 0.14))
            self.canvas.rounded(box, corner, fill, below=mix(fill, theme.ground, rng.random()))
        colour = theme.accent if rng.random() < 0.2 else theme.grey(rng.uniform(0.25, 1))
        self.canvas.rounded(box, corner, colour, stroke=max(1, size * rng.uniform(0.03, 0.125)))

    def _knob(
        self, x: float, radius: float, colour: Colour, *, shadow: bool, stretch: float = 0
    ) -> None:
        box = around(x, self.middle, radius * 2 + stretch, radius * 2)
        if shadow:
            drop = radius * self.rng.uniform(0.03, 0.16)
            under = inset((box[0], box[1] + drop, box[2], box[3] + drop), -radius * 0.06)
            alpha, blur = (
                self.rng.uniform(0.15, 0.45),
                max(1.5, radius * self.rng.uniform(0.2, 0.5)),
            )
            self.canvas.rounded(under, radius * 2, BLACK, alpha=alpha, blur=blur)
        self.canvas.rounded(box, radius, colour, below=self._gloss(colour))

    def _tick(self, x: float, y: float, scale: float, width: float, colour: Colour) -> None:
        shape = [(-0.3, 0.0), (-0.1, 0.21), (0.31, -0.22)]
        points = [
            (x + scale * (u + self.rng.gauss(0, 0.02)), y + scale * (v + self.rng.gauss(0, 0.02)))
            for u, v in shape
        ]
        self.canvas.line(points, width, colour)

    def _mark(self, x: float, radius: float, side: int, colour: Colour) -> None:
        y, arm, width = self.middle, radius * 0.38, max(1, radius * 0.15)
        if side > 0:
            self._tick(x, y, radius * 1.5, width, colour)
        else:
            self.canvas.line([(x - arm, y - arm), (x + arm, y + arm)], width, colour)
            self.canvas.line([(x - arm, y + arm), (x + arm, y - arm)], width, colour)

    def _caption(self, x: float, width: float, height: float, side: int, under: Colour) -> None:
        word = self.rng.choice(self.lettering.on if side > 0 else self.lettering.off)
        fit = min(width, height * 0.45 * max(word.shape) / word.shape[0])
        self.canvas.glyph(word, x, self.middle, max(3, fit), self._against(under))

    def _pale_knob(self) -> Colour:
        return hsv(
            0, 0, self.rng.uniform(0.6, 0.95) if self.theme.dark else self.rng.uniform(0.9, 1)
        )

    def _gloss(self, colour: Colour) -> Colour | None:
        if self.rng.random() < 0.8:
            return None
        return mix(colour, self.rng.choice([BLACK, WHITE]), self.rng.uniform(0.1, 0.45))

    @staticmethod
    def _against(colour: Colour) -> Colour:
        return WHITE if colour.mean() < 190 else mix(colour, BLACK, 0.75)
