"""Rebuilds the tell-tale classifier: `python -m training.lamps WORK NODE_MODULES STEPS`."""

import argparse
import itertools
import json
import pickle
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from device_agent_sidecar.local.screen.networks.proposals import CROP_PX
from device_agent_sidecar.local.screen.networks.session import MODELS
from training.screen import loop
from training.widgets.lettering import Lettering

from .masks import CLASSES, lamp_masks
from .tiles import LampTiles

BATCH, SHARD_CROPS, VALIDATION_CROPS = 128, 10_000, 4_000
_LAMPS = CLASSES.index("hazard") + 1
# Every tenth mask of a class is kept for validation.
_HELD_OUT = 10


class Classifier(nn.Module):
    """Crops (N, 40, 40, 3; BGR, 0 to 255) to one logit per class."""

    def __init__(self) -> None:
        super().__init__()
        widths = [(3, 24, 2), (24, 40, 2), (40, 40, 1), (40, 64, 2), (64, 64, 1), (64, 96, 2)]
        self.layers = nn.Sequential(
            *(loop.convolution(*width) for width in widths),
            nn.Flatten(),
            nn.Linear(96 * 9, 96, bias=False),
            nn.BatchNorm1d(96),
            nn.ReLU(inplace=True),
            nn.Linear(96, len(CLASSES)),
        )

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        # Each crop is brought to one contrast, so that a dark lamp is named as a lit one is.
        pixels = crops.float().permute(0, 3, 1, 2)
        pixels = pixels - pixels.mean(dim=(2, 3), keepdim=True)
        spread = (pixels * pixels).mean(dim=(1, 2, 3), keepdim=True).sqrt()
        return self.layers(pixels / (spread + 4))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="for the rendered crops and the checkpoint")
    parser.add_argument("node_modules", type=Path, help="of training/package.json")
    parser.add_argument("steps", type=int, help="0 only exports the checkpoint")
    parser.add_argument("--shards", type=int, default=13, help="of 10,000 crops each")
    given = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    given.work.mkdir(parents=True, exist_ok=True)

    validation, *shards = _rendered(given.work, given.node_modules, given.shards)
    crops, labels = map(np.concatenate, zip(*shards, strict=True))
    network = Classifier()

    def losses_of(rng: np.random.Generator) -> loop.Losses:
        chosen = rng.integers(len(crops), size=BATCH)
        logits = network(torch.from_numpy(_varied(crops[chosen], rng)))
        answers = torch.from_numpy(labels[chosen])
        return {"class": functional.cross_entropy(logits, answers, label_smoothing=0.003)}

    loop.train(network, losses_of, steps=given.steps, rate=4e-3, checkpoint=given.work / "lamps.pt")
    answering = nn.Sequential(network, nn.Softmax(dim=1)).eval()
    _export(answering, MODELS / "lamps.onnx")
    _report(answering, *validation)


def _rendered(work: Path, node_modules: Path, shards: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return the validation shard and then the training ones. Each is kept for a rerun."""
    if not (stored := work / "masks.pickle").exists():
        stored.write_bytes(pickle.dumps(lamp_masks(node_modules, seed=1)))
    masks, lettering = pickle.loads(stored.read_bytes()), Lettering(1)
    paths = [work / f"crops-{number}.npz" for number in range(shards + 1)]
    for number, path in enumerate(paths):
        if not path.exists():
            share = {
                label: [m for i, m in enumerate(named) if (i % _HELD_OUT == 5) != bool(number)]
                for label, named in masks.items()
            }
            made = LampTiles(share, lettering, number).crops()
            count = SHARD_CROPS if number else VALIDATION_CROPS
            crops, labels = zip(*itertools.islice(made, count), strict=True)
            np.savez(path, crops=np.stack(crops), labels=[CLASSES.index(k) for k in labels])
    return [(shard["crops"], shard["labels"]) for shard in map(np.load, paths)]


def _varied(crops: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Shift crops and change their colours. Only the shape may name a lamp."""
    inverted = rng.random(len(crops)) < 0.3
    crops[inverted] = 255 - crops[inverted]
    rows, columns = (
        (np.arange(CROP_PX) + by).clip(0, CROP_PX - 1) for by in rng.integers(-2, 3, 2)
    )
    return crops.take(rows, 1).take(columns, 2).take(rng.permutation(3), 3)


def _export(network: nn.Module, path: Path) -> None:
    example = {"crops": torch.zeros(1, CROP_PX, CROP_PX, 3, dtype=torch.uint8)}
    loop.export(network, example, ["probabilities"], {"crops": [0], "probabilities": [0]}, path)
    graph = onnx.load(path)
    onnx.helper.set_model_props(graph, {"classes": json.dumps(CLASSES)})
    onnx.save(graph, path)


@torch.no_grad()
def _report(network: nn.Module, crops: np.ndarray, labels: np.ndarray) -> None:
    chances = torch.cat([network(batch) for batch in torch.from_numpy(crops).split(BATCH)]).numpy()
    guesses, lamps = chances.argmax(axis=1), labels < _LAMPS
    claimed, right = (guesses < _LAMPS) & (chances.max(axis=1) >= 0.97), guesses == labels
    print(
        f"{len(labels)} crops, {lamps.sum()} of lamps: {right[lamps].mean():.1%} right; at 0.97, "
        f"recall {(right & claimed)[lamps].mean():.1%}, precision {right[claimed].mean():.1%}"
    )
    for label, guess in zip(labels[claimed & ~right], guesses[claimed & ~right], strict=True):
        print(f"{CLASSES[label]} was surely named {CLASSES[guess]}")


if __name__ == "__main__":
    main()
