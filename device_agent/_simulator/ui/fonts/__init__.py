"""Chooses a font that can draw a text. The fonts ship with the package, so all hosts draw alike."""

import re
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef℃]")
_BEYOND_PILLOW = re.compile(r"[^\x00-\x7f°]")


def font_for(text: str, size: int) -> Font:
    if _CHINESE.search(text):
        return _load("chinese.otf", size)
    return _load("alphabets.ttf" if _BEYOND_PILLOW.search(text) else None, size)


@lru_cache(maxsize=64)
def _load(file: str | None, size: int) -> Font:
    if file is None:
        return ImageFont.load_default(max(1, size))
    return ImageFont.truetype(Path(__file__).with_name(file), max(1, size))
