"""Finds icons by name."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Lamp
from device_agent_sidecar.evidence.calibration import ICON_MODEL, PASS_THRESHOLD, calibrated
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.glows import Band, glows_of
from device_agent_sidecar.local.screen.icon_names import MEANINGS, Icon
from device_agent_sidecar.local.screen.lamp_names import LOOKS
from device_agent_sidecar.local.screen.lamps import find_lamps, is_cluster
from device_agent_sidecar.local.screen.networks.namer import (
    LAMPS,
    NamedBox,
    name_boxes,
    name_carefully,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.second_looks import seconded
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES, icon_shapes
from device_agent_sidecar.local.screen.terms import Bar, Kind

_WORTH_A_MENTION = 0.03
# From this chance a shape is looked at again, and from this one a larger shape is its rival.
_WORTH_A_SECOND_LOOK, _RIVAL = 0.3, 0.6
# On a flat ground at least this share of the pixels equal their neighbour.
_FLAT = 0.6
# In grey levels.
_FAINTEST_DOT = 15
# The faintest of three dots that are drawn alike has this share of the contrast of the strongest.
_LIKE_DOTS = 0.75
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
            chance = sureness(scene, glyph, meaning.classes, glyphs)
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
    if _in_a_word(scene, glyph.box) or _may_be_a_lookalike(scene, glyph):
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


def _may_be_a_lookalike(scene: Scene, glyph: NamedBox) -> bool:
    """Tell whether a shape may be a turn signal, an ellipsis, page dots or status bar overflow."""
    box = glyph.box
    if glyph.name in ("arrow_left", "arrow_right"):
        turn = name_carefully(scene, box, LAMPS).chance(Lamp.TURN_LEFT, Lamp.TURN_RIGHT) > UNCLEAR
        return turn and (glows_of(scene).is_tinted(box, Band.GREEN) or is_cluster(scene))
    if glyph.name != "more" or box.width < box.height:
        return False
    status = (one.box for one in scene.page.elements if one.bar is Bar.STATUS)
    in_status_bar = any(one.top <= box.centre[1] <= one.bottom for one in status)
    return in_status_bar or any(it(scene, box) for it in (_ends_a_text, _goes_on, _one_stands_out))


def _ends_a_text(scene: Scene, dots: Box) -> bool:
    """Tell whether dots stand on the baseline of a text, as an ellipsis does and no button."""
    texts = (one.box for one in scene.page.of_kind(Kind.TEXT))
    return any(
        text.left < dots.left < text.right + dots.width and text.centre[1] < dots.top < text.bottom
        for text in texts
    )


def _one_stands_out(scene: Scene, dots: Box) -> bool:
    grey = scene.grey[dots.grown(0, 1).intersection(scene.frame).slices]
    contrasts = [int(np.ptp(third)) for third in np.array_split(grey, 3, axis=1) if third.size]
    return min(contrasts) < _LIKE_DOTS * max(contrasts)


def _goes_on(scene: Scene, dots: Box) -> bool:
    """Tell whether three dots are part of a longer row, as those of a page indicator are."""
    reach = dots.grown(dots.width // 2, 0).intersection(scene.frame)
    row = scene.grey[dots.centre[1], reach.left : reach.right].astype(int)
    beside = np.r_[row[: dots.left - reach.left - 1], row[dots.right - reach.left + 1 :]]
    return beside.size > 0 and int(np.ptp(beside)) > _FAINTEST_DOT


def _in_a_word(scene: Scene, box: Box) -> bool:
    """Whether the reader sees a letter here: X is no close button, nor Q a magnifier."""
    text = scene.text
    for place in (element.box for element in scene.page.of_kind(Kind.TEXT)):
        if share_inside(box, place.grown(2, 2)) > 0.7:
            glyphs = text.read(place).glyphs
            for index, glyph in enumerate(glyphs):
                here = box.left <= (glyph.left + glyph.right) / 2 <= box.right
                joined = any(
                    g.character.isalnum()
                    for g in glyphs[max(0, index - 1) : index + 2]
                    if g is not glyph
                )
                written = glyph.character.isalnum() or glyph.character in "?？"
                if here and joined and written and glyph.probability > 0.9:
                    return True
    return False


def _thoroughness(scene: Scene, area: Box, meaning: Icon) -> tuple[float, str]:
    """Grade a search. One that proves an absence must put another name to every icon."""
    icons = [one.box for one in scene.page.of_kind(Kind.ICON) if one.box.overlaps(area)]
    others = _NAMED.difference(meaning.classes, meaning.akin)
    strange = next((box for box in icons if not _is_one_of(scene, box, others)), None)
    if scene.photographed or (not _is_flat(scene, area) and (strange or not icons)):
        return LEANING, "icons are easily missed in a photograph or on a picture"
    if strange:
        return FAIR, f"the icon at {scene.where(strange)} has no name"
    pictured = any(one.box.overlaps(area) for one in scene.page.of_kind(Kind.PICTURE, Kind.MAP))
    return (FAIR if pictured or not _is_flat(scene, area) else GOOD), ""


def _is_one_of(scene: Scene, box: Box, classes: frozenset[str]) -> bool:
    glyph = name_boxes(scene, [box])[0]
    return glyph.name in classes and sharpened(glyph.chance(glyph.name)) >= PASS_THRESHOLD


def _is_flat(scene: Scene, area: Box) -> bool:
    """Tell whether an area is drawn in flat colours. Stripes are flat in only one direction."""
    grey = scene.grey[area.intersection(scene.frame).slices]
    samples = grey[::4], grey.T[::4]
    return min(grey.shape) > 1 and all(np.mean(s[:, 1:] == s[:, :-1]) >= _FLAT for s in samples)
