"""Loads drawn pages, and wears them as screenshots and cameras do."""

import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np

# Every fiftieth page is kept for validation.
_VALIDATION_STEP = 50


def page_paths(folder: Path, *, validation: bool = False) -> list[Path]:
    paths = sorted(folder.glob("*.json"), key=lambda path: int(path.stem))
    return [path for path in paths if (int(path.stem) % _VALIDATION_STEP == 7) == validation]


def load_page(path: Path) -> tuple[np.ndarray, dict[str, Any]]:
    return cv2.imread(str(path.with_suffix(".jpg"))), json.loads(path.read_bytes())


def worn(pixels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return the picture dimmed, blurred, noisy or compressed, each by chance."""
    if rng.random() < 0.3:
        gain, gamma = rng.uniform(0.6, 1.05), rng.uniform(0.75, 1.35)
        levels = (np.arange(256) / 255) ** gamma * 255 * gain + rng.uniform(0, 30) * (gain < 0.9)
        pixels = cv2.LUT(pixels, levels.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.3:
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.4, 1.0))
    if rng.random() < 0.05:
        noise = rng.standard_normal((*pixels.shape[:2], 1), np.float32) * rng.uniform(1, 6)
        pixels = (pixels + noise).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.2:
        _, packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.integers(35, 85)])
        pixels = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return pixels


def is_numeric(element: dict[str, Any]) -> bool:
    """Tell whether a text has a digit."""
    return any(character.isdigit() for character in element.get("text", ""))
