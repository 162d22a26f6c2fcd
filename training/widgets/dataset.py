"""Renders the crops in seeded shards, and keeps them, so that a rerun only trains."""

import itertools
import logging
import pickle
import shutil
import subprocess
from pathlib import Path

import numpy as np

from .kits import kit_sprites
from .lettering import Lettering
from .sprites import Sprites, android_drawables, icon_masks
from .tiles import CLASSES, Tiles

SHARD_CROPS = 10_000
_PACKAGE_JSON = Path(__file__).parents[1] / "package.json"
log = logging.getLogger(__name__)


def render(work: Path, *, shards: int, seed: int) -> tuple[tuple[np.ndarray, ...], ...]:
    """Training and validation (crops, class numbers). Validation icons are never trained on."""
    icons, kits = _sprites(work, seed)
    seen = {k: [m for m in v if not _for_validation(m[0])] for k, v in icons.items()}
    unseen = {k: [m for m in v if _for_validation(m[0])] or v for k, v in icons.items()}
    android, lettering = android_drawables(), Lettering(seed)
    drawables = {k: android.get(k, []) * 2 + kits.get(k, []) for k in android | kits}

    def shard(name: str, masks: Sprites, number: int) -> tuple[np.ndarray, np.ndarray]:
        path = work / f"{name}-{seed}-{number}.npz"
        if not path.exists():
            tiles = Tiles(masks, drawables, lettering, seed * 1000 + number)
            crops, labels = zip(*itertools.islice(tiles.crops(), SHARD_CROPS), strict=True)
            np.savez(path, crops=np.stack(crops), labels=[CLASSES.index(k) for k in labels])
            log.info("rendered %s", path.name)
        with np.load(path) as stored:
            return stored["crops"], stored["labels"]

    training = [shard("train", seen, number) for number in range(1, shards + 1)]
    return tuple(map(np.concatenate, zip(*training, strict=True))), shard("validate", unseen, 0)


def _for_validation(name: str) -> bool:
    return name.startswith(("uil:", "tdesign:"))


def _sprites(work: Path, seed: int) -> tuple[Sprites, Sprites]:
    path, modules = work / f"sprites-{seed}.pickle", work / "node_modules"
    if not path.exists():
        if not modules.exists():
            shutil.copy(_PACKAGE_JSON, work)
            install = ["install", "--ignore-scripts", "--no-audit", "--no-fund"]
            subprocess.run([shutil.which("npm") or "npm", *install], cwd=work, check=True)
        path.write_bytes(pickle.dumps((icon_masks(modules, seed), kit_sprites(modules, seed))))
    return pickle.loads(path.read_bytes())
