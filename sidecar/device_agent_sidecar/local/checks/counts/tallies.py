"""Weighs the arrays on a screen against each other, to say how many entries a claim may mean."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from statistics import mean, median

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Subject
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.grades import CERTAIN, LEANING, NEVER, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import like_sized, same_column, same_row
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
from device_agent_sidecar.local.screen.surfaces import plate_of
from device_agent_sidecar.local.screen.terms import Bar, Kind, Layer, Role, Tie

_BARS = (Bar.TABS, Bar.SIDE, Bar.DOCK, Bar.APP)
# The share of the width by which a whole bar may be off the middle.
_OFF_CENTRE = 0.06
_VOUCHED = (Witness.NETWORK, Witness.PLATES)
_OVERLAYS = (Layer.DIALOG, Layer.SHEET, Layer.DRAWER, Layer.MENU)


@dataclass(frozen=True)
class Tally:
    """What the arrays in a claim's places come to."""

    # The likeliest lists, longest first.
    lists: list[Array]
    # Every number that someone could arrive at.
    sizes: set[int]
    # Those of them that come from taking the likeliest list in another way.
    others: set[int]
    # The one list that must be meant, if nothing contests its length.
    sure: Array | None


def tally(scene: Scene, target: Subject, zones: list[Zone]) -> Tally:
    """Count the rows, tabs, icons or buttons in some zones, other than "the list"."""
    admits = cache(partial(_admits, scene, target, zones))
    by_heading = any(zone.landmarks for zone in zones)
    parts = [it for one in arrays_of(scene) if (it := _part_in(one, admits, by_heading=by_heading))]
    # The rows of a label's own list are not what it heads, and nor is a bar.
    labels = [scene.page.at(box, Kind.TEXT) for zone in zones for box in zone.landmarks]
    rows = (it for it in labels if it and it.role is Role.LABEL and it.bar is Bar.NONE)
    in_a_row = any(len(scene.page.tied(it, Tie.SIBLING, LEANING)) > 2 for it in rows)
    perhaps = [it for it in parts if not (in_a_row or (by_heading and _is_in_a_bar(it)))]
    arrays = [one for one in parts if _fit(one, admits) > LEANING] or perhaps
    agreed = agreed_among(arrays)
    credible = [one for one in arrays if _is_credible(one, target, zones)]
    rivals = [one for one in credible if not any(is_refuted(one, it, arrays) for it in agreed)]
    lists = [one for one in agreed if _is_of_the_sort(one, target, zones)]
    likely = lists or _tied_only(arrays, target, zones)
    further = {one: entries_beyond(scene, one, admits) for one in likely}
    sizes = {len(one.cells) for one in credible if one in agreed or one in rivals}
    sizes |= {len(it.cells) + extra for it in likely for extra in _extras(scene, it, further[it])}
    others = _other_sizes(scene, likely[0], credible, zones) if likely else set()
    others |= {len(one.cells) + further[one] for one in likely[:1] if further[one]}
    if target.name == Noun.BUTTON:
        # A dialog's title may be tied to its buttons.
        sizes |= {sum(it.chance(Role.BUTTON) > POSSIBLE for it in one.members) for one in likely}
    sure = lists and not further[lists[0]] and _is_uncontested(lists, rivals, arrays)
    return Tally(likely, sizes | others, others, lists[0] if sure else None)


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
    opened = [layer for layer in _OVERLAYS if scene.page.opened[layer] > POSSIBLE]
    in_front = [one.box for one in scene.page.elements if one.chance(*opened) > LEANING]
    return CERTAIN if len(in_front) < 2 or box in in_front else NEVER


def _tied_only(arrays: list[Array], target: Subject, zones: list[Zone]) -> list[Array]:
    """Return the lists that only the network vouches for. They are enough to fail a count."""
    fewest = min(3, max((len(one.cells) for one in arrays), default=0))
    tied = [one for one in arrays if one.witness is Witness.NETWORK and len(one.cells) >= fewest]
    tied = [
        one for one in tied if target.name != Noun.BUTTON and _is_of_the_sort(one, target, zones)
    ]
    tied = [one for one in tied if all(map(like_sized, one.cells, one.cells[1:]))]
    return sorted(tied, key=lambda one: -len(one.cells))


def _is_uncontested(lists: list[Array], rivals: list[Array], arrays: list[Array]) -> bool:
    best = lists[0]
    alone = {len(one.cells) for one in lists} <= {2, len(best.cells)}
    contested = any(_contests(one, best) for one in rivals)
    return alone and not contested and not ends_off_its_plates(best, arrays)


def _fit(array: Array, admits: Callable[[Box], float]) -> float:
    return median(admits(one.box) for one in array.members)


def _extras(scene: Scene, array: Array, further: int) -> Iterable[int]:
    """A column's further rows are its next sections, but a bar's may be any part of it."""
    if _mean(array, *_BARS) < UNCLEAR:
        return 0, further
    # A phone's bottom bar is centred, unless a tab at one end was missed.
    (x, y), frame = array.box.centre, scene.frame
    low = y > LEANING * frame.height > LEANING * frame.width
    return range(further + 1 + (low and abs(x - frame.centre[0]) > _OFF_CENTRE * frame.width))


def _other_sizes(scene: Scene, best: Array, arrays: list[Array], zones: list[Zone]) -> set[int]:
    """A list may reach out of the place, begin with a heading, or go on in a second part."""
    size, own = len(best.cells), best.members[0]
    headings = [box for zone in zones for box in zone.landmarks]
    wholes = (it for it in arrays_of(scene) if zones and it.witness in _VOUCHED)
    sizes = {
        sum(not any(map(cell.overlaps, headings)) for cell in whole.cells)
        for whole in wholes
        if whole.shared_with(best) == size < len(whole.cells)
    }
    if ends_off_its_plates(best, arrays) and not plate_of(scene, own.box, best.cells[1:]):
        sizes.add(size - 1)
    for one in (it for it in arrays if it.witness in _VOUCHED and not it.box.overlaps(best.box)):
        first = one.members[0]
        alike = (first.kind, first.layer, first.bar) == (own.kind, own.layer, own.bar)
        in_line = same_column(one.box, best.box) or same_row(first.box, own.box)
        if alike and in_line and len(one.cells) > 2:
            sizes |= {size + len(one.cells), size + len(one.cells) - 1}
    return sizes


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
        strip = not array.is_a_column and _mean(array, Role.OPTION) > UNCLEAR
        return strip or _mean(array, Bar.TABS, Bar.SIDE) > UNCLEAR
    if target.name == Noun.BUTTON:
        tiles = bool(zones) and len(array.cells) > 2 and not array.is_a_column
        pressed = _mean(array, Role.BUTTON, Role.OPTION, Role.LABEL, Role.SYMBOL) > LEANING
        return _mean(array, Role.BUTTON) > UNCLEAR or (tiles and pressed)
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
    if target.name == Noun.TAB and array.is_a_column and not zones:
        return _mean(array, *_BARS) > POSSIBLE
    if _is_no_part_of_a_bar(target.sort) and not zones and _is_in_a_bar(array):
        return False
    bare = array.witness is Witness.SYMBOLS or all(it.kind is Kind.ICON for it in array.members)
    if target.name == Noun.ITEM and not zones and bare:
        return _mean(array, Bar.DOCK) < UNCLEAR and not array.is_a_column
    return True


def _mean(array: Array, *terms: Bar | Layer | Role) -> float:
    return mean(one.chance(*terms) for one in array.members)
