"""Finds icons by name."""

from collections.abc import Iterator
from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.icons import ALSO_LAMPS
from device_agent_sidecar.evidence.calibration import PASS_THRESHOLD
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.glows import glows_of
from device_agent_sidecar.local.screen.icon_grades import search_grade, sharpened
from device_agent_sidecar.local.screen.icon_lookalikes import in_a_word, may_be_a_lookalike
from device_agent_sidecar.local.screen.icon_names import ALTERNATIVES, MEANINGS, SIGNS
from device_agent_sidecar.local.screen.lamp_names import LOOKS
from device_agent_sidecar.local.screen.lamps import find_lamps, has_lit_lamps, is_cluster
from device_agent_sidecar.local.screen.lettered_icons import (
    icons_captioned,
    in_the_status_bar,
    signs_spelt,
)
from device_agent_sidecar.local.screen.networks.namer import (
    NamedBox,
    name_boxes,
    name_carefully,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.second_looks import seconded
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES, icon_shapes
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.stencils import is_charging
from device_agent_sidecar.local.screen.terms import Kind

_NOT_BUILT_IN = "no built-in icon or reference picture has that name"
_WORTH_A_MENTION, _BARS_A_FAIL = 0.03, 0.1
# In heights of the usual text.
_LARGE = 3.2
# From this chance a shape is looked at again, and from this one a larger shape is its rival.
_WORTH_A_SECOND_LOOK, _RIVAL = 0.3, 0.6


def find_icons(scene: Scene, name: str, area: Box, *, lamp: bool = False) -> Search:
    """Look for a built-in icon, a lit tell-tale, or what quoted letters spell or caption."""
    if name in LOOKS and (lamp or name not in MEANINGS):
        return find_lamps(scene, name, area)
    if name in ALSO_LAMPS and is_cluster(scene):
        return _on_a_cluster(scene, name, area)
    if name not in MEANINGS:
        letters = name.strip('"')
        found = [*signs_spelt(scene, letters)] if letters.isupper() else []
        found += [] if lamp else icons_captioned(scene, letters)
        return Search(sightings=one_a_place(found), thoroughness=UNCLEAR, note=_NOT_BUILT_IN)
    search = _drawn(scene, name, area)
    if name in ("battery", "charging"):
        return _with_bolts(scene, name, search, area)
    if name == "vpn":
        keys = [one for one in search.sightings if in_the_status_bar(scene, one.box)]
        either = one_a_place([*keys, *signs_spelt(scene, "VPN")])
        return replace(search, sightings=either, thoroughness=min(search.thoroughness, FAIR))
    return search


def _with_bolts(scene: Scene, name: str, batteries: Search, area: Box) -> Search:
    """Add the batteries that are charging, which the classifier takes for something else."""
    icons = (one.box for one in scene.page.of_kind(Kind.ICON) if area.contains(*one.box.centre))
    found = [
        Sighting(box=box, probability=is_charging(scene, box), name="a charging battery")
        for box in (*icons, *(it.box for it in batteries.sightings))
    ]
    most = UNCLEAR if name == "charging" else 1.0
    found += [replace(it, probability=min(it.probability, most)) for it in batteries.sightings]
    return replace(batteries, sightings=one_a_place(found))


def _on_a_cluster(scene: Scene, name: str, area: Box) -> Search:
    """Find a lamp that is lit, or the same symbol in white where nothing says that white is off."""
    lamps, glows = find_lamps(scene, ALSO_LAMPS[name], area), glows_of(scene)
    plain = [
        one
        for one in _drawn(scene, name, area).sightings
        if one.probability >= PASS_THRESHOLD and not glows.is_greyed(one.box)
    ]
    shown = [] if name == "seatbelt" and has_lit_lamps(scene) else plain
    white = [one for one in shown if glows.has_white(one.box)]
    return replace(lamps, sightings=one_a_place([*lamps.sightings, *white]))


def _drawn(scene: Scene, name: str, area: Box) -> Search:
    shapes = sorted(icon_shapes(scene, area), key=lambda box: -box.area)
    glyphs = name_boxes(scene, shapes[:MOST_SHAPES])
    sightings = list(_sightings(scene, name, glyphs))
    thoroughness, note = search_grade(scene, area, MEANINGS[name])
    others = (one for names in ALTERNATIVES if name in names for one in names if one != name)
    if any(one.probability > _RIVAL for it in others for one in _sightings(scene, it, glyphs)):
        thoroughness = max(thoroughness, FAIR)
    else:
        sightings += _strange_drawings(scene, name, area)
    if len(shapes) > MOST_SHAPES:
        thoroughness, note = UNCLEAR, "the area is too busy to search in full"
    if noise := [one for one in sightings if _is_noise(scene, one)]:
        sightings = [one for one in sightings if one not in noise]
        thoroughness = min(thoroughness, FAIR)
    return Search(sightings=one_a_place(sightings), thoroughness=thoroughness, note=note)


def _strange_drawings(scene: Scene, name: str, area: Box) -> list[Sighting]:
    """Return the large icons that have no name. A thing can be drawn in more ways than a sign."""
    if name in SIGNS:
        return []
    least = _LARGE * text_height(scene)
    icons = (one.box for one in scene.page.of_kind(Kind.ICON) if area.contains(*one.box.centre))
    glyphs = name_boxes(scene, [box for box in icons if max(box.width, box.height) > least])
    called = f"what may be the {name.replace('_', ' ')} icon"
    strange = (one.box for one in glyphs if one.chance("other") > UNCLEAR)
    return [Sighting(box=box, probability=_BARS_A_FAIL, name=called) for box in strange]


def icons_among(scene: Scene, name: str, boxes: list[Box]) -> tuple[Sighting, ...]:
    """Return those of some boxes that may show an icon."""
    return one_a_place(list(_sightings(scene, name, name_boxes(scene, boxes[:MOST_SHAPES]))))


def _sightings(scene: Scene, name: str, glyphs: list[NamedBox]) -> Iterator[Sighting]:
    meaning = MEANINGS[name]
    called = f"{'an' if name[0] in 'aeiou' else 'a'} {name.replace('_', ' ')} icon"
    for glyph in glyphs:
        if glyph.chance(*meaning.classes, *meaning.akin) >= _WORTH_A_MENTION:
            returns = ("undo",) * (name == "back" and _is_in_the_corner(scene, glyph.box))
            chance = sureness(scene, glyph, meaning.classes + returns, glyphs)
            # A lookalike of another name bars an absence, and proves nothing.
            chance = max(chance, LEANING * sureness(scene, glyph, meaning.akin, glyphs))
            yield Sighting(box=glyph.box, probability=chance, name=called)


def _is_in_the_corner(scene: Scene, box: Box) -> bool:
    """Tell whether a shape is where "back" is, so that a hooked arrow there is no "undo"."""
    return box.left < 1.5 * box.width and box.top < 2 * box.height


def _is_noise(scene: Scene, glimpse: Sighting) -> bool:
    """Tell whether a glimpse is very faint, or of a word or a texture that is no icon."""
    box = glimpse.box
    wordy = box.width > 2 * box.height and any(
        share_inside(text.box, box) > UNCLEAR for text in scene.page.of_kind(Kind.TEXT)
    )
    drawn = scene.page.at(box, Kind.ICON)
    return glimpse.probability < (_BARS_A_FAIL if drawn else LEANING if wordy else UNCLEAR)


def sureness(
    scene: Scene, glyph: NamedBox, classes: tuple[str, ...], others: list[NamedBox]
) -> float:
    """The classifier's mean over three framings, lowered where the shape is part of another."""
    if (chance := glyph.chance(*classes)) < _WORTH_A_SECOND_LOOK:
        return chance
    chance = sharpened(name_carefully(scene, glyph.box).chance(*classes))
    chance = seconded(scene, glyph.box, classes, chance)
    for whole in others:
        larger = 1.25 * glyph.box.area < whole.box.area < 5 * glyph.box.area
        # The triangle of "next" is a fine "play", and the cone of "mute" a fine "volume".
        if larger and share_inside(glyph.box, whole.box) > 0.9:
            rival = 1 - whole.chance("other", "text", "radio_off", "checkbox_off", *classes)
            chance *= 1 - rival if rival > _RIVAL else 1
    if in_a_word(scene, glyph.box) or may_be_a_lookalike(scene, glyph):
        return min(chance, LEANING)
    return chance


def one_a_place(sightings: list[Sighting]) -> tuple[Sighting, ...]:
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda s: -s.probability):
        if sighting.probability >= _WORTH_A_MENTION and not any(
            sighting.box.overlaps(k.box) for k in kept
        ):
            kept.append(sighting)
    return tuple(kept)
