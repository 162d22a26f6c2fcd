"""Finds icons by name."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.calibration import ICON_MODEL, calibrated
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.icon_names import MEANINGS
from device_agent_sidecar.local.screen.lamp_names import LOOKS
from device_agent_sidecar.local.screen.lamps import find_lamps
from device_agent_sidecar.local.screen.networks.namer import NamedBox, name_boxes, name_carefully
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES, icon_shapes
from device_agent_sidecar.local.screen.terms import Kind

_WORTH_A_MENTION = 0.03
# A lookalike of another name, or a shape that may be a character, goes no higher.
_DOUBTFUL = 0.6


def find_icons(scene: Scene, name: str, area: Box, *, lamp: bool = False) -> Search:
    """Look for a built-in icon or a lit tell-tale. A battery or a fuel pump may be either."""
    if name in LOOKS and (lamp or name not in MEANINGS):
        return find_lamps(scene, name, area)
    if (meaning := MEANINGS.get(name)) is None:
        return Search(sightings=(), thoroughness=UNCLEAR, note="it is not a built-in icon")
    shapes = sorted(icon_shapes(scene, area), key=lambda box: -box.area)
    glyphs = name_boxes(scene, shapes[:MOST_SHAPES])
    called = f"{'an' if name[0] in 'aeiou' else 'a'} {name.replace('_', ' ')} icon"
    sightings = []
    for glyph in glyphs:
        if glyph.chance(*meaning.classes, *meaning.akin) >= _WORTH_A_MENTION:
            chance = sureness(scene, glyph, meaning.classes, glyphs)
            chance = max(chance, _DOUBTFUL * sureness(scene, glyph, meaning.akin, glyphs))
            sightings.append(Sighting(box=glyph.box, probability=chance, name=called))
    thoroughness, note = _thoroughness(scene, area, len(shapes))
    return Search(sightings=one_a_place(sightings), thoroughness=thoroughness, note=note)


def sureness(
    scene: Scene, glyph: NamedBox, classes: tuple[str, ...], others: list[NamedBox]
) -> float:
    """The classifier's mean over three framings, lowered where the shape is part of another."""
    if (chance := glyph.chance(*classes)) < 0.3:
        return chance
    chance = sharpened(name_carefully(scene, glyph.box).chance(*classes))
    for whole in others:
        larger = 1.25 * glyph.box.area < whole.box.area < 5 * glyph.box.area
        # The triangle of "next" is a fine "play", and the cone of "mute" a fine "volume".
        if larger and share_inside(glyph.box, whole.box) > 0.9:
            rival = 1 - whole.chance("other", "text", "radio_off", "checkbox_off", *classes)
            chance *= 1 - rival if rival > 0.6 else 1
    if _in_a_word(scene, glyph.box):
        return min(chance, _DOUBTFUL)
    return chance


def sharpened(chance: float) -> float:
    """Calibrated upwards only: a glimpse must still stand in the way of an absence."""
    return max(chance, calibrated(ICON_MODEL, chance))


def one_a_place(sightings: list[Sighting]) -> tuple[Sighting, ...]:
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda s: -s.probability):
        if sighting.probability >= _WORTH_A_MENTION and not any(
            sighting.box.overlaps(k.box) for k in kept
        ):
            kept.append(sighting)
    return tuple(kept)


def _in_a_word(scene: Scene, box: Box) -> bool:
    """Whether the reader sees a letter here: X is no close button, nor Q a magnifier."""
    text = scene.text
    for place in (element.box for element in scene.page.of_kind(Kind.TEXT)):
        if share_inside(box, place.grown(2, 2)) > 0.7 and place.width > 1.5 * box.width:
            glyphs = text.read(place).glyphs
            for index, glyph in enumerate(glyphs):
                here = box.left <= (glyph.left + glyph.right) / 2 <= box.right
                joined = any(
                    g.character.isalnum()
                    for g in glyphs[max(0, index - 1) : index + 2]
                    if g is not glyph
                )
                if here and joined and glyph.character.isalnum() and glyph.probability > 0.9:
                    return True
    return False


def _thoroughness(scene: Scene, area: Box, shapes: int) -> tuple[float, str]:
    """Flat icons on a flat ground are found; drawn, glossy and photographed ones often are not."""
    if shapes > MOST_SHAPES:
        return 0.5, "the area is too busy to search in full"
    sample = scene.grey[area.intersection(scene.frame).slices][::4]
    flat = float(np.mean(sample[:, 1:] == sample[:, :-1])) if sample.size > len(sample) else 0
    if scene.photographed or flat < 0.6:
        return 0.8, "icons are easily missed in a photograph or on a picture"
    return 0.95, ""
