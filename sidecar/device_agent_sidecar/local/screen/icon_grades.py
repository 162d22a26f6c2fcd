"""Says how sure the icon namer is, and how much it proves that an icon was not found."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.calibration import ICON_MODEL, PASS_THRESHOLD, calibrated
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING
from device_agent_sidecar.local.screen.icon_names import MEANINGS, Icon
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.networks.namer import (
    name_boxes,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

# On a flat ground at least this share of the pixels equal their neighbour.
_FLAT = 0.6
# The share of a plain glyph that is ink or ground, and not their blend.
_TWO_TONE = 0.7
_NAMED = frozenset(name for meaning in MEANINGS.values() for name in meaning.classes)


def sharpened(chance: float) -> float:
    """Calibrated upwards only: a glimpse must still stand in the way of an absence."""
    return max(chance, calibrated(ICON_MODEL, chance))


def search_grade(scene: Scene, area: Box, meaning: Icon) -> tuple[float, str]:
    """Grade a search. One that proves an absence must put another name to every icon."""
    icons = [one.box for one in scene.page.of_kind(Kind.ICON) if one.box.overlaps(area)]
    others = _NAMED.difference(meaning.classes, meaning.akin)
    pictured = any(one.box.overlaps(area) for one in scene.page.of_kind(Kind.PICTURE, Kind.MAP))
    strange = next((box for box in icons if not _is_one_of(scene, box, others)), None)
    if meaning.varied:
        sure = icons and not (strange or pictured or scene.photographed) and _is_flat(scene, area)
        return FAIR if sure else LEANING, "it is drawn in more ways than the pre-check knows"
    plain = bool(icons) and (not strange or all(_is_a_plain_glyph(scene, box) for box in icons))
    if scene.photographed or not (plain or _is_flat(scene, area)):
        return LEANING, "icons are easily missed in a photograph or on a picture"
    if strange:
        return FAIR, f"the icon at {scene.where(strange)} has no name"
    return (FAIR if pictured or not _is_flat(scene, area) else GOOD), ""


def _is_a_plain_glyph(scene: Scene, box: Box) -> bool:
    """Tell whether an icon is in one ink on a calm ground, as the classifier knows them best."""
    ink, ground = ink_and_ground(scene, box)
    patch = scene.pixels[box.grown(2, 2).intersection(scene.frame).slices].reshape(-1, 3)
    apart = np.minimum(*(np.linalg.norm(patch - colour, axis=1) for colour in (ink, ground)))
    return bool(np.mean(apart < np.linalg.norm(ink - ground) / 5) > _TWO_TONE)


def _is_one_of(scene: Scene, box: Box, classes: frozenset[str]) -> bool:
    glyph = name_boxes(scene, [box])[0]
    return glyph.name in classes and sharpened(glyph.chance(glyph.name)) >= PASS_THRESHOLD


def _is_flat(scene: Scene, area: Box) -> bool:
    """Tell whether an area is drawn in flat colours. Stripes are flat in only one direction."""
    grey = scene.grey[area.intersection(scene.frame).slices]
    samples = grey[::4], grey.T[::4]
    return min(grey.shape) > 1 and all(np.mean(s[:, 1:] == s[:, :-1]) >= _FLAT for s in samples)
