"""Reads the visible entries of one list."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.model import Form, Subject
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, NEVER, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import labels_of
from device_agent_sidecar.local.checks.structure.false_lists import overlooked
from device_agent_sidecar.local.checks.structure.groups import find_entries, in_order
from device_agent_sidecar.local.checks.structure.lists import cohesion, list_under
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.perception.readouts import Candidates, not_found, text_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.terms import Kind, Role

# Each row's main text, if it has one, and the chance that the list has exactly these rows.
_Rows = list[tuple[Element | None, float]]


def entries_of(finder: Finder, target: Subject) -> Candidates:
    """Return a list's entries in order, or the one that the target's rank picks, or the doubt."""
    scene = finder.scene
    named = target.form is Form.TEXT
    rows = _under_heading(finder, target) if named else _of_the_only_list(finder, target)
    rows = [row for row in rows if not row[0] or scene.region.contains(*row[0].box.centre)]
    if not rows:
        return not_found(scene, f"no entries were made out for the {target}")
    if doubt := absence_doubt(scene, scene.region):
        return doubt
    # A heading that was taken for a row would shift every entry's place.
    no_heading = 1 - max(text.chance(Role.TITLE, Role.HEADING) if text else 0 for text, _ in rows)
    if target.rank:
        index = int(target.rank) - 1 if target.rank.isdigit() else len(rows) - 1
        if not 0 <= index < len(rows):
            return not_found(scene, f"only {len(rows)} entries are visible")
        rows = [rows[index]]
    entries = [text_of(scene, text, min(chance, no_heading)) for text, chance in rows if text]
    if len(entries) < len(rows) or any(entry.belongs <= UNCLEAR for entry in entries):
        return Finding.doubt(Cause.LOW_CONFIDENCE, "it is not certain which entries the list has")
    return entries


def names_entries(target: Subject) -> bool:
    """Tell whether a target is a list, or one entry of a list by its place."""
    if target.noun == Noun.LIST:
        return not target.rank
    by_place = target.rank.isdigit() or target.rank == "last"
    return target.form is Form.ELEMENT and target.noun == Noun.ITEM and by_place


def _of_the_only_list(finder: Finder, target: Subject) -> _Rows:
    scene, region = finder.scene, finder.scene.region
    zones = [finder.zone(place) for place in target.places]
    in_region = Zone(region, lambda box: CERTAIN if region.contains(*box.centre) else NEVER)
    search = find_entries(scene, replace(target, name=Noun.ITEM), [*zones, in_region])
    return [
        (scene.page.at(row.box, Kind.TEXT), min([row.probability, *fits]))
        for row in search.sightings
        for fits in [[zone.admits(row.box) for zone in zones]]
    ]


def _under_heading(finder: Finder, target: Subject) -> _Rows:
    scene, page = finder.scene, finder.scene.page
    labels = labels_of(finder, target)[1]
    if isinstance(labels, Finding) or len(labels) != 1:
        return []
    heading = page.at(labels[0].box, Kind.TEXT)
    if not heading or not (rows := list_under(page, heading)):
        return []
    chance = UNCLEAR if overlooked(scene, rows) else min(cohesion(page, rows), labels[0].strength)
    return [(row if row.kind is Kind.TEXT else None, chance) for row in in_order(page, rows)]
