"""Finds what may be a toast that the network missed."""

import numpy as np

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind

_EDGE_CONTRAST = 8
# A toast begins below this share of the height, and reaches under so many lines beyond its text.
_LOW, _PLATE = 0.6, 2
# Levels between the channels of a ground that is still called grey.
_TINT = 30


def toast_by_its_plate(scene: Scene) -> Finding | None:
    """The network takes many a toast for a button, so such a button bars an absence."""
    for text in scene.page.of_kind(Kind.TEXT):
        if text.bar is Bar.NONE and _is_on_a_low_plate(scene, text.box):
            seen = f"the text on a plate at {scene.where(text.box)} may be a toast"
            return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (text.box,))
    return None


def _is_on_a_low_plate(scene: Scene, box: Box) -> bool:
    """Tell whether a text is on a grey plate of its own, low in the middle of the screen."""
    frame, ground = scene.frame, ink_and_ground(scene, box)[1]
    if box.top < _LOW * frame.height or np.ptp(ground) > _TINT:
        return False
    middle, top = frame.centre[0], box.top - max(2, box.height // 4)
    column = scene.pixels[
        max(0, top - _PLATE * box.height) : box.bottom + _PLATE * box.height, middle
    ]
    other = abs(column - ground).max(axis=1) > _EDGE_CONTRAST
    return (
        bool(other[0] and other[-1])
        and abs(scene.pixels[top, middle] - ground).max() <= _EDGE_CONTRAST
    )
