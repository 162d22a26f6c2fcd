"""Finds sliders and progress bars: all of them, or those that a name means."""

import re

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Subject
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, NEVER, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import gap_x, same_row
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.player import player_buttons
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.terms import Flag, Kind
from device_agent_sidecar.local.screen.tracks import Track, other_bars, tracks_of

# The icons that stand at an end of a slider in place of a label.
_MARKED_BY = {"volume": ("volume", "mute"), "brightness": ("brightness",)}
# In heights of the usual text: how far from a bar its icons and readings stand.
_REACH = 2.5
# Compression thickens the end of any line, so a thumb there needs a second witness.
_MIDWAY = (0.1, 0.9)
_PLAYING_TIME = re.compile(r"-?\d{1,2}:\d\d(:\d\d)?( ?/ ?\d{1,2}:\d\d(:\d\d)?)?")


def find_bars(scene: Scene, target: Subject) -> Search:
    """Find the sliders or the progress bars that a subject may mean."""
    tracks = tracks_of(scene)
    found = [
        (one.box, min(_plays(scene, one, target.name), marked_as(scene, one, target.sort)))
        for one in tracks
    ]
    # A player's bar may be drawn in any way.
    others = [*other_bars(scene), *(one.box for one in scene.page.of_kind(Kind.SLIDER))]
    others += [] if found or others else player_buttons(scene)[:1]
    found += [(box, UNCLEAR) for box in others if not any(box.overlaps(one.box) for one in tracks)]
    sightings = (Sighting(box=box, probability=p, name=f"a {target.name}") for box, p in found)
    # The sliders of one screen are drawn alike, so where some are found, all are.
    all_alike = bool(found) and all(chance >= GOOD for _, chance in found)
    # A player's bar is not drawn as the others are.
    unsure = scene.photographed or (found and player_buttons(scene))
    return Search(
        sightings=tuple(sorted(sightings, key=lambda one: -one.probability)),
        thoroughness=LEANING if unsure else GOOD if all_alike else FAIR,
    )


def labels_a_slider(scene: Scene, text: Element) -> float:
    """Return the chance that a text is the one label before a slider, or right over it."""
    track = track_labelled(scene, text)
    return _plays(scene, track, Role.SLIDER) if track else NEVER


def track_labelled(scene: Scene, text: Element) -> Track | None:
    """Return the bar of which a text is the one label."""
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if one.has_digit < UNCLEAR or one is text]
    for track in tracks_of(scene):
        box, unit = track.box, text.box.height
        before = [one for one in texts if same_row(one.box, box) and one.box.right <= box.left]
        over = Box(box.left - 2 * unit, box.top - 2 * unit, box.right, box.top)
        above = [one for one in texts if over.contains(one.box.left, one.box.bottom)]
        if (before or above) == [text]:
            return track
    return None


def _plays(scene: Scene, track: Track, role: str) -> float:
    """Return the chance that a track is a slider, or that it shows progress."""
    beside = _beside(scene, track.box)
    if scene.photographed or any(one.chance(Flag.COVERED) > UNCLEAR for one in beside):
        return UNCLEAR
    if any(one.box.contains(*track.box.centre) for one in scene.page.of_kind(Kind.MAP)):
        # A straight stretch of a route has a marker too.
        return UNCLEAR
    if role == Role.PROGRESS:
        texts = (scene.text.read(one.box).text for one in beside if one.kind is Kind.TEXT)
        return GOOD if any(map(_PLAYING_TIME.fullmatch, texts)) else UNCLEAR
    modelled = any(one.box.overlaps(track.box) for one in scene.page.of_kind(Kind.SLIDER))
    midway = _MIDWAY[0] < track.level < _MIDWAY[1]
    return GOOD if track.has_thumb and (modelled or midway) else UNCLEAR


def marked_as(scene: Scene, track: Track, name: str) -> float:
    """Return the chance that the icons at a slider's ends give it a name."""
    if not name:
        return GOOD
    classes = _MARKED_BY.get(lexicon().meaning("GAUGE", name) or "", ())
    icons = (one.box for one in _beside(scene, track.box) if one.kind is Kind.ICON)
    ends = (box for box in icons if same_row(box, track.box) and gap_x(box, track.box))
    return (
        GOOD if any(name_carefully(scene, box).chance(*classes) > FAIR for box in ends) else UNCLEAR
    )


def _beside(scene: Scene, bar: Box) -> list[Element]:
    unit = text_height(scene)
    around = bar.grown(round(_REACH * unit), unit)
    return [one for one in scene.page.of_kind(Kind.TEXT, Kind.ICON) if one.box.overlaps(around)]
