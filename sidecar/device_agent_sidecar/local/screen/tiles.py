"""Says whether a tile or a round button is lit, as those of quick settings and climate are."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR, graded
from device_agent_sidecar.local.screen.arrays import Witness, arrays_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_of
from device_agent_sidecar.local.screen.terms import Bar

# Levels between the channels of a colour, and of a grey.
_VIVID, _GREY = 70, 28
# Of each sort. One lit tile alone may only have the focus.
_FEWEST = 2
# In heights of a caption: how far under its button it stands.
_REACH = 2.5
_VOUCHED = (Witness.NETWORK, Witness.PLATES)


def lit_at(scene: Scene, label: Element) -> float:
    """Return the chance that a label's tile is lit, where some like it are and some are grey."""
    arrays = (one.members for one in arrays_of(scene) if one.witness in _VOUCHED)
    arrays = (one for one in arrays if label in one)
    answers = {_is_lit(scene, [it.box for it in one], one.index(label)) for one in arrays} - {None}
    if len(answers) != 1 or label.chance(Bar.NONE) < LEANING:
        return UNCLEAR
    return graded(bool(answers.pop()), GOOD)


def _is_lit(scene: Scene, labels: list[Box], at: int) -> bool | None:
    """A launcher's icons have colours too, but many, and those that have none differ."""
    lit = {label: plate for label in labels if (plate := _lit_plate(scene, label, labels))}
    if not _FEWEST <= len(lit) <= len(labels) - _FEWEST:
        return None
    first, plate = next(iter(lit.items()))
    greys = np.array([_colour_at(scene, plate, first, it) for it in labels if it not in lit])
    alike = np.ptp(greys, axis=0).max() < _GREY and np.ptp(greys, axis=1).max() < _GREY
    return labels[at] in lit if alike else None


def _lit_plate(scene: Scene, label: Box, labels: list[Box]) -> Box | None:
    """Return the plate in colour that one label alone is on, or stands right under."""
    for one in surfaces_of(scene):
        over = 0 <= label.top - one.box.bottom < _REACH * label.height
        over = over and abs(one.box.centre[0] - label.centre[0]) < label.height < one.box.height
        alone = [it for it in labels if one.holds(it)] == [label] * (not over)
        if alone and np.ptp(one.colour) > _VIVID:
            return one.box
    return None


def _colour_at(scene: Scene, plate: Box, its_label: Box, label: Box) -> np.ndarray:
    """Return the colour where a label's plate must be, if it lies as another label's does."""
    x, y = (a - b for a, b in zip(label.centre, its_label.centre, strict=True))
    moved = Box(plate.left + x, plate.top + y, plate.right + x, plate.bottom + y)
    shown = moved.intersection(scene.frame)
    return np.median(scene.pixels[(shown if shown.area else label).slices], axis=(0, 1))
