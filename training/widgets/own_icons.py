"""Draws masks of the icons that real screens show in more forms than the public sets do."""

import math
import random
from collections.abc import Callable

import cv2
import numpy as np

from .paint import fitted


def gear(rng: random.Random) -> np.ndarray:
    """A cog with more teeth than icon sets give it, as launchers draw it."""
    angles = np.linspace(0, math.tau, 240, endpoint=False)
    teeth = (np.sin(angles * rng.randint(6, 12) + rng.uniform(0, 6)) * rng.uniform(1, 4)).clip(
        -1, 1
    )
    radii = 30 - rng.uniform(2.5, 4.5) * (1 - teeth)
    outline = (32 + radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]).astype(np.int32)
    mask, hub = np.zeros((64, 64), np.uint8), rng.randint(8, 15)
    if rng.random() < 0.55:
        cv2.fillPoly(mask, [outline], 255, cv2.LINE_AA)
        cv2.circle(mask, (32, 32), hub, 0, rng.choice([-1, -1, 4]), cv2.LINE_AA)
    else:
        cv2.polylines(mask, [outline], True, 255, width := rng.randint(2, 4), cv2.LINE_AA)
        cv2.circle(mask, (32, 32), hub, 255, width, cv2.LINE_AA)
    return mask


def battery(rng: random.Random) -> np.ndarray:
    """The status bar's battery, upright or lying, part full, perhaps with a number in it."""
    width = rng.randint(30, 42)
    mask, nub = np.zeros((64, width), np.uint8), rng.randint(5, 8)
    mask[nub:] = mask[:nub, round(width * 0.3) : round(width * 0.7)] = 255
    level = rng.choice([0, rng.randint(8, 50)])
    if rng.random() < 0.6:
        mask[:level] //= 3
    else:
        mask[nub + 4 : level, 4:-4] = 0
    if rng.random() < 0.5:
        return mask
    mask = np.ascontiguousarray(np.rot90(mask, -1))
    if rng.random() < 0.4:
        digits = np.zeros_like(mask)
        cv2.putText(digits, str(rng.randint(5, 99)), (12, width // 2 + 8), 0, 0.8, 255, 2)
        mask = cv2.absdiff(mask, digits)
    return mask


def weakened(mask: np.ndarray, rng: random.Random) -> np.ndarray:
    """Wi-Fi with its outer arcs faded."""
    rows, columns = np.indices(mask.shape)
    reach = np.hypot(rows - len(mask), columns - mask.shape[1] / 2) / len(mask)
    return np.where(reach > rng.uniform(0.45, 0.8), mask // 5 * 2, mask)


def signal(rng: random.Random) -> np.ndarray:
    """Rising bars or Android's wedge, partly faded, and perhaps with the network's name."""
    mask = rng.choice([_bars, _wedge])(rng)
    if rng.random() < 0.3:
        mask = np.pad(mask, ((4, 0), (rng.randint(8, 20), 0)))
        cv2.putText(mask, rng.choice(["4G", "5G", "3G", "LTE", "H+"]), (0, 20), 0, 0.8, 255, 2)
    return mask


def _wedge(rng: random.Random) -> np.ndarray:
    mask = np.ascontiguousarray(np.tri(64, dtype=np.uint8)[:, ::-1]) * 255
    mask[:, rng.choice([64, rng.randint(28, 52)]) :] //= 3
    return mask


def _bars(rng: random.Random) -> np.ndarray:
    count, mask = rng.choice([4, 4, 5]), np.zeros((rng.randint(42, 64), 64), np.uint8)
    pitch, fill, lit = 64 // count, rng.uniform(0.4, 0.82), rng.choice([count, rng.randint(1, 4)])
    lowest, faded = rng.uniform(0.15, 0.4), rng.randint(70, 120)
    for bar, share in enumerate(np.linspace(lowest, 1, count)):
        columns = slice(bar * pitch, bar * pitch + round(pitch * fill))
        mask[round(len(mask) * (1 - share)) :, columns] = 255 if bar < lit else faded
    return _cut_to_ink(mask)


def manoeuvre(rng: random.Random, degrees: float) -> np.ndarray:
    """The arrow of a route, which comes from below and bends to the left by an angle."""
    width, radius = rng.randint(14, 36), rng.choice([rng.uniform(18, 55), rng.uniform(1, 40)])
    radius = max(radius, 1.5 * width) if degrees > 150 else radius
    angles = np.linspace(0, math.radians(degrees), 16)
    bend = 200 + radius * np.c_[np.cos(angles) - 1, -np.sin(angles)]
    ahead = -np.array([math.sin(angles[-1]), math.cos(angles[-1])])
    neck = bend[-1] + ahead * (rng.uniform(15, 45) + max(0, 35 - radius))
    start = (200, 200 + rng.uniform(50, 100) + max(0, 30 - radius))
    mask = np.zeros((400, 400), np.uint8)
    cv2.polylines(mask, [np.vstack([start, bend, neck]).astype(np.int32)], False, 255, width)
    mask[round(start[1]) :] *= rng.random() < 0.4
    barbed = rng.random() < 0.35
    half = width * (rng.uniform(0.7, 1) + 0.4 * barbed) + rng.uniform(12, 20)
    wing, tip = (
        ahead[::-1] * (half, -half),
        neck + ahead * half * rng.uniform(1, 1.5 - 0.4 * barbed),
    )
    head = np.array([neck + wing, tip, neck - wing], np.int32)
    if barbed:
        cv2.polylines(mask, [head], False, 255, round(width * rng.uniform(0.7, 1)))
        cv2.line(mask, neck.astype(int).tolist(), head[1].tolist(), 255, round(width * 0.9))
    else:
        cv2.fillPoly(mask, [head], 255)
    return fitted(_cut_to_ink(mask), 64)


def _cut_to_ink(mask: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


def _mirrored(mask: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(mask[:, ::-1])


# For each class, the share of its icons that are drawn here, and how.
OWN_ICONS: dict[str, tuple[float, Callable[[random.Random], np.ndarray]]] = {
    "settings": (0.2, gear),
    "battery": (0.3, battery),
    "signal": (0.5, signal),
    "arrow_up": (0.2, lambda rng: manoeuvre(rng, 0)),
    "turn_left": (0.65, lambda rng: manoeuvre(rng, 90)),
    "turn_right": (0.65, lambda rng: _mirrored(manoeuvre(rng, 90))),
    "bear_left": (0.8, lambda rng: manoeuvre(rng, rng.uniform(30, 52))),
    "bear_right": (0.8, lambda rng: _mirrored(manoeuvre(rng, rng.uniform(30, 52)))),
    "u_turn": (0.7, lambda rng: manoeuvre(rng, 180)),
}
