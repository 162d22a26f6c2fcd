"""Draws views in the style of Material 3."""

import math
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw

from device_agent._simulator.ui.fonts import font_for
from device_agent._simulator.ui.icons import icon_mask, spinner_mask
from device_agent._simulator.ui.views import UiView, Windows, at, to_pixels
from device_agent_protos.geometry import Box

_ROLES = ("ground", "bar", "raised", "text", "muted", "outline", "accent", "on_accent")
_NIGHT = ("#14181f", "#0c0e12", "#2b3038", "#e8eaed", "#bdc1c6", "#8e9199", "#a8c7fa", "#062e6f")
_DAY = ("#f8f9fc", "#eceef4", "#e1e5ee", "#1b1c1f", "#44474e", "#74777f", "#0b57d0", "#ffffff")
_DISABLED_OPACITY = 0.38
_SCRIM = (0, 0, 0, 140)


def paint(windows: Windows, size: tuple[int, int], scale: float, *, night: bool) -> Image.Image:
    theme = dict(zip(_ROLES, _NIGHT if night else _DAY, strict=True))
    image = Image.new("RGB", size, theme["bar"])
    for window in windows:
        if window.kind == "dialog":
            ImageDraw.Draw(image, "RGBA").rectangle((0, 0, *size), fill=_SCRIM)
        slid = round(window.phase * size[0])
        _Painter(image, scale, theme, (slid, 0)).draw(window)
    return image


@lru_cache(maxsize=1024)
def text_width(text: str, size: int) -> int:
    # Measured large, since hinting makes small text narrower than it is once scaled.
    return math.ceil(font_for(text, 200).getlength(text) * size / 200 * 1.02)


class _Painter:
    def __init__(
        self, image: Image.Image, scale: float, theme: dict[str, str], offset: tuple[int, int]
    ) -> None:
        self._image, self._scale, self._theme, self._offset = image, scale, theme, offset

    def draw(self, view: UiView) -> None:
        if view.fill:
            self._shape(view.box, view.radius, self._colour(view.fill, view))
        if view.kind == "list":
            self._clipped(view)
            return
        if view.kind == "switch":
            self._switch(view)
        elif view.kind == "field":
            self._field(view)
        elif view.kind == "spinner" or view.icon:
            self._icon(view)
        elif view.text:
            self._text(view.text, view.box, view, view.ink)
        for child in view.children:
            self.draw(child)
        if view.focused and view.kind != "field":
            self._shape(view.box, view.radius, self._colour("accent", view), stroke=3)

    def _clipped(self, view: UiView) -> None:
        box = self._pixels(view.box)
        layer = self._image.crop(box)
        offset = (self._offset[0] - box.left, self._offset[1] - box.top)
        for child in view.children:
            _Painter(layer, self._scale, self._theme, offset).draw(child)
        self._image.paste(layer, box[:2])

    def _switch(self, view: UiView) -> None:
        on = view.phase > 0.5
        self._shape(view.box, 16, self._colour("accent" if on else "raised", view))
        if not on:
            self._shape(view.box, 16, self._colour("outline", view), stroke=2)
        radius = round(8 + 4 * view.phase)
        x, y = view.box.left + 16 + round(20 * view.phase), view.box.centre[1]
        thumb = at(x - radius, y - radius, 2 * radius, 2 * radius)
        self._shape(thumb, radius, self._colour("on_accent" if on else "outline", view))

    def _field(self, view: UiView) -> None:
        border = self._colour("accent" if view.focused else "outline", view)
        self._shape(view.box, 6, border, stroke=2 if view.focused else 1)
        inner, text = view.box.grown(-16, -15), view.text[-200:]
        while text_width(text, view.size) > inner.width:
            text = text[1:]
        self._text(text or view.hint, inner, view, "text" if text else "outline")
        if view.phase:
            left = inner.left + (text_width(text, view.size) + 1 if text else -4)
            self._shape(at(left, inner.top, 2, inner.height), 0, border)

    def _icon(self, view: UiView) -> None:
        box = self._pixels(view.box.grown(-11, -11) if view.kind == "icon_button" else view.box)
        mask = icon_mask(view.icon, box.width) if view.icon else spinner_mask(view.phase, box.width)
        self._image.paste(self._colour(view.ink, view), box[:2], mask)

    def _text(self, text: str, box: Box, view: UiView, ink: str) -> None:
        box = self._pixels(box)
        ImageDraw.Draw(self._image).text(
            box.centre if view.centred else (box.left, box.centre[1]),
            " ".join(text.splitlines()),
            fill=self._colour(ink, view),
            font=font_for(text, round(view.size * self._scale)),
            anchor="mm" if view.centred else "lm",
        )

    def _shape(self, box: Box, radius: int, colour: tuple[int, ...], stroke: int = 0) -> None:
        box, scale = self._pixels(box), self._scale
        if radius or stroke:
            mask = _rounded_mask(box.width, box.height, radius * scale, stroke * scale)
            self._image.paste(colour, box[:2], mask)
        else:
            self._image.paste(colour, box)

    def _pixels(self, box: Box) -> Box:
        box = to_pixels(box, self._scale)
        return at(box.left + self._offset[0], box.top + self._offset[1], box.width, box.height)

    def _colour(self, name: str, view: UiView) -> tuple[int, ...]:
        colour = ImageColor.getrgb(self._theme.get(name, name))
        if view.enabled:
            return colour
        pairs = zip(colour, ImageColor.getrgb(self._theme["ground"]), strict=True)
        return tuple(round(under + (over - under) * _DISABLED_OPACITY) for over, under in pairs)


@lru_cache(maxsize=64)
def _rounded_mask(width: int, height: int, radius: float, stroke: float) -> Image.Image:
    """Drawn large and shrunk, for smooth edges."""
    mask = Image.new("L", (3 * max(1, width), 3 * max(1, height)))
    box, fill = (0, 0, mask.width - 1, mask.height - 1), None if stroke else 255
    ImageDraw.Draw(mask).rounded_rectangle(box, 3 * radius, fill, 255, round(3 * stroke))
    return mask.reduce(3)
