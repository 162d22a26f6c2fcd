"""Rebuilds the tell-tale namer: `python -m training.lamps WORK NODE_MODULES SECONDS`."""

from pathlib import Path

from training.widgets.dataset import Material
from training.widgets.lettering import Lettering
from training.widgets.sprites import photographs
from training.widgets.teaching import Course, teach

from .masks import CLASSES, lamp_masks
from .tiles import LampTiles

# Every tenth mask of a class is kept for validation.
_HELD_OUT = 10


def _material(node_modules: Path) -> Material:
    masks = lamp_masks(node_modules, seed=1)
    seen = {k: [m for i, m in enumerate(v) if i % _HELD_OUT != 5] for k, v in masks.items()}
    unseen = {k: v[5::_HELD_OUT] or v for k, v in masks.items()}
    return Material(seen, unseen, photographs(), Lettering(1))


if __name__ == "__main__":
    teach(
        Course(
            name="lamps",
            tiles=LampTiles,
            gather=_material,
            widths=(24, 40, 80, 128, 160),
            mirrors={},
            never_inverted=(),
            groups={"lamps": CLASSES[: CLASSES.index("hazard") + 1]},
        )
    )
