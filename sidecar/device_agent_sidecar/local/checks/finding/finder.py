"""Finds what a claim is about: texts, icons, pictures and controls, in their places."""

from dataclasses import replace
from functools import cache

from device_agent_sidecar.claims.glossary import translations_of
from device_agent_sidecar.claims.model import (
    Between,
    Form,
    InArea,
    InOverlay,
    InPart,
    Near,
    Place,
    Showing,
    Subject,
    Unchecked,
    Within,
    Wording,
)
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.checks.overlays.overlay_check import check_overlay
from device_agent_sidecar.local.checks.places import placing
from device_agent_sidecar.local.checks.places.area_zones import area_zone
from device_agent_sidecar.local.checks.places.described_places import described_zone
from device_agent_sidecar.local.checks.places.holders import holder_named
from device_agent_sidecar.local.checks.places.rows import corner_of_the_list
from device_agent_sidecar.local.checks.search.target_search import TargetSearch
from device_agent_sidecar.local.checks.structure import zones
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.scene import Scene

_KNOWN_BY_SHAPE = (Role.FIELD, Role.SLIDER, Role.PROGRESS)


class Finder:
    """Looks for targets and overlays on one scene, and remembers what it looked for."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.searches: list[TargetSearch] = []

    def search_for(self, target: Subject) -> TargetSearch:
        """Start a search for a target, in the places that it names."""
        zones = [self.zone(_as_meant(place, target)) for place in target.places]
        zones = [replace(zone, admits=cache(zone.admits)) for zone in zones]
        self.searches.append(TargetSearch(self.scene, target, zones))
        return self.searches[-1]

    def literally(self, target: Subject) -> TargetSearch | None:
        """Search for a target's words as one longer label. Return None if there is none."""
        if not target.literal or target.literal == target.name:
            return None
        words = Subject(name=target.literal, wording=Wording.DESCRIPTION, every=target.every)
        # A setting may be labelled "Drowsiness alert" too.
        words = replace(words, raised=target.raised or target.noun == Role.ALERT)
        kept = tuple(p for p in target.places if not _is_spelt_in(p, target.literal))
        search = self.search_for(replace(words, places=kept))
        return search if search.first() else None

    def translated(self, target: Subject) -> TargetSearch | None:
        """Search for a bare label in the other language. Return None if none is there."""
        bare = target.form is Form.TEXT and target.wording is not Wording.QUOTED
        for name in translations_of(target.name) if bare else ():
            search = self.search_for(replace(target, name=name, wording=Wording.DESCRIPTION))
            if search.first():
                return search
        return None

    def by_role(self, target: Subject) -> TargetSearch | None:
        """Search for a field or a slider itself, of which the words only say what it is for."""
        if target.form is not Form.TEXT:
            return None
        sort = holder_named(target.name) if target.wording is Wording.DESCRIPTION else ""
        if sort == "floating button":
            return self.search_for(replace(target, form=Form.ELEMENT, name=sort, noun=""))
        if target.noun not in _KNOWN_BY_SHAPE:
            return None
        return self.search_for(
            replace(target, form=Form.ELEMENT, name=target.noun, sort=target.name)
        )

    def zone(self, place: Place) -> Zone:
        """Find a named place on this screen."""
        if described := described_zone(self.scene, place):
            return described
        match place:
            case InArea():
                return area_zone(self.scene, place.name)
            case InOverlay():
                return self._overlay_zone(place.overlay)
            case Within():
                return placing.container_zone(self.scene, place.holder, self.search_for)
            case InPart("list" | "grid" | "input field" as name, whole):
                return zones.both(self.zone(whole), area_zone(self.scene, name))
            case InPart(name, InArea() as bar):
                return zones.both(self.zone(bar), area_zone(self.scene, name))
            case InPart(name, Within(holder)) if holder.name == Role.LIST:
                return corner_of_the_list(self.scene, name)
            case InPart():
                return zones.part_zone(self.scene, self.zone(place.whole), place.area)
            case Near():
                return placing.near_zone(self.scene, place, self.search_for)
            case Unchecked(words, is_a_place=True):
                return placing.zone_of_nouns(self.scene, words, self.search_for)
            case Between():
                ends = [self.search_for(end).every() for end in (place.one, place.other)]
                if all(len(found) == 1 for found in ends):
                    return zones.between_zone(self.scene, ends[0][0].box, ends[1][0].box)
        return zones.unchecked_zone(self.scene)

    def _overlay_zone(self, claim: Showing) -> Zone:
        """Find the zone of an overlay.

        What is not in the one dialog is not in it whatever that is about.
        """
        shown = self.overlay(claim)
        if shown.cause and claim.about:
            plain = self._overlay_zone(replace(claim, about=None))
            return zones.unchecked_zone(self.scene) if plain.missing else zones.guessed(plain)
        return zones.overlay_zone(self.scene, claim.overlay, shown)

    def overlay(self, claim: Showing) -> Finding:
        """Check whether an overlay is showing."""
        return check_overlay(self.scene, claim, [self.zone(p) for p in claim.places])


def _as_meant(place: Place, target: Subject) -> Place:
    """Leave the top or the bottom of a list unchecked.

    The bottom of a short list is not the bottom of the screen.
    """
    listed = any(isinstance(it, Within) and it.holder.name == Role.LIST for it in target.places)
    an_end = place in (InArea("top"), InArea("bottom"))
    return Unchecked(str(place), is_a_place=False) if listed and an_end else place


def _is_spelt_in(place: Place, words: str) -> bool:
    return isinstance(place, Near) and place.anchor.name in words
