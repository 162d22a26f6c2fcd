"""Finds the texts that may be what a read names: a value, a field's text, a title or a list."""

import re
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Form, Readout, Subject, Wording
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding, Sighting
from device_agent_sidecar.evidence.grades import CERTAIN, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt, covering
from device_agent_sidecar.local.checks.basics.shown_values import Shown, shown_by
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.label_values import entry_at, values_at
from device_agent_sidecar.local.checks.finding.labels import labels_of
from device_agent_sidecar.local.checks.pages.title_check import is_title, titles_of
from device_agent_sidecar.local.checks.search.target_search import NEGLIGIBLE, TargetCandidate
from device_agent_sidecar.local.checks.states.emptiness import check_empty, field_at
from device_agent_sidecar.local.checks.values.gauges import readings_of
from device_agent_sidecar.local.checks.values.region_values import value_in
from device_agent_sidecar.local.checks.values.value_check import labelled_values
from device_agent_sidecar.local.reading.flaws import flaw_of
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role

# What makes a number a bound or an estimate, as in "<50 km".
_BOUND = re.compile("[<>≤≥~≈]")

Candidates = list[Shown] | Finding


def candidates_for(finder: Finder, wanted: Readout) -> Candidates:
    """Return every text that may be the one that is wanted, or else the doubt."""
    label = wanted.label
    if wanted.region:
        value = value_in(finder.scene, wanted.region)
        return value if isinstance(value, Finding) else [_with_flaws(finder.scene, value)]
    if label.noun == Noun.FIELD:
        return _in_fields(finder, label)
    if label.form is Form.ELEMENT and label.name == Noun.TITLE:
        return _titles(finder, label)
    return _values(finder, wanted)


def text_of(scene: Scene, text: Element, chance: float) -> Shown:
    """Read an element with all its lines. `chance` is that it is the one that is wanted."""
    return _with_flaws(scene, replace(shown_by(scene, text), role=text.role, belongs=chance))


def not_found(scene: Scene, seen: str) -> Finding:
    """Make the doubt about something that was not found, with what may be hiding it."""
    if doubt := absence_doubt(scene, scene.region):
        return replace(doubt, seen=f"{seen}, and {doubt.seen}")
    return Finding.doubt(Cause.TARGET_NOT_FOUND, seen)


def _values(finder: Finder, wanted: Readout) -> Candidates:
    scene = finder.scene
    found = [
        _of_label(scene, wanted.label, label, value)
        for label, values in labelled_values(finder, wanted)[1]
        for value in _without_remarks(values)
    ]
    if len(found) == 1 and found[0].role is Role.DETAIL and not quantity_of(found[0].text):
        seen = f'"{found[0].text}" may be the value of {wanted.label.called}, or a remark on it'
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (found[0].box,))
    if not found and wanted.gauge and wanted.label.wording is not Wording.QUOTED:
        found = [_of_gauge(scene, reading) for reading in readings_of(finder, wanted)]
        # With no label to go by, a hidden reading might be the one that is meant.
        hidden = covering if scene.photographed else absence_doubt
        if found and (doubt := hidden(scene, scene.region)):
            return replace(doubt, seen=f'it may be "{found[0].text}", but {doubt.seen}')
    return found or not_found(scene, f"no value was made out for {wanted.label.called}")


def _without_remarks(values: list[Shown]) -> list[Shown]:
    """Of a row with a value and a second line, only the value counts."""
    return [value for value in values if value.role is not Role.DETAIL] or values


def _of_label(scene: Scene, target: Subject, label: TargetCandidate, value: Shown) -> Shown:
    value = replace(value, belongs=min(value.belongs, label.strength))
    if value.role is Role.HINT:
        return _if_empty(scene, target, value.box, value.belongs)
    return _with_flaws(scene, value)


def _of_gauge(scene: Scene, reading: Shown) -> Shown:
    """A gauge's reading is the bare number, which must not lose a mark that changes its sense."""
    line = scene.text.read(reading.box).text
    return replace(reading, flaw="perhaps only a bound") if _BOUND.search(line) else reading


def _with_flaws(scene: Scene, shown: Shown) -> Shown:
    """A wrapped text is read line by line, with no look at how the lines end."""
    first = scene.page.at(shown.box, Kind.TEXT)
    lines = scene.page.lines_of(first) if first else []
    flaws = (flaw_of(scene, scene.text.read(line.box)) for line in lines if len(lines) > 1)
    return replace(shown, flaw=shown.flaw or next(filter(None, flaws), ""))


def _in_fields(finder: Finder, target: Subject) -> Candidates:
    scene = finder.scene
    search, labels = labels_of(finder, target)
    if isinstance(labels, Finding):
        return not_found(scene, labels.seen)
    if not target.rank:
        # A doubtful second field bars the answer, as a sure one would.
        labels = [one for one in search.seen if one.strength > UNCLEAR] or labels
    found = []
    for label in labels:
        (field, chance), text = (
            field_at(scene, target, label.box),
            scene.page.at(label.box, Kind.TEXT),
        )
        # The screen model may see an entry, and not the box round it.
        values = entry_at(scene, label.box) + (values_at(scene, text) if text else [])
        entered = [_of_label(scene, target, label, v) for v in values if v.role is Role.ENTRY][:1]
        chance = min(chance, label.strength)
        typed = entered or (_typed(scene, field, chance) if field else [])
        found += typed or ([_if_empty(scene, target, label.box, chance)] if field else [])
    return found or not_found(scene, f"no field was made out for {target.called}")


def _typed(scene: Scene, field: Box, chance: float) -> list[Shown]:
    page = scene.page
    inside = (one for one in page.of_kind(Kind.TEXT) if share_inside(one.box, field) > UNCLEAR)
    return [
        text_of(scene, text, min(chance, text.chance(Role.ENTRY, Role.VALUE)))
        for text in dict.fromkeys(page.lines_of(one)[0] for one in inside)
        if text.chance(Role.ENTRY, Role.VALUE) > POSSIBLE
    ]


def _if_empty(scene: Scene, target: Subject, box: Box, chance: float) -> Shown:
    """Return the empty text of the field that a box names, as sure as it is that it is empty."""
    empty = check_empty(scene, target, box)
    box = next(iter(empty.boxes), box)
    return Shown(text="", box=box, confidence=empty.truth, belongs=chance, role=Role.HINT)


def _titles(finder: Finder, target: Subject) -> Candidates:
    scene = finder.scene
    zones = [finder.zone(place) for place in target.places]
    found = []
    titles = titles_of(scene.page)
    # A plain page may have only a heading at its top.
    texts = (one for one in scene.page.of_kind(Kind.TEXT) if one.bar is not Bar.STATUS)
    for title in titles or [one for one in [*texts][:1] if one.role is Role.HEADING]:
        label = TargetCandidate(Sighting(box=title.box, probability=CERTAIN, name="a title"))
        chance = max(title.chance(Role.TITLE), is_title(scene, label) * (len(titles) < 2))
        in_front = 1 - title.chance(Flag.COVERED)
        chance = min(chance, in_front, *(z.admits(title.box) for z in zones))
        if chance > NEGLIGIBLE and scene.region.contains(*title.box.centre):
            found.append(text_of(scene, title, chance))
    return found or not_found(scene, "no title was made out")
