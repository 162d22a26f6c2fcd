"""Trains the element detector: `python -m training.screen.detector PAGES STEPS`."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from device_agent_sidecar.local.screen.networks.detector import CELL_PX, LARGE_MARGIN_PX, MODEL
from device_agent_sidecar.local.screen.networks.session import MODELS
from device_agent_sidecar.local.screen.terms import LARGE_KINDS, SMALL_KINDS, Kind

from .loop import Losses, convolution, export, given_options, train
from .pages import is_numeric, load_page, page_paths, worn

# In a smaller crop every cell sees the padding, and the network comes to rely on it.
CROP_PX, CROPS_PER_STEP = 352, 6
_CELLS = CROP_PX // CELL_PX
_FARTHEST_EDGE_PX, _EDGE_UNIT_PX = 48, 12
# How much more often than text a crop is laid over each kind.
_INTEREST = {"switch": 5, "checkbox": 6, "radio": 5, "spinner": 10, "field": 3, "slider": 3}


class Detector(nn.Module):
    """A plain convolutional network with a feature pyramid."""

    def __init__(self) -> None:
        super().__init__()
        block = convolution
        self.down = nn.ModuleList(
            [
                nn.Sequential(block(3, 16, 2), block(16, 32, 2), block(32, 32)),
                nn.Sequential(block(32, 64, 2), block(64, 64), block(64, 64)),
                nn.Sequential(block(64, 96, 2), block(96, 96), block(96, 96)),
                nn.Sequential(block(96, 128, 2), block(128, 128), block(128, 96, dilation=2)),
            ]
        )
        self.up = nn.ModuleList([block(96, 64), block(64, 32), block(32, 32)])
        self.sizes = [len(SMALL_KINDS) + 1, len(LARGE_KINDS) + 1, 4, 1]
        self.head = nn.Conv2d(32, sum(self.sizes), 1)

    def logits(self, pixels: torch.Tensor) -> tuple[torch.Tensor, ...]:
        # The root spreads the dark levels, where dimmed pages have all their contrast.
        features, levels = (pixels.permute(0, 3, 1, 2).float() / 255).sqrt() - 0.5, []
        for stage in self.down:
            levels.append(features := stage(features))
        for stage, level in zip(self.up, levels[-2::-1], strict=True):
            features = stage(functional.interpolate(features, scale_factor=2.0) + level)
        return self.head(features).float().split(self.sizes, 1)

    def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, ...]:
        small, large, edges, digits = self.logits(pixels)
        return small.softmax(1), large.softmax(1), edges * _EDGE_UNIT_PX, digits.sigmoid()


def _cells(low: float, high: float) -> slice:
    """Return the cells whose centres lie between two edges, and at least one."""
    first, end = round(low / CELL_PX), round(high / CELL_PX)
    if end <= first:
        first = int((low + high) / 2 // CELL_PX)
        end = first + 1
    return slice(max(first, 0), max(end, 0))


def _targets(elements: list[dict[str, Any]], boxes: np.ndarray) -> np.ndarray:
    """Return planes: small kind, large kind, four edges, has a digit, weight, height."""
    planes = np.zeros((9, _CELLS, _CELLS), np.float32)
    planes[7] = 1
    y, x = (np.mgrid[:_CELLS, :_CELLS] + 0.5) * CELL_PX
    inside = (boxes[:, 2:] > 0).all(1) & (boxes[:, :2] < CROP_PX).all(1)
    for index in np.flatnonzero(inside):
        kind, (left, top, right, bottom) = Kind(elements[index]["kind"]), boxes[index]
        if kind in LARGE_KINDS:
            margin = LARGE_MARGIN_PX
            at = _cells(top + margin, bottom - margin), _cells(left + margin, right - margin)
            planes[1][at] = LARGE_KINDS.index(kind) + 1
            continue
        height, width = bottom - top, right - left
        across = 0.2 * min(height, width)
        at = (
            _cells(top + 0.24 * height, bottom - 0.24 * height),
            _cells(left + across, right - across),
        )
        planes[0][at] = SMALL_KINDS.index(kind) + 1
        planes[2:6, *at] = x[at] - left, y[at] - top, right - x[at], bottom - y[at]
        planes[6][at] = is_numeric(elements[index]) if kind is Kind.TEXT else -1
        # Small things have few cells, and would otherwise count for little.
        planes[7][at] = np.clip(5 / max(planes[0][at].size, 1) ** 0.5, 1.2, 3.5)
        planes[8][at] = max(height, 8)
    return planes


def _crop(
    pixels: np.ndarray, elements: list[dict[str, Any]], rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    boxes = np.array([element["box"] for element in elements], np.float32).reshape(-1, 4)
    size = np.array(pixels.shape[1::-1])
    side = np.minimum(CROP_PX * np.exp(rng.uniform(-0.35, 0.2) + rng.uniform(-0.08, 0.08, 2)), size)
    centre = rng.uniform(0, size)
    if elements and rng.random() < 0.85:
        interest = np.array([_INTEREST.get(element["kind"], 1) for element in elements])
        chosen = boxes[rng.choice(len(boxes), p=interest / interest.sum())]
        centre = rng.uniform(chosen[:2], chosen[2:]) + rng.uniform(-0.4, 0.4, 2) * side
    side = side.astype(int)
    x, y = corner = (centre - side / 2).clip(0, size - side).astype(int)
    crop = cv2.resize(pixels[y : y + side[1], x : x + side[0]], (CROP_PX, CROP_PX))
    crop = worn(crop, rng)[..., rng.permutation(3)]
    boxes = (boxes - np.tile(corner, 2)) * np.tile(CROP_PX / side, 2)
    return 255 - crop if rng.random() < 0.08 else crop, _targets(elements, boxes)


def _losses(network: Detector, folder: Path, rng: np.random.Generator, paths: list[Path]) -> Losses:
    # Pages may still be being drawn.
    if not paths or rng.random() < 0.01:
        paths[:] = page_paths(folder)
    pages = [load_page(paths[index]) for index in rng.integers(len(paths), size=CROPS_PER_STEP)]
    crops = [_crop(pixels, truth["elements"], rng) for pixels, truth in pages]
    pixels, planes = (torch.from_numpy(np.stack(part)) for part in zip(*crops, strict=True))
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        small, large, edges, digits = network.logits(pixels)
    marked, weights = planes[:, 0] > 0, planes[:, 7]
    wanted = planes[:, 2:6]
    near = (wanted < _FARTHEST_EDGE_PX) * (marked * weights)[:, None]
    errors = (edges * _EDGE_UNIT_PX - wanted).abs() / planes[:, 8:].clamp(min=8)
    text = marked & (planes[:, 6] >= 0)
    kinds = functional.cross_entropy(small, planes[:, 0].long(), reduction="none")
    return {
        "small": 10 * (kinds * weights).mean(),
        "large": 2 * functional.cross_entropy(large, planes[:, 1].long()),
        "edges": 4 * (errors * near).sum() / near.sum().clamp(min=1),
        "digits": 0.4
        * functional.binary_cross_entropy_with_logits(digits[:, 0][text], planes[:, 6][text]),
    }


def main() -> None:
    given = given_options(__doc__)
    network, paths = Detector().to(memory_format=torch.channels_last), []
    train(
        network,
        lambda rng: _losses(network, given.pages, rng, paths),
        steps=given.steps,
        rate=4e-3,
        checkpoint=given.pages / "detector.pt",
    )
    example = {"pixels": torch.zeros(1, 64, 64, 3, dtype=torch.uint8)}
    outputs = ["small", "large", "edges", "digits"]
    free = {"pixels": [1, 2]} | {name: [2, 3] for name in outputs}
    export(network, example, outputs, free, MODELS / MODEL)


if __name__ == "__main__":
    main()
