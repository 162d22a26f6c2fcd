"""Finds icons by name."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.calibration import ICON_MODEL, PASS_THRESHOLD, calibrated
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.icon_lookalikes import in_a_word, may_be_a_lookalike
from device_agent_sidecar.local.screen.icon_names import MEANINGS, Icon
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.lamp_names import LOOKS
from device_agent_sidecar.local.screen.lamps import find_lamps
from device_agent_sidecar.local.screen.networks.namer import (
    NamedBox,
    name_boxes,
    name_carefully,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.second_looks import seconded
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES, icon_shapes
from device_agent_sidecar.local.screen.terms import Kind

_WORTH_A_MENTION = 0.03
# From this chance a shape is looked at again, and from this one a larger shape is its rival.
_WORTH_A_SECOND_LOOK, _RIVAL = 0.3, 0.6
# On a flat ground at least this share of the pixels equal their neighbour.
_FLAT = 0.6
# The share of a plain glyph that is ink or ground, and not their blend.
_TWO_TONE = 0.7
_NAMED = frozenset(name for meaning in MEANINGS.values() for name in meaning.classes)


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
            returns = ("undo",) * (name == "back" and _is_in_the_corner(scene, glyph.box))
            chance = sureness(scene, glyph, meaning.classes + returns, glyphs)
            # A lookalike of another name bars an absence, and proves nothing.
            chance = max(chance, LEANING * sureness(scene, glyph, meaning.akin, glyphs))
            sightings.append(Sighting(box=glyph.box, probability=chance, name=called))
    thoroughness, note = _thoroughness(scene, area, meaning)
    if len(shapes) > MOST_SHAPES:
        thoroughness, note = UNCLEAR, "the area is too busy to search in full"
    if noise := [one for one in sightings if _is_noise(scene, one)]:
        sightings = [one for one in sightings if one not in noise]
        thoroughness = min(thoroughness, FAIR)
    return Search(sightings=one_a_place(sightings), thoroughness=thoroughness, note=note)


def _is_in_the_corner(scene: Scene, box: Box) -> bool:
    """Tell whether a shape is where "back" is, so that a hooked arrow there is no "undo"."""
    return box.left < 1.5 * box.width and box.top < 2 * box.height


def _is_noise(scene: Scene, glimpse: Sighting) -> bool:
    """Tell whether a glimpse is of a word or a texture, where the screen model has no icon."""
    box = glimpse.box
    wordy = box.width > 2 * box.height and any(
        share_inside(text.box, box) > UNCLEAR for text in scene.page.of_kind(Kind.TEXT)
    )
    faint = glimpse.probability < (LEANING if wordy else UNCLEAR)
    return faint and scene.page.at(box, Kind.ICON) is None


def sureness(
    scene: Scene, glyph: NamedBox, classes: tuple[str, ...], others: list[NamedBox]
) -> float:
    """The classifier's mean over three framings, lowered where the shape is part of another."""
    if (chance := glyph.chance(*classes)) < _WORTH_A_SECOND_LOOK:
        return chance
    chance = sharpened(name_carefully(scene, glyph.box).chance(*classes))
    chance = seconded(scene, glyph.box, classes[0], chance)
    for whole in others:
        larger = 1.25 * glyph.box.area < whole.box.area < 5 * glyph.box.area
        # The triangle of "next" is a fine "play", and the cone of "mute" a fine "volume".
        if larger and share_inside(glyph.box, whole.box) > 0.9:
            rival = 1 - whole.chance("other", "text", "radio_off", "checkbox_off", *classes)
            chance *= 1 - rival if rival > _RIVAL else 1
    if in_a_word(scene, glyph.box) or may_be_a_lookalike(scene, glyph):
        return min(chance, LEANING)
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


def _thoroughness(scene: Scene, area: Box, meaning: Icon) -> tuple[float, str]:
    """Grade a search. One that proves an absence must put another name to every icon."""
    icons = [one.box for one in scene.page.of_kind(Kind.ICON) if one.box.overlaps(area)]
    others = _NAMED.difference(meaning.classes, meaning.akin)
    strange = next((box for box in icons if not _is_one_of(scene, box, others)), None)
    plain = bool(icons) and (not strange or all(_is_a_plain_glyph(scene, box) for box in icons))
    if scene.photographed or not (plain or _is_flat(scene, area)):
        return LEANING, "icons are easily missed in a photograph or on a picture"
    if strange:
        return FAIR, f"the icon at {scene.where(strange)} has no name"
    pictured = any(one.box.overlaps(area) for one in scene.page.of_kind(Kind.PICTURE, Kind.MAP))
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
