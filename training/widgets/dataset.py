"""Renders crops in seeded shards, in other processes, while a network learns from them."""

import gzip
import itertools
import multiprocessing
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch

from device_agent_sidecar.local.screen.networks.proposals import CROP_PX

from .lettering import Lettering
from .sprites import Sprites
from .tiles import Tiles

SHARD_CROPS, VALIDATION_SHARDS = 1_000, 20
Shard = tuple[np.ndarray, np.ndarray]


class Material(NamedTuple):
    """All that tiles are drawn from."""

    icons: Sprites
    # Those that validation shows in their place.
    unseen_icons: Sprites
    drawables: Sprites
    lettering: Lettering


def kept(path: Path, gather: Callable[[], Material]) -> Material:
    """Gather the material once. With its file, training needs no fonts, icon sets or browser."""
    if not path.exists():
        path.write_bytes(gzip.compress(pickle.dumps(gather()), compresslevel=4))
    return pickle.loads(gzip.decompress(path.read_bytes()))


class Stock:
    """The crops that have been rendered so far, on the device that trains."""

    def __init__(
        self, tiles: type[Tiles], material: Material, *, crops: int, workers: int, device: str
    ) -> None:
        self._pool = multiprocessing.Pool(workers, _set_up, (tiles, material))
        self._validation = self._pool.map_async(_shard, range(-VALIDATION_SHARDS, 0), 1)
        self._shards = self._pool.imap_unordered(_shard, range(crops // SHARD_CROPS))
        self._crops = torch.empty((crops, CROP_PX, CROP_PX, 3), dtype=torch.uint8, device=device)
        self._labels = torch.empty(crops, dtype=torch.int64, device=device)
        self.count = 0

    def batch(self, size: int) -> tuple[torch.Tensor, torch.Tensor]:
        """Take in a shard if one is ready, and return random crops with their class numbers."""
        with suppress(multiprocessing.TimeoutError, StopIteration):
            crops, labels = self._shards.next(timeout=0 if self.count else None)
            free = slice(self.count, self.count + SHARD_CROPS)
            self._crops[free], self._labels[free] = map(torch.from_numpy, (crops, labels))
            self.count += SHARD_CROPS
        chosen = torch.randint(self.count, (size,), device=self._labels.device)
        return self._crops[chosen], self._labels[chosen]

    def validation(self) -> Shard:
        """Return crops of the unseen icons, with their class numbers."""
        crops, labels = zip(*self._validation.get(), strict=True)
        return np.concatenate(crops), np.concatenate(labels)

    def close(self) -> None:
        self._pool.terminate()


_worker: list[tuple[type[Tiles], Material]] = []


def _set_up(tiles: type[Tiles], material: Material) -> None:
    cv2.setNumThreads(1)
    _worker.append((tiles, material))


def _shard(number: int) -> Shard:
    """Render a shard. Those with a negative number are for validation."""
    tiles, material = _worker[0]
    icons = material.unseen_icons if number < 0 else material.icons
    made = tiles(icons, material.drawables, material.lettering, VALIDATION_SHARDS + number).crops()
    crops, labels = zip(*itertools.islice(made, SHARD_CROPS), strict=True)
    return np.stack(crops), np.array([tiles.classes.index(label) for label in labels])
