"""Draws text in the system's fonts, piece by piece, for tests of how marks are read."""

import os
from functools import cache
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.reading.value_reading import read_value
from device_agent_sidecar.local.screen.scene import Scene
from tests.support.screens import Canvas

ROBOTO, DEJAVU, LIBERATION = "Roboto-Regular", "DejaVuSans", "LiberationSans-Regular"
CHINESE = "NotoSansCJK-Regular"


@cache
def font(name, size):
    """Skips the test where the font is missing, except in CI."""
    path = next(Path("/usr/share/fonts").rglob(f"{name}.tt[fc]"), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the font {name} is not installed")
    return ImageFont.truetype(path, size)


class Page(Canvas):
    """Each `write` continues on the baseline where the last one ended."""

    def __init__(self, face=ROBOTO, size=40, *, colour="white", background="#14181f"):
        super().__init__(800, 360, background)
        self.face, self.size, self.colour = face, size, colour
        self.x, self.y = 220, 200

    def write(self, text, *, scale=1.0, rise=0.0, space=0.0, face=None, colour=None):
        """Return the box of the ink. `rise` and `space` are in ems of the page's type."""
        chosen = font(face or self.face, round(scale * self.size))
        at = round(self.x + space * self.size), round(self.y - rise * self.size)
        self.draw.text(at, text, fill=colour or self.colour, font=chosen, anchor="ls")
        self.x = at[0] + chosen.getlength(text)
        ink = Image.new("L", self.image.size)
        ImageDraw.Draw(ink).text(at, text, fill=255, font=chosen, anchor="ls")
        return Box(*ink.point(lambda level: 255 * (level > 80)).getbbox())

    def value(self, box):
        return read_value(self.scene(), _reader(), box)

    def scene(self):
        return Scene(self.screen(), _reader())


@cache
def _reader():
    return Reader()
