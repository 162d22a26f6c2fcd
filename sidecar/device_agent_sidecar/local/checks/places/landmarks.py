"""Finds the thing by which a claim names a place: the "Y" of "X is under Y"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.glossary import translations_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Subject, Wording
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.grades import LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.places.holders import holder_named, names_any_list
from device_agent_sidecar.local.checks.search.target_search import SURE, TargetSearch
from device_agent_sidecar.local.checks.structure.common_parts import outlines_of
from device_agent_sidecar.local.checks.structure.fields import field_named_by
from device_agent_sidecar.local.screen.passages import labels_like, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Role
from device_agent_sidecar.local.screen.toggles import toggles_at

SearchFor = Callable[[Subject], TargetSearch]

# The share of the screen that "the picture" takes at least.
_LEAST_PICTURE = 0.02
# How many more words than its name a heading or a label may have.
_SPARE_WORDS = 2


class Landmarks(NamedTuple):
    """Where a thing is. A claim holds of it only if it holds of every box."""

    boxes: tuple[Box, ...] = ()
    # It is among them if it is anywhere, which is enough to fail a claim.
    guessed: bool = False


def landmarks_of(search: TargetSearch, search_for: SearchFor, *, heads: bool) -> Landmarks:
    """Find a landmark by its words, in other words, or by its look. `heads`: it is a heading."""
    scene, anchor = search.scene, search.target
    if anchor.form is Form.ELEMENT and anchor.noun == Noun.LIST and (lists := by_its_look(search)):
        return lists
    others = map(search_for, _other_forms(scene, anchor))
    if found := next(filter(None, (one.every() for one in chain([search], others))), None):
        return Landmarks(tuple(_whole_of(scene, anchor, one.box) for one in found))
    if listed := search.in_longer_label():
        return Landmarks((listed.box,))
    if heads and anchor.form is Form.TEXT and anchor.wording is not Wording.QUOTED:
        return Landmarks(_presumed(search) or _headings_with(scene, anchor.name))
    if anchor.form is Form.ELEMENT and (likely := _presumed(search)):
        return Landmarks(likely)
    unseen = heads and anchor.form is not Form.ELEMENT
    return Landmarks() if unseen else by_its_look(search) or _guessed(search, search_for)


def _other_forms(scene: Scene, anchor: Subject) -> Iterator[Subject]:
    if anchor.form is not Form.TEXT:
        return
    if anchor.wording is not Wording.QUOTED:
        short = lexicon().trimmed(anchor.name, before="", after="SAYS_WHAT_IT_IS")
        names = [*translations_of(anchor.name), short, *labels_like(scene, short)]
        for name in dict.fromkeys(name for name in names if name != anchor.name):
            yield replace(anchor, name=name, wording=Wording.DESCRIPTION)
    if anchor.noun in (Noun.FIELD, Noun.SLIDER, Noun.PROGRESS):
        yield replace(anchor, form=Form.ELEMENT, name=anchor.noun, sort=anchor.name)


def _whole_of(scene: Scene, anchor: Subject, box: Box) -> Box:
    """A field is found by its label or its hint, but reaches much farther."""
    field = field_named_by(scene, box) if anchor.noun == Noun.FIELD else None
    inside = field is not None and field.input.box.contains(*box.centre)
    return field.input.box if field and (inside or not same_row(box, field.input.box)) else box


def _presumed(search: TargetSearch) -> tuple[Box, ...]:
    """Return the one thing that a place must mean: a longer heading, or the only likely map."""
    least = SURE if search.target.form is Form.TEXT else LEANING
    found = [seen.box for seen in search.seen if seen.sighting.probability >= least]
    one_place = all(box.overlaps(found[0]) for box in found)
    return tuple(found[:1]) if one_place and len(search.target.name) > 2 else ()


def _headings_with(scene: Scene, name: str) -> tuple[Box, ...]:
    """Return the one heading that has a name's words and few more, in either language."""
    wanted = gist_of(lexicon().trimmed(name, before="", after="SAYS_WHAT_IT_IS"))
    found = [
        one.box
        for one in passages_of(scene)
        for spare in [_SPARE_WORDS * (1 + (one.first.role is Role.TITLE))]
        if 0 < len(wanted.words) >= len(one.gist.words) - spare
        and not one.gist.lacks(wanted)
        and one.gist.moods == wanted.moods
        and one.first.chance(Role.OPTION, Role.BUTTON, Flag.COVERED) < UNCLEAR
        and not toggles_at(scene, one.first)
    ]
    return tuple(found) if len(found) == 1 else ()


def by_its_look(search: TargetSearch) -> Landmarks | None:
    """Find what a common noun means. Words that narrow the noun leave it a guess."""
    scene, anchor = search.scene, search.target
    if anchor.wording is Wording.QUOTED and anchor.form is not Form.ELEMENT:
        return None
    words = anchor.sort if anchor.form is Form.ELEMENT else anchor.name
    plain = not words or lexicon().has("ANY_SUCH", words)
    if anchor.noun == Noun.PICTURE:
        large = _LEAST_PICTURE * scene.frame.area
        boxes = [one.box for one in search.seen if one.box.area > large]
    elif anchor.noun == Noun.LIST or lexicon().occurs("LIST_OF", words):
        boxes, plain = outlines_of(scene, "list"), plain or names_any_list(words)
    else:
        by_role = anchor.name if anchor.form is Form.ELEMENT and not words else ""
        boxes, plain = outlines_of(scene, holder_named(words or by_role) or by_role), True
    return Landmarks(tuple(boxes), guessed=not plain) if boxes else None


def _guessed(search: TargetSearch, search_for: SearchFor) -> Landmarks:
    """Return all that may be the thing: doubtful sightings, and labels with a few more words."""
    anchor = search.target
    seen = [one for one in search.seen if one.sighting.probability >= UNCLEAR]
    if anchor.form is Form.TEXT and anchor.noun == Noun.FIELD:
        fields = search_for(replace(anchor, form=Form.ELEMENT, name=anchor.noun, sort=anchor.name))
        fields.first()
        seen += fields.seen
    elif anchor.wording is Wording.DESCRIPTION and anchor.form is Form.TEXT and not anchor.noun:
        # A sentence that has the word "table" is no table.
        most = len(gist_of(anchor.name).words) + _SPARE_WORDS
        seen = [one for one in seen if len(gist_of(one.sighting.name).words) <= most]
    return Landmarks(tuple(one.box for one in seen), guessed=True)
