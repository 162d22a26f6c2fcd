"""Rasterises the public icon sets once, as sprites cut to their ink."""

import json
import random
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from .icon_names import label_of, stem_of
from .paint import fitted

CELL_PX = 64
SHEET_SIDE = 16
STYLES_PER_STEM = 4
OTHERS_PER_SET = 450
COLOURED_SETS = ("noto", "flat-color-icons", "fluent-emoji-flat", "fluent-color", "logos")
ANDROID_RESOURCES = Path("/usr/share/android-framework-res/framework-res.apk")
PHOTOS = Path("/usr/share/backgrounds/mate")
_LONGEST_BODY = 12_000

Sprites = dict[str, list[tuple[str, np.ndarray]]]


def icon_masks(node_modules: Path, seed: int) -> Sprites:
    """Return sprites by class, each with its `set:name`. Those of a coloured set are BGRA."""
    rng = random.Random(seed)
    return rasterised(
        [
            icon
            for path in sorted(node_modules.glob("@iconify-json/*/icons.json"))
            for icon in _choose(json.loads(path.read_text(encoding="utf-8")), rng)
        ]
    )


def rasterised(icons: list[tuple[str, str, str]]) -> Sprites:
    """Draw icons, each given as its class, its name and what `svg_of` returns."""
    sprites: Sprites = defaultdict(list)
    for start in range(0, len(icons), SHEET_SIDE**2):
        batch = icons[start : start + SHEET_SIDE**2]
        for (label, name, _), cell in zip(batch, _cells([i[2] for i in batch]), strict=True):
            x, y, width, height = cv2.boundingRect((cell[..., 3] > 40).view(np.uint8))
            sprite = cell if name.partition(":")[0] in COLOURED_SETS else cell[..., 3]
            if max(width, height) >= CELL_PX // 4 and min(width, height) >= 4:
                sprites[label].append((name, sprite[y : y + height, x : x + width].copy()))
    return dict(sprites)


def svg_of(icon_set: dict, name: str) -> str:
    """Return an icon's view box and body, as the rest of an opening `svg` tag."""
    icon = icon_set["icons"][name]
    width, height = (icon.get(k, icon_set.get(k, 16)) for k in ("width", "height"))
    # Ids repeat from icon to icon, and many icons share one sheet.
    body = re.sub(r'(id="|url\(#|href="#)', rf"\1{icon_set['prefix']}{name}", icon["body"])
    return f'viewBox="0 0 {width} {height}">{body}'


def photographs() -> Sprites:
    """Return small photographs, as wallpapers."""
    paths = sorted(PHOTOS.glob("nature/*.jpg"))
    return {"photograph": [(path.name, fitted(cv2.imread(str(path)), 400)) for path in paths]}


def android_drawables() -> Sprites:
    """The bitmap checkboxes, radio buttons and spinners of older Android themes, as BGRA."""
    kinds = {
        "checkbox_on": r"btn_check_on(?!_disable\.)",
        "checkbox_off": r"btn_check_off.*holo",
        "radio_on": r"btn_radio_on(?!.*mtrl)",
        "radio_off": r"btn_radio_off",
        "spinner": r"spinner_(black|white|\d+_outer)",
    }
    found: Sprites = defaultdict(list)
    with zipfile.ZipFile(ANDROID_RESOURCES) as apk:
        for name in sorted(n for n in apk.namelist() if "drawable-xhdpi" in n):
            for label, pattern in kinds.items():
                if re.search(pattern, name) and not re.search("pressed|focused|selected", name):
                    picture = cv2.imdecode(np.frombuffer(apk.read(name), np.uint8), -1)
                    x, y, width, height = cv2.boundingRect((picture[..., 3] > 24).view(np.uint8))
                    found[label].append((name, picture[y : y + height, x : x + width].copy()))
    return dict(found)


def _choose(icon_set: dict, rng: random.Random) -> Iterator[tuple[str, str, str]]:
    prefix = icon_set["prefix"]
    styles = defaultdict(list)
    for name, icon in icon_set["icons"].items():
        if len(icon["body"]) < _LONGEST_BODY:
            styles[stem_of(name)].append(name)
    labels = {stem: label_of(prefix, stem) for stem in styles}
    others = [stem for stem, label in labels.items() if label == "other"]
    wanted = [stem for stem, label in labels.items() if label not in (None, "other")]
    for stem in wanted + rng.sample(others, min(len(others), OTHERS_PER_SET)):
        count = 1 if labels[stem] == "other" else min(STYLES_PER_STEM, len(styles[stem]))
        for name in rng.sample(styles[stem], count):
            yield str(labels[stem]), f"{prefix}:{name}", svg_of(icon_set, name)


def _cells(icons: list[str]) -> list[np.ndarray]:
    # A machine that only trains, from sprites that were drawn elsewhere, needs no rasteriser.
    import resvg_py

    corners = [(i % SHEET_SIDE * CELL_PX, i // SHEET_SIDE * CELL_PX) for i in range(len(icons))]
    cells = "".join(
        f'<svg x="{x}" y="{y}" width="{CELL_PX}" height="{CELL_PX}" {icon}</svg>'
        for (x, y), icon in zip(corners, icons, strict=True)
    )
    side = CELL_PX * SHEET_SIDE
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    svg = f'<svg {spaces} width="{side}" height="{side}">{cells}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    sheet = cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_UNCHANGED)
    return [sheet[y : y + CELL_PX, x : x + CELL_PX] for x, y in corners]
