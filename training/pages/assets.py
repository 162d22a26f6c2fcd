"""Gathers the icons, photographs and real controls that pages are drawn with."""

import json
import random
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import cv2

from training.widgets.icon_names import label_of, stem_of
from training.widgets.kits import kit_sprites
from training.widgets.sprites import COLOURED_SETS, android_drawables

from .browser import PLAIN_ASSETS

PHOTOS = Path("/usr/share/backgrounds/mate")
_MOST_ICONS = {"any": 5000, "coloured": 900}
_LONGEST_ICON = 9000
_LAMP = re.compile(r"car-|engine|oil|seatbelt|airbag|gas-station|coolant|hazard|arrow-\w+-bold")
# Icons that look like a control, a letter or a digit would teach the wrong kind.
_MISLEADING = re.compile(
    r"toggle|switch|check|radio|circle$|square$|load|spin|progress|letter|alpha|numeric|number|"
    r"text|format|^[a-z]?\d|record|rectangle|crop|panorama|lens|button|keycap|round$|^.{1,3}$"
)


def gather_assets(node_modules: Path, folder: Path) -> dict[str, Any]:
    """Return what `useAssets` takes. Pictures are written to the folder, once."""
    kept = folder / "assets.json"
    if not kept.exists():
        folder.mkdir(parents=True, exist_ok=True)
        made = {
            "icons": _icons(node_modules),
            "photos": _photos(folder),
            "controls": _controls(node_modules, folder),
        }
        kept.write_text(json.dumps(made), encoding="utf-8")
    return dict(json.loads(kept.read_text(encoding="utf-8")))


def _icons(node_modules: Path) -> dict[str, list[tuple[str, str]]]:
    families = defaultdict(list, dash=PLAIN_ASSETS["icons"]["dash"])
    for path in sorted(node_modules.glob("@iconify-json/*/icons.json")):
        icon_set = json.loads(path.read_text(encoding="utf-8"))
        for name, icon in icon_set["icons"].items():
            width, height = (icon.get(k, icon_set.get(k, 16)) for k in ("width", "height"))
            if len(icon["body"]) < _LONGEST_ICON:
                for family in _families_of(icon_set["prefix"], stem_of(name)):
                    families[family].append((f"0 0 {width} {height}", icon["body"]))
    rng = random.Random(0)
    return {
        family: rng.sample(icons, min(len(icons), _MOST_ICONS.get(family, 120)))
        for family, icons in families.items()
    }


def _families_of(icon_set: str, stem: str) -> list[str]:
    usable = not _MISLEADING.search(stem)
    if icon_set in COLOURED_SETS:
        return ["coloured"] * usable
    named = label_of(icon_set, stem)
    return [named or "other"] + ["any"] * usable + ["lamp"] * bool(_LAMP.match(stem))


def _photos(folder: Path) -> list[str]:
    urls = []
    for path in sorted(PHOTOS.glob("*/*.jpg")):
        small = folder / path.name
        photo = cv2.imread(str(path))
        cv2.imwrite(str(small), cv2.resize(photo, (900, 600), interpolation=cv2.INTER_AREA))
        urls.append(small.resolve().as_uri())
    return urls


def _controls(node_modules: Path, folder: Path) -> dict[str, dict[str, list[tuple[str, float]]]]:
    controls: dict[str, dict[str, list[tuple[str, float]]]] = defaultdict(lambda: defaultdict(list))
    for sprites in (kit_sprites(node_modules, seed=1, with_disabled=False), android_drawables()):
        for label, drawn in sprites.items():
            for index, (name, sprite) in enumerate(drawn):
                kit = name if " " in name else f"android {'dark' if 'dark' in name else 'light'}"
                if "disable" not in name:
                    path = folder / f"{label} {kit} {index}.png".replace(" ", "-")
                    cv2.imwrite(str(path), sprite)
                    shape = sprite.shape[1] / sprite.shape[0]
                    controls[label][kit].append((path.resolve().as_uri(), shape))
    return controls
