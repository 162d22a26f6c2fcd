"""Settles the words that say what sort of thing a text is: "Dark is the selected theme"."""

from dataclasses import replace

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    InState,
    Near,
    Place,
    Present,
    Statement,
    Subject,
)
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Role

# In words. A longer text heads nothing.
_LONGEST_HEADING = 4


def with_sorts_settled(scene: Scene, statement: Statement) -> Statement:
    """Make each sort the heading that spells it, or drop it if the screen names no such group."""
    if not isinstance(statement, Present | InState):
        return statement
    target = statement.target
    places = tuple(filter(None, (_settled(scene, target, place) for place in target.places)))
    return replace(statement, target=replace(target, places=places))


def _settled(scene: Scene, target: Subject, place: Place) -> Place | None:
    if not isinstance(place, Near) or not place.if_written:
        return place
    sort, own = gist_of(place.anchor.name), gist_of(target.name)
    texts = [one for one in passages_of(scene) if len(one.gist.words) <= _LONGEST_HEADING]
    # "Distance unit" may be the group that a "temperature unit" is wrongly claimed of.
    akin = [one for one in texts if sort.words and one.gist.has(sort.words[-1])]
    akin = [one for one in akin if one.gist.lacks(own)]
    if headings := [one for one in akin if not one.gist.lacks(sort)]:
        best = min(headings, key=lambda one: len(one.text))
        return replace(place, anchor=replace(place.anchor, name=best.text))
    common = lexicon().has("ANY_CHOICE", target.name) or target.name.isdigit()
    telling = lexicon().occurs("SINGLES_OUT", place.anchor.name)
    kept = akin or common or telling or _is_headed(scene, own)
    return place if kept or absence_doubt(scene, scene.region) else None


def _is_headed(scene: Scene, choice: Gist) -> bool:
    """Tell whether a heading stands over a choice. Under "Subtitles", Deutsch is no voice."""
    texts = passages_of(scene)
    shown = [one for one in texts if not one.gist.lacks(choice)]
    listed = [one for one in shown if one.first.chance(Bar.NONE) > UNCLEAR]
    heads = [one for one in texts if one.first.chance(Role.HEADING, Role.TITLE) > UNCLEAR]
    return any(head.box.bottom <= one.box.top for head in heads for one in listed)
