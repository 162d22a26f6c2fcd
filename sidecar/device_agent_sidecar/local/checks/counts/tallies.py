"""Weighs the arrays on a screen against each other, to say how many entries a claim may mean."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from statistics import mean, median

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Subject
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.grades import CERTAIN, LEANING, NEVER, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.structure.agreement import (
    agreed_among,
    ends_off_its_plates,
    entries_beyond,
    is_refuted,
)
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.arrays import Array, Witness, arrays_of
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind, Layer, Role

_BARS = (Bar.TABS, Bar.SIDE, Bar.DOCK, Bar.APP)
_OVERLAYS = (Layer.DIALOG, Layer.SHEET, Layer.DRAWER, Layer.MENU)


@dataclass(frozen=True)
class Tally:
    """What the arrays in a claim's places come to."""

    # The likeliest lists, longest first.
    lists: list[Array]
    # Every number that someone could arrive at.
    sizes: set[int]
    # The one list that must be meant, if nothing contests its length.
    sure: Array | None


def tally(scene: Scene, target: Subject, zones: list[Zone]) -> Tally:
    """Count the rows, tabs, icons or buttons in some zones, other than "the list"."""
    admits = partial(_admits, scene, target, zones)
    by_heading = any(zone.landmarks for zone in zones)
    arrays = [
        it for one in arrays_of(scene) if (it := _part_in(one, admits, by_heading=by_heading))
    ]
    arrays = [one for one in arrays if _fit(one, admits) > LEANING] or arrays
    agreed = agreed_among(arrays)
    credible = [one for one in arrays if _is_credible(one, target, zones)]
    rivals = [one for one in credible if not any(is_refuted(one, it, arrays) for it in agreed)]
    lists = [one for one in agreed if _is_of_the_sort(one, target, zones)]
    likely = lists or _tied_only(arrays, target, zones)
    further = {one: entries_beyond(scene, one, admits) for one in likely}
    sizes = {len(one.cells) for one in credible if one in agreed or one in rivals}
    sizes |= {len(one.cells) + extra for one in likely for extra in _extras(one, further[one])}
    if target.name == Noun.BUTTON:
        # A dialog's title may be tied to its buttons.
        sizes |= {sum(it.chance(Role.BUTTON) > POSSIBLE for it in one.members) for one in likely}
    sure = lists and not further[lists[0]] and _is_uncontested(lists, rivals, arrays)
    return Tally(likely, sizes, lists[0] if sure else None)


def _admits(scene: Scene, target: Subject, zones: list[Zone], box: Box) -> float:
    """With no place named, what is open over the page is meant. "The apps" may be behind it."""
    if any(
        box.overlaps(heading)
        for zone in zones
        for heading in zone.landmarks
        if heading.height < 2 * box.height
    ):
        return NEVER
    if zones or target.sort:
        return min((zone.admits(box) for zone in zones), default=CERTAIN)
    in_front = [one.box for one in scene.page.elements if one.chance(*_OVERLAYS) > LEANING]
    return CERTAIN if len(in_front) < 2 or box in in_front else NEVER


def _tied_only(arrays: list[Array], target: Subject, zones: list[Zone]) -> list[Array]:
    """Return the lists that only the network vouches for. They are enough to fail a count."""
    tied = [one for one in arrays if one.witness is Witness.NETWORK and len(one.cells) > 2]
    tied = [one for one in tied if target.name == Noun.ITEM and _is_of_the_sort(one, target, zones)]
    return sorted(tied, key=lambda one: -len(one.cells))


def _is_uncontested(lists: list[Array], rivals: list[Array], arrays: list[Array]) -> bool:
    best = lists[0]
    alone = {len(one.cells) for one in lists} <= {2, len(best.cells)}
    contested = any(_contests(one, best) for one in rivals)
    return alone and not contested and not ends_off_its_plates(best, arrays)


def _fit(array: Array, admits: Callable[[Box], float]) -> float:
    return median(admits(one.box) for one in array.members)


def _extras(array: Array, further: int) -> Iterable[int]:
    """A column's further rows are its next sections, but a bar's may be any part of it."""
    return (0, further) if _mean(array, *_BARS) < UNCLEAR else range(further + 1)


def _part_in(array: Array, admits: Callable[[Box], float], *, by_heading: bool) -> Array | None:
    """Return the entries that are in a place. Only a heading cuts off less than half as a list."""
    entries = zip(array.members, array.cells, strict=True)
    kept = [(one, cell) for one, cell in entries if admits(one.box) > POSSIBLE]
    if len(kept) < 2 or (2 * len(kept) <= len(array.cells) and not by_heading):
        return None
    members, cells = zip(*kept, strict=True)
    return Array(members, array.witness, cells)


def _contests(rival: Array, best: Array) -> bool:
    shared = max(best.shared_with(rival), rival.shared_with(best))
    if shared > 1:
        return len(rival.cells) != len(best.cells)
    return (
        len(rival.cells) > len(best.cells)
        and _mean(rival, *_BARS) <= _mean(best, *_BARS) + POSSIBLE
    )


def _is_of_the_sort(array: Array, target: Subject, zones: list[Zone]) -> bool:
    if target.name == Noun.TAB:
        return _mean(array, Bar.TABS, Bar.SIDE) > UNCLEAR
    if target.name == Noun.BUTTON:
        tiles = bool(zones) and len(array.cells) > 2 and not array.is_a_column
        return _mean(array, Role.BUTTON) > UNCLEAR or (tiles and _mean(array, Role.LABEL) > LEANING)
    # A dialog's two buttons may be its "options", but not its "songs".
    offered = _mean(array, *_OVERLAYS) >= UNCLEAR and lexicon().has("ANY_ENTRY", target.sort)
    pair = len(array.cells) == 2 and not offered
    if target.sort and pair and _mean(array, Role.BUTTON) > 1 - LEANING:
        return False
    worded = target.name == Noun.ITEM and not all(map(is_a_symbol, array.members))
    return bool(zones) or (worded and not _is_in_a_bar(array))


def _is_in_a_bar(array: Array) -> bool:
    return _mean(array, *_BARS) > LEANING and _mean(array, *_OVERLAYS) < UNCLEAR


def _is_no_part_of_a_bar(sort: str) -> bool:
    return lexicon().has("ENTRY", sort) and not lexicon().has("MAY_FILL_A_BAR", sort)


def _is_credible(array: Array, target: Subject, zones: list[Zone]) -> bool:
    """Any two things stand in line, and a list of items is not one of bare icons."""
    if len(array.cells) == 2 and array.witness in (Witness.TEXTS, Witness.SYMBOLS):
        return False
    if _is_no_part_of_a_bar(target.sort) and not zones and _is_in_a_bar(array):
        return False
    bare = array.witness is Witness.SYMBOLS or all(it.kind is Kind.ICON for it in array.members)
    if target.name == Noun.ITEM and not zones and bare:
        return _mean(array, Bar.DOCK) < UNCLEAR and not array.is_a_column
    return True


def _mean(array: Array, *terms: Bar | Layer | Role) -> float:
    return mean(one.chance(*terms) for one in array.members)
