"""Says whether a tile or a round button is lit, as those of quick settings and climate are."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR, graded
from device_agent_sidecar.local.screen.arrays import Witness, arrays_of
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_of, surfaces_under
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Role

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
    if len(answers) != 1 or label.chance(Bar.NONE) < UNCLEAR or _has_a_control(scene, label):
        return UNCLEAR
    return graded(bool(answers.pop()), GOOD)


def _has_a_control(scene: Scene, label: Element) -> bool:
    owned = (one for one, _ in scene.page.belongings(label))
    return any(one.kind in TOGGLES or one.role in (Role.OPTION, Role.BUTTON) for one in owned)


def _is_lit(scene: Scene, labels: list[Box], at: int) -> bool | None:
    """A launcher's icons have colours too, but many, and those that have none differ."""
    lit = {label: plate for label in labels if (plate := _lit_plate(scene, label, labels))}
    # Beside others of their kind, "Bluetooth" and "Hotspot" are switches and not apps.
    known = [lexicon().has("QUICK_SETTING", scene.text.read(box).text) for box in labels]
    quick = known[at] and sum(known) > _FEWEST
    if not _FEWEST <= len(lit) <= len(labels) - _FEWEST:
        return None
    colours = [_colour_in(scene, plate) for plate in lit.values()]
    if np.ptp(colours, axis=0).max() > _VIVID and not quick:
        return None
    first, plate = next(iter(lit.items()))
    greys = np.array(
        [_colour_in(scene, _moved(plate, first, it)) for it in labels if it not in lit]
    )
    alike = np.ptp(greys, axis=0).max() < _GREY and np.ptp(greys, axis=1).max() < _GREY
    drawn = labels[at] in lit or _is_drawn(scene, _moved(plate, first, labels[at]), labels[at])
    return labels[at] in lit if alike and drawn else None


def _lit_plate(scene: Scene, label: Box, labels: list[Box]) -> Box | None:
    """Return the plate in colour that one label alone is on, or stands right under."""
    for one in surfaces_of(scene):
        over = 0 <= label.top - one.box.bottom < _REACH * label.height
        over = over and abs(one.box.centre[0] - label.centre[0]) < label.height < one.box.height
        alone = [it for it in labels if one.holds(it)] == [label] * (not over)
        if alone and np.ptp(one.colour) > _VIVID:
            return one.box
    return None


def _is_drawn(scene: Scene, place: Box, label: Box) -> bool:
    """Tell whether a plate or an icon is where a tile would be. A row's bare label has neither."""
    plated = any(share_inside(it.box, place) > LEANING for it in surfaces_under(scene, label))
    symbols = (one.box for one in scene.page.elements if is_a_symbol(one))
    return plated or any(place.contains(*box.centre) and not box.overlaps(label) for box in symbols)


def _moved(plate: Box, its_label: Box, label: Box) -> Box:
    """Return where a label's plate must be, if it lies as another label's does."""
    x, y = (a - b for a, b in zip(label.centre, its_label.centre, strict=True))
    return Box(plate.left + x, plate.top + y, plate.right + x, plate.bottom + y)


def _colour_in(scene: Scene, box: Box) -> np.ndarray:
    shown = box.intersection(scene.frame)
    return np.asarray(
        np.median(scene.pixels[(shown if shown.area else scene.frame).slices], (0, 1))
    )
