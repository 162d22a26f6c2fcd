"""Finds the cover of an album."""

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.artwork import artwork_of
from device_agent_sidecar.local.screen.networks.detector import scaled
from device_agent_sidecar.local.screen.player import player_buttons
from device_agent_sidecar.local.screen.scene import Scene

# Squares are looked for at this shorter side of the screen, from this share of it.
_SHORT_SIDE, _SMALLEST = 240, 0.2
# In grey levels.
_STEP = 8
# The share of each side that shows as an edge. A dark picture fades into a dark ground in places.
_EACH_SIDE, _ALL_SIDES = 0.5, 0.75
# A placeholder has fewer colours, or is a smooth gradient.
_PLAINEST, _LEAST_SPREAD = 0.7, 0.25


def covers_of(scene: Scene) -> list[Box]:
    """Return the one square picture of a screen that has a player near it, if there is one."""
    if scene.photographed or not (players := player_buttons(scene)):
        return []
    squares = _square_pictures(scene)
    near = [
        box for box in squares if any(map(box.grown(2 * box.width, box.height).overlaps, players))
    ]
    return near if len(squares) == 1 and not any(map(squares[0].overlaps, players)) else []


def _square_pictures(scene: Scene) -> list[Box]:
    """Return the squares that stand on a calm ground and are full of colours and detail."""
    art, found = artwork_of(scene), list[Box]()
    for box in _squares(scene):
        inner = box.grown(-box.width // 12, -box.height // 12)
        if not any(map(box.overlaps, found)):
            rich = art.plainness(inner) < _PLAINEST and art.spread_of_lines(inner) > _LEAST_SPREAD
            found += [box] * rich
    return found


def _squares(scene: Scene) -> list[Box]:
    """Return the best outlined square of each size, the largest first."""
    scale = min(1.0, _SHORT_SIDE / min(scene.grey.shape))
    pixels = scaled(scene.pixels, scale).astype(np.int16)
    top, bottom = _edges(pixels)
    left, right = (sums.T for sums in _edges(pixels.transpose(1, 0, 2)))
    shorter, found = min(pixels.shape[:2]), []
    for side in range(shorter - 2, round(_SMALLEST * shorter), -1):
        across = [sums[:, side:] - sums[:, :-side] for sums in (top, bottom)]
        down = [sums[side:] - sums[:-side] for sums in (left, right)]
        sides = [across[0][:-side], across[1][side:], down[0][:, :-side], down[1][:, side:]]
        shown = np.where(np.min(sides, axis=0) > _EACH_SIDE * side, np.mean(sides, axis=0), 0)
        _, most, _, (x, y) = cv2.minMaxLoc(shown)
        if most > _ALL_SIDES * side:
            found.append(Box(*(round(edge / scale) for edge in (x, y, x + side, y + side))))
    return found


def _edges(pixels: NDArray[np.int16]) -> list[NDArray[np.int16]]:
    """Sum along each row the edges that have a calm ground above, and those that have it below."""

    def step(one: int, other: int) -> NDArray[np.int16]:
        return np.asarray(abs(np.roll(pixels, -one, 0) - np.roll(pixels, -other, 0)).max(axis=2))

    edge = step(-2, 1)
    calm = (step(-4, -2), step(1, 3))
    return [np.cumsum((edge > _STEP) & (edge > 3 * it), axis=1, dtype=np.int16) for it in calm]
