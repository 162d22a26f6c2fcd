"""Gives a second opinion on the icons that the classifier is seldom quite sure of."""

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Lamp
from device_agent_sidecar.evidence.calibration import pooled
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.networks.namer import LAMPS, name_carefully
from device_agent_sidecar.local.screen.scene import Scene

_KNOWN_AS_LAMPS = {"battery": "charge", "fuel": Lamp.FUEL, "seatbelt": Lamp.SEAT_BELT}
# A cross is compared at this size, where its arms are at most this far from their middle lines.
_SIDE, _ARM = 25, 3.5


def seconded(scene: Scene, box: Box, name: str, chance: float) -> float:
    """Raise the chance of an icon that the network for lamps, or plain geometry, sees too."""
    if name in _KNOWN_AS_LAMPS and chance > UNCLEAR:
        return max(
            chance, pooled(chance, name_carefully(scene, box, LAMPS).chance(_KNOWN_AS_LAMPS[name]))
        )
    if (
        name in ("add", "close")
        and chance > LEANING
        and _is_a_cross(scene, box, upright=name == "add")
    ):
        return max(chance, GOOD)
    return chance


def _is_a_cross(scene: Scene, box: Box, *, upright: bool) -> bool:
    """Tell whether the ink in a box is two strokes of one length that cross in their middles."""
    ink, ground = ink_and_ground(scene, box)
    patch = scene.pixels[box.grown(1, 1).intersection(scene.frame).slices]
    mask = (np.linalg.norm(patch - ink, axis=2) < np.linalg.norm(patch - ground, axis=2)).view(
        np.uint8
    )
    x, y, width, height = cv2.boundingRect(mask)
    if min(width, height) <= 0.85 * max(width, height):
        return False
    drawn = (
        cv2.resize(
            mask[y : y + height, x : x + width] * 255, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA
        )
        > 100
    )
    down, across = abs(np.indices(drawn.shape) - _SIDE // 2)
    off_the_arms = np.minimum(down, across) if upright else abs(down - across) / np.sqrt(2)
    return bool(drawn[off_the_arms == 0].mean() > 0.85 and not drawn[off_the_arms > _ARM].any())
