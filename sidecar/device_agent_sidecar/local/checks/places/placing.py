"""Finds the places that a claim names by another thing: "under Y", "in the Y card"."""

from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Near, Subject, Wording
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.vocabulary import Relation, Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, GOOD, UNCLEAR
from device_agent_sidecar.local.checks.basics.choices import is_an_option_of
from device_agent_sidecar.local.checks.places.area_zones import area_zone
from device_agent_sidecar.local.checks.places.holders import (
    holder_named,
    in_a_holder,
    names_any_list,
)
from device_agent_sidecar.local.checks.places.landmarks import SearchFor, by_its_look, landmarks_of
from device_agent_sidecar.local.checks.places.rows import row_zone
from device_agent_sidecar.local.checks.search.target_search import NEGLIGIBLE, SURE, TargetSearch
from device_agent_sidecar.local.checks.structure import zones
from device_agent_sidecar.local.checks.structure.card_sorts import on_a_card_of
from device_agent_sidecar.local.checks.structure.cards import card_of
from device_agent_sidecar.local.checks.structure.containers import within
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen import terms
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind

_NAMED_AREAS: dict[str, str] = {Role.LIST: "list", Role.FIELD: "input field"}
_NO_HEADING = (Flag.COVERED, terms.Role.TITLE, terms.Role.BUTTON)


def container_zone(scene: Scene, holder: Subject, search_for: SearchFor) -> Zone:
    """Find the inside of a row, a card, a list or a section."""
    if holder.form is Form.ELEMENT and holder.name in _NAMED_AREAS and not holder.rank:
        return area_zone(scene, _NAMED_AREAS[holder.name])
    if holder.sort == "row" and (row := row_zone(scene, holder.rank)):
        return row
    holder = replace(holder, sort="") if holder.sort == "row" else holder
    if holder.form is Form.ELEMENT and holder.name == Role.ALERT:
        return unlabelled_zone(scene, holder.name)
    search = search_for(replace(holder, noun="") if holder.form is Form.TEXT else holder)
    if holder.rank:
        ranked = search.ranked()
        boxes = () if isinstance(ranked, Finding) else tuple(one.box for one in ranked)
    else:
        boxes = landmarks_of(search, search_for, heads=True).boxes
    if holder.noun == Role.SECTION:
        # A page may have the name of its first section.
        titles = [one.box for one in scene.page.elements if one.role is terms.Role.TITLE]
        boxes = tuple(box for box in boxes if not any(map(box.overlaps, titles))) or boxes

    def admits(box: Box) -> float:
        if holder.form is Form.ELEMENT and holder.name not in (Role.ITEM, Role.TAB):
            return CERTAIN if any(it.contains(*box.centre) for it in boxes) else UNCLEAR
        return max((within(scene, box, known, holder) for known in boxes), default=UNCLEAR)

    whole = boxes[0] if len(boxes) == 1 else None
    if whole and holder.form is Form.TEXT:
        whole = card.box if holder.sort == "card" and (card := card_of(scene, whole)) else None
    return _or_unlabelled(scene, Zone(scene.frame, admits, boxes, whole=whole), holder)


def near_zone(scene: Scene, place: Near, search_for: SearchFor) -> Zone:
    """Find what is above, beside or under a landmark."""
    search, heads = search_for(place.anchor), place.relation is Relation.WITH
    found = landmarks_of(search, search_for, heads=heads)
    if found.boxes:
        anywhere = heads and place.anchor.wording is Wording.DESCRIPTION
        zone = zones.near_zone(scene, place, found.boxes, heading_only=anywhere)
        zone = zones.guessed(zone) if found.guessed else zone
    else:
        zone = _without_its_landmark(search)
    return _or_unlabelled(scene, zone, place.anchor) if heads and not zone.missing else zone


def zone_of_nouns(scene: Scene, words: str, search_for: SearchFor) -> Zone:
    """Find a place that is told only by common nouns: "below the message", "in the launcher"."""
    if holder_named(words):
        return unlabelled_zone(scene, words)
    relation = next((it for it in Relation if words.startswith(f"{it} ")), None)
    if relation is None:
        return zones.unchecked_zone(scene)
    search = search_for(anchor := _described(words.removeprefix(f"{relation} ")))
    if anchor.form is Form.ELEMENT:
        search.first()
    if (found := by_its_look(search)) is None:
        return zones.unchecked_zone(scene)
    zone = zones.near_zone(scene, Near(relation, anchor), found.boxes, heading_only=False)
    return zones.guessed(zone) if found.guessed else zone


def _described(words: str) -> Subject:
    if lexicon().ending("ELEMENT", words) == Role.PICTURE:
        return element(Role.PICTURE, sort=words)
    a_list = lexicon().ending("LIST_NOUN", words) is not None
    return Subject(name=words, wording=Wording.DESCRIPTION, noun=Role.LIST * a_list)


def unlabelled_zone(scene: Scene, words: str) -> Zone:
    """Find a place that words describe: an area, a sort of holder, or a set of options."""
    if area := lexicon().meaning("AREA", words):
        return area_zone(scene, area)
    if sort := holder_named(words):
        return Zone(scene.frame, lambda box: in_a_holder(scene, box, sort))
    if sign := lexicon().meaning("CARD_OF", words):
        return Zone(scene.frame, lambda box: on_a_card_of(scene, box, sign))
    for kind in ("AREA", "HOLDER"):
        # "The top panel" is at the top, and is a panel.
        if (rest := lexicon().trimmed(words, before=kind, after="")) != words:
            outer = unlabelled_zone(scene, words.removesuffix(rest).strip())
            return zones.both(outer, unlabelled_zone(scene, rest))
    return Zone(scene.frame, lambda box: GOOD if is_an_option_of(scene, box, words) else UNCLEAR)


def _or_unlabelled(scene: Scene, zone: Zone, name: Subject) -> Zone:
    """Let what a place is settle it, where no label on the same layer does."""
    if name.form is not Form.TEXT or name.wording is Wording.QUOTED:
        return zone
    any_list = name.noun == Role.LIST and names_any_list(name.name)
    other = unlabelled_zone(scene, "entries" if any_list else name.name)
    labels = [scene.page.at(box, Kind.TEXT) for box in zone.landmarks]
    if any(one is None or one.chance(*_NO_HEADING) < UNCLEAR for one in labels):
        return zone

    def admits(box: Box) -> float:
        answer = zone.admits(box)
        return other.admits(box) if NEGLIGIBLE < answer < SURE else answer

    return replace(zone, admits=admits, guessed=not labels)


def _without_its_landmark(search: TargetSearch) -> Zone:
    missing = search.not_found()
    if missing.cause or missing.truth > 2 * NEGLIGIBLE or search.target.icon:
        return zones.unchecked_zone(search.scene)
    return Zone(search.scene.frame, lambda _: missing.truth, missing=missing)
