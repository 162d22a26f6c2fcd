"""Answers a count from the arrays on a screen, where the network's own groups leave doubt."""

from statistics import median

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import LISTS, Counted, InArea, Near, Place
from device_agent_sidecar.claims.vocabulary import Comparison, Relation
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.comparing import holds
from device_agent_sidecar.local.checks.counts.tallies import tally
from device_agent_sidecar.local.checks.search.target_search import SURE, TargetSearch
from device_agent_sidecar.local.checks.states.empty_lists import (
    NOT_LISTED,
    lists_nothing,
    says_there_is_no,
)
from device_agent_sidecar.local.checks.structure.agreement import has_icons, has_plates
from device_agent_sidecar.local.checks.structure.false_lists import are_no_entries, overlooked
from device_agent_sidecar.local.checks.structure.lists import (
    looks_like_a_list,
    may_be_only_some,
    shows_what_it_lists,
)
from device_agent_sidecar.local.checks.structure.numbering import numbered_entries
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.arrays import Array, arrays_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Tie

_BARS = (Bar.TABS, Bar.SIDE, Bar.DOCK)
_COUNTED = (Noun.ITEM, Noun.TAB, Noun.ICON, Noun.BUTTON)


def check_tally(search: TargetSearch, claim: Counted) -> Finding | None:
    """Pass a count on which the witnesses agree, or fail one that none of them comes to."""
    scene, target = search.scene, claim.target
    if target.name not in _COUNTED or claim.state or absence_doubt(scene, search.area):
        return None
    asks_for_any = _allows(claim, 1) and not _allows(claim, 0)
    places = _places_of(search)
    headings = [box for place, zone in places.items() if _is_under(place) for box in zone.landmarks]
    if target.name == Noun.ITEM and asks_for_any:
        if lists_nothing(scene, headings if len(headings) == 1 else (), target.sort):
            return _ruled_out("nothing there could be the entry of a list")
        if denial := says_there_is_no(scene, target.sort):
            return _ruled_out(f'the page says "{denial}"')
    found = tally(scene, target, list(places.values()))
    if not found.lists:
        return None
    size = len(found.lists[0].cells)
    seen = f"{size} of {target}, at {', '.join(map(scene.where, found.lists[0].cells))}"
    if not any(_allows(claim, size) for size in found.sizes):
        return None if _may_be_another(scene, claim, found.lists[0]) else _ruled_out(seen)
    exact = claim.comparison is Comparison.EQUAL and size == claim.count
    if exact and found.sure and _is_all_there_is(search, found.sure):
        return Finding(truth=GOOD, seen=seen, from_absence=True)
    return None


def may_come_to(search: TargetSearch, claim: Counted) -> bool:
    """Tell whether a list that was counted may be taken so that it has the claimed number."""
    if search.target.name not in _COUNTED or claim.state or numbered_entries(search.scene):
        return False
    found = tally(search.scene, search.target, list(_places_of(search).values()))
    return any(_allows(claim, size) for size in found.others)


def _may_list(scene: Scene, sort: str) -> bool:
    """Any rows are "options", but only a title shows that they are "songs"."""
    plain = any(lexicon().has(kind, sort) for kind in ("ANY_ENTRY", "OF_ANY_LIST"))
    return not sort or plain or shows_what_it_lists(scene, sort)


def _stands_clear(scene: Scene, array: Array) -> bool:
    """Tell whether a list is on the page itself, and has no other text between its entries."""
    members = set(array.members)
    content = [one for one in scene.page.of_kind(Kind.TEXT) if one.chance(Bar.NONE) > UNCLEAR]
    content = [one for one in content if one.chance(*NOT_LISTED, Flag.COVERED) < UNCLEAR]
    others = [one for one in content if not members & set(scene.page.tied(one, Tie.ITEM))]
    others = [one for one in others if not any(cell.overlaps(one.box) for cell in array.cells)]
    among = [one for one in others if one.box.overlaps(array.box)]
    flat = all(one.layer is Layer.PAGE for one in members)
    listed = looks_like_a_list(list(members)) or (array.is_a_column and has_plates(scene, array))
    return flat and listed and not among


def _places_of(search: TargetSearch) -> dict[Place, Zone]:
    """Whatever is counted is in "the list", so that place narrows nothing."""
    places = zip(search.target.places, search.zones, strict=True)
    return {place: zone for place, zone in places if place not in LISTS}


def _is_under(place: Place) -> bool:
    return isinstance(place, Near) and place.relation in (Relation.WITH, Relation.BELOW)


def _allows(claim: Counted, count: int) -> bool:
    return holds(count, claim.comparison, [claim.count])


def _ruled_out(seen: str) -> Finding:
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)


def _may_be_another(scene: Scene, claim: Counted, array: Array) -> bool:
    """Of four rows, three may be "colours", and a list may be the lines on one of the "cards"."""
    bare = all(len(scene.page.tied(one, Tie.ITEM)) == 1 for one in array.members)
    lines = lexicon().has("CARD_WORD", claim.target.sort) and bare and not has_plates(scene, array)
    return lines or (may_be_only_some(scene, claim.target) and claim.count < len(array.cells))


def _is_all_there_is(search: TargetSearch, array: Array) -> bool:
    """Tell whether an array is surely in the claim's place, and nothing else there counts."""
    scene, target, members = search.scene, search.target, list(array.members)
    places = _places_of(search)
    fits = [min((zone.admits(it.box) for zone in places.values()), default=1.0) for it in members]
    by_area = any(isinstance(place, InArea) for place in places)
    # A heading ends a list, but the edge of "the left" does not.
    cut = by_area and all(array.cells != whole.cells for whole in arrays_of(scene))
    cut = cut or not all(scene.region.contains(*one.box.centre) for one in members)
    if cut or median(fits) < SURE or min(fits) < UNCLEAR or overlooked(scene, members):
        return False
    if target.name == Noun.ITEM:
        a_menu = not target.sort and all(one.chance(Layer.MENU) > LEANING for one in members)
        named = places or a_menu or (_may_list(scene, target.sort) and _stands_clear(scene, array))
        plain = not by_area or looks_like_a_list(members) or _is_a_bar(scene, members)
        return bool(named) and plain and not are_no_entries(scene, members)
    drawn = target.name != Noun.ICON or has_icons(scene, array)
    # Only tabs need one that is open.
    icons = target.name == Noun.ICON and all(it.chance(*_BARS) > LEANING for it in members)
    return (
        bool(places)
        and target.name != Noun.BUTTON
        and drawn
        and (icons or _is_a_bar(scene, members))
    )


def _is_a_bar(scene: Scene, members: list[Element]) -> bool:
    in_a_bar = all(one.chance(*_BARS) > LEANING for one in members)
    chosen = any(selection_at(scene, one)[0] > LEANING for one in members)
    return in_a_bar and chosen and scene.page.opened[Layer.MENU] < UNCLEAR
