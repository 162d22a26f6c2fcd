"""Rebuilds the widget classifier: `python -m training.widgets`. See training/README.md."""

import argparse
import logging
from pathlib import Path

import cv2
import numpy as np
import torch

from . import dataset, network
from .tiles import CLASSES, CONTROLS

ROOT = Path(__file__).parents[2]
MODEL = ROOT / "sidecar/device_agent_sidecar/models/widgets.onnx"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--work", type=Path, default=ROOT / "build/training", help="for rendered data"
    )
    parser.add_argument("--out", type=Path, default=MODEL)
    parser.add_argument("--shards", type=int, default=32, help="of 10,000 crops each")
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--threads", type=int, default=1, help="more is faster; the weights then differ"
    )
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    options.work.mkdir(parents=True, exist_ok=True)

    training, (crops, labels) = dataset.render(
        options.work, shards=options.shards, seed=options.seed
    )
    model = network.train(*training, epochs=options.epochs, seed=options.seed)
    torch.save(model.state_dict(), options.work / "weights.pt")
    logits = network.logits_of(model, crops)
    temperature = network.fit_temperature(logits, labels)
    network.export(model, temperature, options.out)
    print(f"wrote {options.out} (temperature {temperature})")
    _report(torch.softmax(logits / temperature, dim=1).numpy(), labels)


def _report(probabilities: np.ndarray, labels: np.ndarray) -> None:
    guesses, sure = probabilities.argmax(axis=1), probabilities.max(axis=1) >= 0.9
    controls = [CLASSES.index(name) for name in CONTROLS]
    icons = [i for i in range(CLASSES.index("triangle_left"), len(CLASSES)) if i not in controls]
    for name, group in (("controls", controls), ("icons", icons)):
        present, claimed = np.isin(labels, group), np.isin(guesses, group) & sure
        right = guesses == labels
        print(
            f"{name}: {present.sum()} crops, {right[present].mean():.1%} right; at 0.9 or more, "
            f"recall {(right & sure)[present].mean():.1%}, precision {right[claimed].mean():.1%}"
        )


if __name__ == "__main__":
    main()
