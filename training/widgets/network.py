"""The classifier, its training loop and its export to ONNX."""

import io
import json
import logging
import time
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from device_agent_sidecar.local.screen.networks.proposals import CROP_PX

from .tiles import CLASSES

BATCH = 128
_MIRRORED = [
    ("arrow_left", "arrow_right"),
    ("chevron_left", "chevron_right"),
    ("play", "triangle_left"),
    ("next", "previous"),
    ("fast_forward", "rewind"),
]
_SYMMETRIC = (
    "other settings sliders home wifi pause menu more close warning error microphone notification "
    "power add minus delete star heart person camera location car battery lock apps mail message "
    "calendar brightness globe snowflake search spinner radio_on radio_off checkbox_off arrow_up "
    "arrow_down chevron_up chevron_down download airplane fan phone refresh"
)
log = logging.getLogger(__name__)


def _block(inputs: int, outputs: int, size: int, stride: int) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Classifier(nn.Module):
    """Crops (N, 40, 40, 3; BGR, 0 to 255) to one logit per class."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _block(3, 32, 4, 2),
            _block(32, 48, 3, 2),
            _block(48, 48, 3, 1),
            _block(48, 96, 3, 2),
            _block(96, 96, 3, 1),
            _block(96, 160, 3, 2),
        )
        self.head = nn.Sequential(
            nn.Flatten(),
            nn.Linear(160 * 9, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
            nn.Linear(192, len(CLASSES)),
        )

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        # Each crop is brought to one contrast, so dimmed and pale controls look like bright ones.
        pixels = crops.float().permute(0, 3, 1, 2)
        pixels = pixels - pixels.mean(dim=(2, 3), keepdim=True)
        spread = (pixels * pixels).mean(dim=(1, 2, 3), keepdim=True).sqrt()
        return self.head(self.features(pixels / (spread + 4)))


def train(crops: np.ndarray, labels: np.ndarray, *, epochs: int, seed: int) -> Classifier:
    torch.manual_seed(seed)
    model = Classifier().to(memory_format=torch.channels_last)
    steps = len(crops) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=steps * epochs, pct_start=0.15
    )
    pictures, answers, mirror = torch.from_numpy(crops), torch.from_numpy(labels), _mirror_classes()
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(crops))[: steps * BATCH].view(steps, BATCH):
            inputs, targets = _augment(pictures[batch], answers[batch], mirror)
            loss = functional.cross_entropy(model(inputs), targets, label_smoothing=0.003)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        log.info(
            "epoch %d: loss %.3f, %.0f CPU-seconds", epoch + 1, total / steps, time.process_time()
        )
    return model.eval()


@torch.no_grad()
def logits_of(model: Classifier, crops: np.ndarray) -> torch.Tensor:
    return torch.cat([model(batch) for batch in torch.from_numpy(crops).split(BATCH)])


def fit_temperature(logits: torch.Tensor, labels: np.ndarray) -> float:
    """The divisor of the logits under which the validation answers are likeliest."""
    answers = torch.from_numpy(labels)
    options = np.arange(0.5, 2, 0.02).round(2).tolist()
    return min(options, key=lambda t: functional.cross_entropy(logits / t, answers).item())


def export(model: Classifier, temperature: float, path: Path) -> None:
    class Calibrated(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, crops: torch.Tensor) -> torch.Tensor:
            return torch.softmax(self.model(crops) / temperature, dim=1)

    buffer = io.BytesIO()
    torch.onnx.export(
        Calibrated().eval(),
        (torch.zeros(1, CROP_PX, CROP_PX, 3, dtype=torch.uint8),),
        buffer,
        input_names=["crops"],
        output_names=["probabilities"],
        dynamic_axes={"crops": {0: "count"}, "probabilities": {0: "count"}},
        opset_version=17,
        dynamo=False,
    )
    graph = onnx.load_from_string(buffer.getvalue())
    onnx.helper.set_model_props(graph, {"classes": json.dumps(CLASSES)})
    onnx.save(graph, path)


def _mirror_classes() -> torch.Tensor:
    """Each class's number once mirrored, or -1 where the mirror image is no known thing."""
    pairs = [*_MIRRORED, *((name, name) for name in _SYMMETRIC.split())]
    mirror = torch.full((len(CLASSES),), -1)
    for first, second in pairs:
        mirror[CLASSES.index(first)] = CLASSES.index(second)
        mirror[CLASSES.index(second)] = CLASSES.index(first)
    return mirror


def _augment(
    crops: torch.Tensor, labels: torch.Tensor, mirror: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    flip = (torch.rand(len(crops)) < 0.4) & (mirror[labels] >= 0)
    crops[flip], labels[flip] = crops[flip].flip(2), mirror[labels[flip]]
    # Which end of a switch is the knob can rest on which is lighter, so switches are not inverted.
    switches = (labels == CLASSES.index("switch_on")) | (labels == CLASSES.index("switch_off"))
    invert = (torch.rand(len(crops)) < 0.3) & ~switches
    crops[invert] = 255 - crops[invert]
    rows, columns = (
        (torch.arange(CROP_PX) + shift).clamp(0, CROP_PX - 1)
        for shift in torch.randint(-1, 2, (2,))
    )
    shifted = crops.numpy().take(rows.numpy(), 1).take(columns.numpy(), 2)
    return torch.from_numpy(shifted.take(torch.randperm(3).numpy(), 3)), labels
