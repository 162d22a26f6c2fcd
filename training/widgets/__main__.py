"""Rebuilds the icon namer: `python -m training.widgets WORK NODE_MODULES SECONDS`."""

from pathlib import Path

from .dataset import Material
from .icon_names import MARKS
from .kits import kit_sprites
from .lettering import Lettering
from .sprites import android_drawables, icon_masks, photographs
from .teaching import Course, teach
from .tiles import CLASSES, CONTROLS, Tiles

_VALIDATION_SETS = ("uil:", "tdesign:")
_MIRRORED = {
    "arrow_left": "arrow_right",
    "chevron_left": "chevron_right",
    "turn_left": "turn_right",
    "bear_left": "bear_right",
    "play": "triangle_left",
    "next": "previous",
    "fast_forward": "rewind",
    "undo": "redo",
}
# The mirror image of these is no known thing.
_ONE_WAY = (
    "text letter digit switch_on switch_off checkbox_on check bluetooth bluetooth_off help music "
    "parking money repeat_one translate send navigation backspace history refresh share external "
    "line_chart chart signal shuffle playlist list sort cast rss"
)


def _material(node_modules: Path) -> Material:
    icons = icon_masks(node_modules, seed=1)
    unseen = {k: [m for m in v if m[0].startswith(_VALIDATION_SETS)] or v for k, v in icons.items()}
    seen = {k: [m for m in v if not m[0].startswith(_VALIDATION_SETS)] for k, v in icons.items()}
    android, kits = android_drawables(), kit_sprites(node_modules, seed=1)
    drawables = {k: android.get(k, []) * 2 + kits.get(k, []) for k in android | kits}
    return Material(seen, unseen, drawables | photographs(), Lettering(1))


def _mirrors() -> dict[str, str]:
    alike = {name: name for name in CLASSES if name not in (*_ONE_WAY.split(), *MARKS)}
    return alike | _MIRRORED | {right: left for left, right in _MIRRORED.items()}


if __name__ == "__main__":
    icons = [name for name in CLASSES[CLASSES.index("triangle_left") :] if name not in CONTROLS]
    teach(
        Course(
            name="widgets",
            tiles=Tiles,
            gather=_material,
            widths=(32, 48, 128, 224, 512),
            mirrors=_mirrors(),
            # Which end of a switch is the knob can rest on which is lighter.
            never_inverted=("switch_on", "switch_off"),
            groups={"controls": CONTROLS, "icons": icons},
        )
    )
