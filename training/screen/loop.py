"""The training loop and the export that both networks share."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

Losses = dict[str, torch.Tensor]
_SAVE_EVERY, _WARM_UP_STEPS = 200, 150
# The rate stays at its peak until this share of the steps is left, so a run can be lengthened.
_COOLING_SHARE = 0.4


def given_options(description: str | None) -> argparse.Namespace:
    """Read the command line, and seed torch."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("pages", type=Path, help="the drawn pages; the checkpoint is kept there")
    parser.add_argument("steps", type=int, help="0 only exports the checkpoint")
    parser.add_argument("--threads", type=int, default=1)
    given = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(given.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    return given


def convolution(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def train(
    network: nn.Module,
    losses_of: Callable[[np.random.Generator], Losses],
    *,
    steps: int,
    rate: float,
    checkpoint: Path,
) -> None:
    """Train up to a number of steps, going on from the checkpoint if there is one."""
    optimiser, done = _Muon(network, rate), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load(saved["optimiser"])
        done = saved["step"]
    network.train()
    totals: dict[str, float] = defaultdict(float)
    for step in range(done + 1, steps + 1):
        losses = losses_of(np.random.default_rng(step))
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step(min(1, step / _WARM_UP_STEPS, (steps - step + 1) / (_COOLING_SHARE * steps)))
        for name, loss in losses.items():
            totals[name] += loss.item() / _SAVE_EVERY
        if step % _SAVE_EVERY == 0 or step == steps:
            state = {"network": network.state_dict(), "optimiser": optimiser.state(), "step": step}
            torch.save(state, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            means = " ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(time.strftime("%X"), step, means, flush=True)
            totals.clear()


class _Muon:
    """Muon for the hidden weights, seen as matrices, and AdamW for the rest."""

    def __init__(self, network: nn.Module, rate: float) -> None:
        self._network, self._rate = network, rate
        hidden = [p for p in network.parameters() if p.ndim > 1 and min(p.shape[:2]) >= 24]
        rest = [p for p in network.parameters() if all(p is not one for one in hidden)]
        # torch's Muon takes matrices only, so it steps copies of the kernels, laid flat.
        self._pairs = [(p, nn.Parameter(p.detach().flatten(1).clone())) for p in hidden]
        flat = [matrix for _, matrix in self._pairs]
        self._both = (
            torch.optim.Muon(flat, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, weight_decay=0, betas=(0.9, 0.98)),
        )

    @torch.no_grad()
    def step(self, share_of_rate: float) -> None:
        for weights, matrix in self._pairs:
            matrix.copy_(weights.flatten(1))
            matrix.grad = None if weights.grad is None else weights.grad.flatten(1)
        for optimiser in self._both:
            optimiser.param_groups[0]["lr"] = self._rate * share_of_rate
            optimiser.step()
        for weights, matrix in self._pairs:
            weights.copy_(matrix.view(weights.shape))
        self._network.zero_grad()

    def state(self) -> list[dict]:
        return [optimiser.state_dict() for optimiser in self._both]

    def load(self, states: list[dict]) -> None:
        for optimiser, state in zip(self._both, states, strict=True):
            optimiser.load_state_dict(state)


def export(
    network: nn.Module,
    example: dict[str, torch.Tensor],
    outputs: list[str],
    free_axes: dict[str, list[int]],
    path: Path,
) -> None:
    torch.onnx.export(
        network.eval(),
        tuple(example.values()),
        str(path),
        input_names=list(example),
        output_names=outputs,
        dynamic_axes={
            name: {axis: f"{name}_{axis}" for axis in axes} for name, axes in free_axes.items()
        },
        opset_version=17,
        dynamo=False,
    )
