"""Finds what a claim is about: texts, icons, pictures and controls, in their places."""

from dataclasses import replace

from device_agent_protos.geometry import Box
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
    Within,
    Wording,
)
from device_agent_sidecar.claims.vocabulary import Relation, Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, LEANING, UNCLEAR
from device_agent_sidecar.local.checks import zones
from device_agent_sidecar.local.checks.containers import within
from device_agent_sidecar.local.checks.overlay_check import check_overlay
from device_agent_sidecar.local.checks.target_search import (
    NEGLIGIBLE,
    SURE,
    TargetCandidate,
    TargetSearch,
)
from device_agent_sidecar.local.checks.zones import Zone
from device_agent_sidecar.local.screen.scene import Scene

_KNOWN_BY_SHAPE = (Role.FIELD, Role.SLIDER, Role.PROGRESS)
_NAMED_AREAS: dict[str, str] = {Role.LIST: "list", Role.FIELD: "input field"}


class Finder:
    """Looks for targets and overlays on one scene, and remembers what it looked for."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.searches: list[TargetSearch] = []

    def search_for(self, target: Subject) -> TargetSearch:
        """Start a search for a target, in the places that it names."""
        zones = [self.zone(place) for place in target.places]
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
        if target.form is not Form.TEXT or target.noun not in _KNOWN_BY_SHAPE:
            return None
        return self.search_for(
            replace(target, form=Form.ELEMENT, name=target.noun, sort=target.name)
        )

    def zone(self, place: Place) -> Zone:
        """Find a named place on this screen."""
        match place:
            case InArea():
                return zones.area_zone(self.scene, place.name)
            case InOverlay():
                return zones.overlay_zone(
                    self.scene, place.overlay.overlay, self.overlay(place.overlay)
                )
            case Within():
                return self._container_zone(place.holder)
            case InPart():
                return zones.part_zone(self.scene, self.zone(place.whole), place.area)
            case Near():
                return self._near_zone(place)
            case Between():
                ends = [self.search_for(end).every() for end in (place.one, place.other)]
                if all(len(found) == 1 for found in ends):
                    return zones.between_zone(self.scene, ends[0][0].box, ends[1][0].box)
        return zones.unchecked_zone(self.scene)

    def overlay(self, claim: Showing) -> Finding:
        """Check whether an overlay is showing."""
        return check_overlay(self.scene, claim, [self.zone(p) for p in claim.places])

    def _container_zone(self, holder: Subject) -> Zone:
        scene = self.scene
        if holder.form is Form.ELEMENT and holder.name in _NAMED_AREAS and not holder.rank:
            return zones.area_zone(scene, _NAMED_AREAS[holder.name])
        search = self.search_for(replace(holder, noun="") if holder.form is Form.TEXT else holder)
        found = search.ranked() if holder.rank else self._landmarks(search) or _presumed(search)
        if isinstance(found, Finding) or not found:
            return zones.unchecked_zone(scene)
        boxes = tuple(one.box for one in found)

        def admits(box: Box) -> float:
            if holder.form is Form.ELEMENT and holder.name not in (Role.ITEM, Role.TAB):
                return CERTAIN if any(it.contains(*box.centre) for it in boxes) else UNCLEAR
            return max(within(scene, box, known, holder) for known in boxes)

        return Zone(scene.frame, admits, boxes, whole=boxes[0] if len(boxes) == 1 else None)

    def _landmarks(self, search: TargetSearch) -> list[TargetCandidate]:
        found = search.every()
        return other.every() if not found and (other := self.translated(search.target)) else found

    def _near_zone(self, place: Near) -> Zone:
        search = self.search_for(place.anchor)
        heading = place.anchor.wording is Wording.DESCRIPTION and place.relation is Relation.WITH
        bare = place.anchor.wording is not Wording.QUOTED and place.relation is Relation.WITH
        presumable = bare or place.anchor.form is Form.ELEMENT
        if anchors := self._landmarks(search) or (_presumed(search) if presumable else []):
            return zones.near_zone(
                self.scene, place, [a.box for a in anchors], heading_only=heading
            )
        missing = search.not_found()
        if missing.cause or missing.truth > 2 * NEGLIGIBLE or place.anchor.icon:
            return zones.unchecked_zone(self.scene)
        return Zone(self.scene.frame, lambda _: missing.truth, missing=missing)


def _is_spelt_in(place: Place, words: str) -> bool:
    return isinstance(place, Near) and place.anchor.name in words


def _presumed(search: TargetSearch) -> list[TargetCandidate]:
    """Return the one thing that a place must mean: a longer heading, or the only likely map."""
    least = SURE if search.target.form is Form.TEXT else LEANING
    found = [seen for seen in search.seen if seen.sighting.probability >= least]
    one_place = all(seen.box.overlaps(found[0].box) for seen in found)
    return found[:1] if one_place and len(search.target.name) > 2 else []
