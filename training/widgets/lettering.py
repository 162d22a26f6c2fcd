"""Latin, Cyrillic, Arabic and Chinese text as masks: what the classifier must learn to ignore."""

import random
import string
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

EM_PX = 40
_FONTS = Path("/usr/share/fonts")
_LATIN = [
    *(
        f"truetype/roboto/unhinted/RobotoTTF/Roboto-{w}.ttf"
        for w in ["Light", "Regular", "Medium", "Bold"]
    ),
    "truetype/roboto/unhinted/RobotoCondensed-Regular.ttf",
    "truetype/dejavu/DejaVuSans.ttf",
    "truetype/dejavu/DejaVuSerif.ttf",
    "truetype/liberation/LiberationSans-Regular.ttf",
    "truetype/liberation/LiberationSans-Bold.ttf",
]
_CJK = ["opentype/noto/NotoSansCJK-Regular.ttc", "opentype/noto/NotoSansCJK-Bold.ttc"]
_ARABIC_FONT = "truetype/dejavu/DejaVuSans.ttf"
# Characters that look like a control or an icon come up more often than in real text.
_HAN_LOOKALIKES = "口回日目田三十一二个人中品区凶囗国四门曰〇。"


class Lettering:
    def __init__(self, seed: int) -> None:
        rng = random.Random(seed)
        latin = [_font(name) for name in _LATIN]
        cjk, arabic = [_font(name) for name in _CJK], _font(_ARABIC_FONT)
        self.letters = [
            _draw(c, f) for f in latin for c in string.ascii_letters if c not in "oOxXilI"
        ]
        self.digits = [_draw(c, f) for f in latin for c in string.digits]
        self.on = [_draw(w, f) for f in latin for w in ("ON", "On")] + [_draw("开", f) for f in cjk]
        self.off = [_draw(w, f) for f in latin for w in ("OFF", "Off")] + [
            _draw("关", f) for f in cjk
        ]
        self.han = [_draw(_han(rng), rng.choice(cjk)) for _ in range(500)]
        self.lines = [_draw(_latin_line(rng), rng.choice(latin)) for _ in range(900)]
        for _ in range(500):
            text = "".join(_han(rng) for _ in range(rng.randint(2, 5)))
            self.lines.append(_draw(text, rng.choice(cjk)))
        for _ in range(60):
            text = "".join(chr(rng.randint(0xFE8D, 0xFEF4)) for _ in range(rng.randint(3, 8)))
            self.lines.append(_draw(text, arabic))


def _font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONTS / name), EM_PX, layout_engine=ImageFont.Layout.BASIC)


def _han(rng: random.Random) -> str:
    if rng.random() < 0.15:
        return rng.choice(_HAN_LOOKALIKES)
    return bytes([rng.randint(0xB0, 0xD6), rng.randint(0xA1, 0xFE)]).decode("gb2312")


def _latin_line(rng: random.Random) -> str:
    alphabet = rng.choice(
        [string.ascii_lowercase + "aeoooxil"] * 5
        + [string.ascii_uppercase + "OOOCDQX"] * 2
        + [string.digits + "000:.%°-+/()"] * 2
        + ["абвгдежзиклмнопрстуфхцчшыэюя"]
    )
    words = ["".join(rng.choices(alphabet, k=rng.randint(2, 6))) for _ in range(rng.randint(1, 2))]
    line = " ".join(words)
    return line[0].upper() + line[1:] if rng.random() < 0.6 else line


def _draw(text: str, font: ImageFont.FreeTypeFont) -> np.ndarray:
    sheet = Image.new("L", (EM_PX * (len(text) + 1), EM_PX * 2))
    ImageDraw.Draw(sheet).text((8, 8), text, font=font, fill=255)
    mask = np.asarray(sheet)
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width].copy()
