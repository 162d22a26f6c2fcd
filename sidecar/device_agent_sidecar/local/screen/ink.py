"""The colours that a text or an icon is drawn in."""

import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.scene import Scene

Bgr = NDArray[np.float32]

# Distance between two colours, in levels, that a change of font weight alone does not make.
_ANOTHER_INK = 40
# Distance between two grounds that compression does not make, and the lightest scrim does.
_ANOTHER_GROUND = 10


def ink_and_ground(scene: Scene, box: Box) -> tuple[Bgr, Bgr]:
    """Return the colour of the strokes in a box, and of what they are drawn on."""
    return scene.memo(("ink and ground", box), lambda: _measured(scene, box))


def _measured(scene: Scene, box: Box) -> tuple[Bgr, Bgr]:
    margin = max(2, box.height // 8)
    padded = box.grown(margin, margin).intersection(scene.frame)
    patch = scene.pixels[padded.slices].astype(np.float32)
    ground = np.median(np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]]), axis=0)
    pixels = patch.reshape(-1, 3)
    distance = np.linalg.norm(pixels - ground, axis=1)
    # The cores of the strokes: their edges are blended with the ground.
    return np.median(pixels[distance >= 0.8 * np.percentile(distance, 97)], axis=0), ground


def differ_in_ink(scene: Scene, one: Box, other: Box) -> bool:
    first, second = (ink_and_ground(scene, box)[0] for box in (one, other))
    return bool(np.linalg.norm(first - second) > _ANOTHER_INK)


def have_one_ground(scene: Scene, one: Box, other: Box) -> bool:
    first, second = (ink_and_ground(scene, box)[1] for box in (one, other))
    return bool(np.linalg.norm(first - second) < _ANOTHER_GROUND)


def is_unbroken_between(scene: Scene, upper: Box, lower: Box) -> bool:
    """Tell whether one ground runs down the margin of two texts, with no gap between two cards."""
    margin = max(0, min(upper.left, lower.left) - max(2, upper.height // 5))
    column = scene.pixels[upper.top : lower.bottom, margin].astype(int)
    return bool(abs(column[2:] - column[:-2]).max(initial=0) < _ANOTHER_GROUND / 2)


def contrast_in(scene: Scene, box: Box) -> float:
    """Return how far the ink in a box is from its ground, in the channel where they differ most."""
    ink, ground = ink_and_ground(scene, box)
    return float(np.abs(ink - ground).max())
