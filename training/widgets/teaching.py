"""Trains a namer for a given time, on a GPU if there is one, and reports on it."""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from device_agent_sidecar.local.screen.networks.proposals import CROP_PX

from . import dataset, network
from .tiles import Tiles

MODELS = Path(__file__).parents[2] / "sidecar/device_agent_sidecar/models"
_RATE, _WARM_UP_SHARE, _REPORT_EVERY = 3e-3, 0.04, 1000
# How far a crop is zoomed, turned and moved at most, as shares of its half side.
_ZOOM, _TURN, _SHIFT = 0.09, 0.04, 0.07


class Course(NamedTuple):
    """What one namer learns."""

    name: str
    tiles: type[Tiles]
    gather: Callable[[Path], dataset.Material]
    widths: tuple[int, int, int, int, int]
    # Each class whose mirror image is a known thing, with the class of that thing.
    mirrors: dict[str, str]
    never_inverted: tuple[str, ...]
    # The classes that each line of the report is about.
    groups: dict[str, list[str]]


def teach(course: Course) -> None:
    """Read the command line, train, export and report."""
    given, device = _options(course), "cuda" if torch.cuda.device_count() else "cpu"
    end = time.monotonic() + given.seconds
    given.work.mkdir(parents=True, exist_ok=True)
    path = given.work / f"{course.name}.pickle.gz"
    material = dataset.kept(path, lambda: course.gather(given.node_modules))
    if not given.seconds:
        return
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    stock = dataset.Stock(
        course.tiles, material, crops=given.crops, workers=given.workers, device=device
    )
    model = network.Classifier(course.widths, len(course.tiles.classes))
    model.to(device)
    if given.start:
        network.start_from(given.start, model, stock.batch(dataset.SHARD_CROPS)[0])
    for _ in _train(model, stock, _Variations(course, device), given.batch, end):
        network.export(model, course.tiles.classes, given.out / f"{course.name}.onnx")
    crops, labels = stock.validation()
    with torch.no_grad():
        batches = torch.from_numpy(crops).to(device).split(given.batch)
        chances = torch.cat([model.eval()(batch) for batch in batches]).softmax(1).cpu().numpy()
    _report(course, chances, labels)
    stock.close()


def _options(course: Course) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=f"Rebuilds {course.name}.onnx.")
    parser.add_argument("work", type=Path, help="keeps the sprites that crops are drawn from")
    parser.add_argument("node_modules", type=Path, help="of training/package.json")
    parser.add_argument("seconds", type=int, help="to train for; 0 only gathers the sprites")
    parser.add_argument("--crops", type=int, default=1_000_000, help="at most; 5 GB a million")
    parser.add_argument("--workers", type=int, default=1, help="processes that render")
    parser.add_argument("--batch", type=int, default=128)
    parser.add_argument("--start", type=Path, help="an earlier namer to go on from")
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder for the network")
    return parser.parse_args()


class _Variations:
    """Mirrors, inverts, recolours and moves crops, so that only the shape names one."""

    def __init__(self, course: Course, device: str) -> None:
        classes = course.tiles.classes
        mirrors = [classes.index(course.mirrors[c]) if c in course.mirrors else -1 for c in classes]
        self._mirrors = torch.tensor(mirrors, device=device)
        self._inverts = torch.tensor([c not in course.never_inverted for c in classes]).to(device)
        self._same = torch.eye(2, 3, device=device)
        self._zoom = self._same * _ZOOM
        self._skew = torch.tensor([[0.02, _TURN, _SHIFT], [_TURN, 0.02, _SHIFT]], device=device)

    def __call__(self, crops: torch.Tensor, labels: torch.Tensor) -> tuple[torch.Tensor, ...]:
        count, device = len(crops), crops.device
        chance = torch.rand(3, count, device=device)
        flip = (chance[0] < 0.4) & (self._mirrors[labels] >= 0)
        invert = (chance[1] < 0.3) & self._inverts[labels]
        moves = self._same + self._zoom * (2 * chance[2, :, None, None] - 1)
        moves += self._skew * (2 * torch.rand(count, 2, 3, device=device) - 1)
        moves[:, 0] *= 1 - 2 * flip[:, None]
        grid = functional.affine_grid(moves, [count, 3, CROP_PX, CROP_PX], align_corners=False)
        # A network that saw only resampled crops would never have seen a sharp one.
        mode = np.random.choice(["bilinear", "nearest"])
        pixels = functional.grid_sample(
            crops.permute(0, 3, 1, 2).float(), grid, str(mode), "border", align_corners=False
        )
        pixels = torch.where(invert[:, None, None, None], 255 - pixels, pixels)
        pixels = torch.stack([pixels[:, plane] for plane in np.random.permutation(3)], dim=3)
        return pixels, torch.where(flip, self._mirrors[labels], labels)


def _train(
    model: network.Classifier, stock: dataset.Stock, varied: _Variations, batch: int, end: float
) -> Iterator[None]:
    """Train until a time. Pause now and then, and at the end, for the network to be saved."""
    optimisers = _optimisers(model)
    start, step = time.monotonic(), 0
    while (done := (time.monotonic() - start) / (end - start)) < 1:
        rate = _RATE * min(done / _WARM_UP_SHARE + 0.01, (1 - done) / (1 - _WARM_UP_SHARE))
        step += 1
        crops, labels = varied(*stock.batch(batch))
        with torch.autocast(crops.device.type, torch.bfloat16):
            loss = functional.cross_entropy(model(crops), labels, label_smoothing=0.003)
        model.zero_grad()
        loss.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        if step % _REPORT_EVERY == 0:
            print(
                f"{done:.0%}: step {step}, {stock.count} crops, loss {loss.item():.3f}", flush=True
            )
            yield
    print(f"{step} steps of {batch} crops, out of {stock.count}")
    yield


def _optimisers(model: network.Classifier) -> list[torch.optim.Optimizer]:
    """Return Muon for the inner convolutions, which learn faster by it, and AdamW for the rest."""
    inner = [one.weight for one in model.modules() if isinstance(one, network.Convolution)][1:]
    inner = [one for one in inner if one.requires_grad]
    rest = [one for one in model.parameters() if all(one is not it for it in inner)]
    return [
        torch.optim.Muon(inner, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, weight_decay=0.05, fused=True),
    ]


def _report(course: Course, chances: np.ndarray, labels: np.ndarray) -> None:
    guesses = chances.argmax(axis=1)
    for name, classes in course.groups.items():
        group = [course.tiles.classes.index(one) for one in classes]
        present, right = np.isin(labels, group), guesses == labels
        print(f"{name}: {present.sum()} crops, {right[present].mean():.1%} right")
        for least in (0.9, 0.97):
            claimed = np.isin(guesses, group) & (chances.max(axis=1) >= least)
            recall, precision = (right & claimed)[present].mean(), right[claimed].mean()
            print(f"  at {least}, recall {recall:.1%}, precision {precision:.1%}")
