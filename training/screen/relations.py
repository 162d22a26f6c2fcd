"""Trains the relation network: `python -m training.screen.relations PAGES STEPS`."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from device_agent_sidecar.local.screen.networks.detector import Detection
from device_agent_sidecar.local.screen.networks.features import features_of
from device_agent_sidecar.local.screen.networks.session import MODELS
from device_agent_sidecar.local.screen.terms import LARGE_KINDS, TOGGLES, Bar, Kind, Layer, Role

from .loop import Losses, export, given_options, train
from .pages import is_numeric, load_page, page_paths, worn
from .relation_network import OUTPUTS, RelationNetwork

Example = dict[str, torch.Tensor]
ELEMENTS_PER_STEP, MOST_ELEMENTS = 640, 110
_UNKNOWN = -100
_STRAY_KINDS = ["icon"] * 5 + ["picture", "picture", "text", "field", "slider"]
_STRAY = {"role": "symbol", "owner": -1, "continues": -1, "selected": None, "text": ""}


def _as_detected(elements: list[dict[str, Any]], rng: np.random.Generator) -> list[dict[str, Any]]:
    """Make the detector's mistakes: boxes a little off, some missed, and some invented."""
    found = []
    missed_behind = rng.choice([0.03, 0.03, 0.3, 0.9])
    for index, element in enumerate(elements):
        box, large = np.array(element["box"]), element["kind"] in LARGE_KINDS
        miss = missed_behind if element["covered"] else 0.012 if element["kind"] == "text" else 0.05
        if rng.random() >= (0.3 if large else miss):
            spread = 2.0 if large else 0.4 + 0.025 * (box[3] - box[1])
            mistaken = element["kind"] in TOGGLES and rng.random() < 0.06
            element = element | {"kind": "icon"} if mistaken else element
            found.append(element | {"index": index, "box": box + rng.normal(0, spread, 4)})
        if rng.random() < (0.5 if large else 0.025):
            corner, side = rng.uniform(box[:2] - 60, box[2:] + 60), rng.uniform(8, 40)
            stray = {"kind": rng.choice(_STRAY_KINDS), "index": -2, "on": None}
            place = {name: element[name] for name in ("layer", "bar", "covered", "disabled")}
            found.append(_STRAY | stray | place | {"box": np.r_[corner, corner + side]})
    return found[-MOST_ELEMENTS:]


@cache
def example_of(path: Path) -> Example | None:
    """Return a page's features and answers, or None if it is empty."""
    rng = np.random.default_rng(int(path.stem))
    pixels, truth = load_page(path)
    if not (elements := _as_detected(truth["elements"], rng)):
        return None
    found = [
        Detection(Kind(e["kind"]), tuple(e["box"]), {}, is_numeric(e) != (rng.random() < 0.06))
        for e in elements
    ]
    features = features_of(worn(pixels, rng), found)
    opened = {element["layer"] for element in elements if not element["covered"]}
    page = [*(layer in opened for layer in Layer), truth["mirrored"]]
    answers = {"page": np.array(page, np.float32), "answers": _answers(elements)}
    return {name: torch.from_numpy(one) for name, one in (features | answers).items()}


def _answers(elements: list[dict[str, Any]]) -> np.ndarray:
    """Return columns: role, layer, bar, five flags, owner, item, card, group, line before."""
    place = {element["index"]: at for at, element in enumerate(elements)} | {-1: -1}

    def flag(value: bool | None) -> int:
        return _UNKNOWN if value is None else int(value)

    rows = [
        (
            _UNKNOWN if e["index"] < 0 else list(Role).index(e["role"]),
            list(Layer).index(e["layer"]),
            _UNKNOWN if e["index"] < 0 else list(Bar).index(e["bar"]),
            flag(e.get("on")),
            # A filled button beside a plain one may or may not be called selected.
            flag(None if e["role"] == "button" else e["selected"]),
            flag(None if e["index"] < 0 else e["disabled"]),
            flag(e["covered"]),
            flag("group" in e),
            # What lost its label belongs to no other.
            place.get(e["owner"], -1),
            e.get("item", 0),
            e.get("outerItem", 0),
            e.get("group", 0),
            place.get(e["continues"], -1),
        )
        for e in elements
    ]
    return np.array(rows)


def batch_of(examples: list[Example]) -> Example:
    most = max(len(example["kinds"]) for example in examples)
    fill = {"kinds": -1, "answers": _UNKNOWN}
    batch = {}
    for name in examples[0]:
        parts = [example[name] for example in examples]
        if name == "rules":
            parts = [functional.pad(part, (0, 0, 0, most - len(part))) for part in parts]
        batch[name] = pad_sequence(parts, batch_first=True, padding_value=fill.get(name, 0))
    return batch


def _recoloured(batch: Example, rng: np.random.Generator) -> Example:
    """Swap the channels and change the gain, so that no page is known by its colours."""
    mix = torch.eye(3)[rng.permutation(3)] * torch.tensor(rng.uniform(0.85, 1.05, 3)).float()
    names = ("close", "around", "colours", "thumbnail")
    return batch | {name: (batch[name].float() @ mix).clamp(max=255) for name in names}


def losses_of(network: RelationNetwork, batch: Example) -> Losses:
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        roles, layers, bars, flags, owners, ties, page = network.logits(batch)
    answers, real = batch["answers"], batch["kinds"] >= 0
    count = real.shape[1]

    def choice(logits: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        return functional.cross_entropy(logits.flatten(0, 1), wanted.flatten())

    def either(logits: torch.Tensor, wanted: torch.Tensor, known: torch.Tensor) -> torch.Tensor:
        each = functional.binary_cross_entropy_with_logits(logits, wanted.float(), reduction="none")
        return (each * known).sum()

    losses = {
        "role": choice(roles, answers[..., 0]),
        "layer": choice(layers, answers[..., 1]),
        "bar": 0.7 * choice(bars, answers[..., 2]),
        "owner": 1.5 * choice(owners, answers[..., 8].where(answers[..., 8] != -1, count)),
        "page": 2 * functional.binary_cross_entropy_with_logits(page, batch["page"]),
    }
    weights = {"on": 10, "selected": 3, "disabled": 2, "covered": 0.7, "lead": 0.5}
    for at, (name, weight) in enumerate(weights.items()):
        wanted = answers[..., 3 + at]
        losses[name] = weight * either(flags[..., at], wanted, wanted >= 0) / real.sum()
    holders = answers[..., 9:12]
    same = (holders[:, :, None] == holders[:, None]) & (holders[:, None] > 0)
    follows = answers[..., 12, None] == torch.arange(count)
    known = real[:, :, None] & real[:, None] & ~torch.eye(count, dtype=torch.bool)
    wanted = torch.cat([same, follows[..., None]], -1)
    importance = known[..., None] * torch.tensor([0.4, 0.1, 0.25, 1.0])
    return losses | {"ties": either(ties, wanted, importance) / real.sum()}


def _next_batch(
    paths: list[Path], waiting: list[list[Example]], rng: np.random.Generator
) -> Example:
    """Batch pages of like length, since padding costs as much as elements do."""
    if not waiting:
        drawn = (example_of(paths[i]) for i in rng.choice(len(paths), 160))
        waiting.append([])
        for example in sorted(filter(None, drawn), key=lambda one: len(one["kinds"])):
            if (len(waiting[-1]) + 1) * len(example["kinds"]) > ELEMENTS_PER_STEP:
                waiting.append([])
            waiting[-1].append(example)
    return _recoloured(batch_of(waiting.pop(rng.integers(len(waiting)))), rng)


def main() -> None:
    given = given_options(__doc__)
    network, paths, waiting = RelationNetwork(), page_paths(given.pages), []
    train(
        network,
        lambda rng: losses_of(network, _next_batch(paths, waiting, rng)),
        steps=given.steps,
        rate=3e-3,
        checkpoint=given.pages / "relations.pt",
    )
    example = dict(example_of(paths[0]) or {})
    del example["page"], example["answers"]
    free = {name: [0] for name in [*example, *OUTPUTS] if name not in ("thumbnail", "size", "page")}
    free |= {name: [0, 1] for name in ("rules", "owners", "ties")}
    export(network, example, OUTPUTS, free, MODELS / "relations.onnx")


if __name__ == "__main__":
    main()
