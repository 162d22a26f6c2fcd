"""Weighs the arrays on a screen against each other, to say how many entries a claim may mean."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import mean, median

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import InArea, Subject
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.neighbours import aligned, like_sized, same_row
from device_agent_sidecar.local.checks.zones import Zone
from device_agent_sidecar.local.screen.arrays import Array, Witness, arrays_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie

_BARS = (Bar.TABS, Bar.SIDE, Bar.DOCK, Bar.APP)
_OVERLAYS = (Layer.DIALOG, Layer.SHEET, Layer.DRAWER, Layer.MENU)


@dataclass(frozen=True)
class Tally:
    """What the arrays in a claim's places come to."""

    # The lists on which two witnesses agree, longest first.
    lists: list[Array]
    # Every number that someone could arrive at.
    sizes: set[int]
    # The one list that must be meant, if nothing contests its length.
    sure: Array | None


def tally(scene: Scene, target: Subject, zones: list[Zone]) -> Tally:
    """Count the rows, tabs, icons or buttons in some zones."""
    placed = [z for z, p in zip(zones, target.places, strict=False) if p != InArea("list")]
    placed += zones[len(target.places) :]

    def admits(box: Box) -> float:
        return min((zone.admits(box) for zone in placed), default=1.0)

    arrays = [part for one in arrays_of(scene) if (part := _part_in(one, admits))]
    arrays = [one for one in arrays if _fit(one, admits) > LEANING] or arrays
    agreed, anywhere = _agreed(arrays), not placed
    lists = [one for one in agreed if _is_of_the_sort(one, target, anywhere=anywhere)]
    if anywhere and not target.sort:
        lists = [one for one in lists if _mean(one, *_OVERLAYS) > UNCLEAR] or lists
    rivals = [one for one in arrays if _is_credible(one, target, anywhere=anywhere)]
    rivals = [one for one in rivals if not any(_is_refuted(one, it, arrays) for it in agreed)]
    further = {one: _in_line_with(scene, one, admits) for one in lists}
    sizes = {
        len(one.cells) for one in (*agreed, *rivals) if _is_credible(one, target, anywhere=anywhere)
    }
    sizes |= {len(one.cells) + extra for one in lists for extra in _extras(one, further[one])}
    best = lists[0] if lists else None
    if (
        not best
        or further[best]
        or _ends_off_its_plates(best, arrays)
        or any(_contests(one, best) for one in rivals)
    ):
        return Tally(lists, sizes, None)
    return Tally(
        lists, sizes, None if {len(one.cells) for one in lists} - {2, len(best.cells)} else best
    )


def has_icons(scene: Scene, array: Array) -> bool:
    """Tell whether each entry of an array has an icon."""
    return Witness.SYMBOLS in _witnesses(array, arrays_of(scene))


def _fit(array: Array, admits: Callable[[Box], float]) -> float:
    return median(admits(one.box) for one in array.members)


def _extras(array: Array, further: int) -> Iterable[int]:
    """A column's further rows are its next sections, but a bar's may be any part of it."""
    return (0, further) if _mean(array, *_BARS) < UNCLEAR else range(further + 1)


def _part_in(array: Array, admits: Callable[[Box], float]) -> Array | None:
    entries = zip(array.members, array.cells, strict=True)
    kept = [(one, cell) for one, cell in entries if admits(one.box) > POSSIBLE]
    members, cells = zip(*kept, strict=True) if kept else ((), ())
    return (
        Array(members, array.witness, cells) if len(kept) > max(1, len(array.cells) / 2) else None
    )


def _agreed(arrays: list[Array]) -> list[Array]:
    """Return one array for each list that has two witnesses and is no part of a longer one."""
    found: list[Array] = []
    for one in sorted(arrays, key=lambda it: (-len(it.cells), it.witness.value)):
        credible = len(one.cells) > 2 or one.witness in (Witness.NETWORK, Witness.PLATES)
        if (
            credible
            and len(_witnesses(one, arrays)) > 1
            and not any(_is_part(one, it) for it in found)
        ):
            found.append(one)
    return found


def _witnesses(array: Array, arrays: list[Array]) -> set[Witness]:
    return {one.witness for one in arrays if _is_part(one, array) and _is_part(array, one)}


def _is_part(part: Array, whole: Array) -> bool:
    return max(whole.shared_with(part), part.shared_with(whole)) == len(part.cells)


def _is_refuted(rival: Array, agreed: Array, arrays: list[Array]) -> bool:
    """A piece of a list is no other count of it, and like plates leave no doubt where it ends."""
    shared = max(agreed.shared_with(rival), rival.shared_with(agreed))
    plated = Witness.PLATES in _witnesses(agreed, arrays) and rival.witness is not Witness.NETWORK
    return shared == len(rival.cells) or (shared > 1 and (plated or _are_ornaments(rival, agreed)))


def _are_ornaments(rival: Array, agreed: Array) -> bool:
    """The icons at both ends of some rows look like a grid."""
    return rival.witness is Witness.SYMBOLS and agreed.is_a_column and not rival.is_a_column


def _ends_off_its_plates(best: Array, arrays: list[Array]) -> bool:
    """A text that lacks the plate of all the rest is a heading."""
    plates = [len(it.cells) for it in arrays if it.witness is Witness.PLATES and _is_part(it, best)]
    return max(plates, default=0) == len(best.cells) - 1


def _contests(rival: Array, best: Array) -> bool:
    shared = max(best.shared_with(rival), rival.shared_with(best))
    if shared > 1:
        return len(rival.cells) != len(best.cells)
    return (
        len(rival.cells) > len(best.cells)
        and _mean(rival, *_BARS) <= _mean(best, *_BARS) + POSSIBLE
    )


def _is_of_the_sort(array: Array, target: Subject, *, anywhere: bool) -> bool:
    if target.name == Noun.TAB:
        return _mean(array, Bar.TABS, Bar.SIDE) > UNCLEAR
    if target.name == Noun.BUTTON:
        return _mean(array, Role.BUTTON) > UNCLEAR
    worded = target.name == Noun.ITEM and not all(map(is_a_symbol, array.members))
    in_a_bar = _mean(array, *_BARS) > LEANING and _mean(array, *_OVERLAYS) < UNCLEAR
    return not anywhere or (worded and not in_a_bar)


def _is_credible(array: Array, target: Subject, *, anywhere: bool) -> bool:
    """Any two things stand in line, and a list of items is not one of bare icons."""
    if len(array.cells) == 2 and array.witness in (Witness.TEXTS, Witness.SYMBOLS):
        return False
    bare = array.witness is Witness.SYMBOLS or all(it.kind is Kind.ICON for it in array.members)
    if target.name == Noun.ITEM and anywhere and bare:
        return _mean(array, Bar.DOCK) < UNCLEAR and not array.is_a_column
    return True


def _in_line_with(scene: Scene, array: Array, admits: Callable[[Box], float]) -> int:
    """Count the things that could be further entries: the next section's, or one out of step."""
    first, height = array.members[0], median(one.box.height for one in array.members)
    in_a_row = all(same_row(one.box, first.box) for one in array.members)
    return sum(
        (same_row(one.box, first.box) if in_a_row else aligned(one.box, first.box))
        and (
            is_a_symbol(one)
            if all(map(is_a_symbol, array.members))
            else one.kind is first.kind and like_sized(one.box, Box(0, 0, 0, round(height)))
        )
        and _may_be_an_entry(scene, one, array)
        and admits(one.box) > POSSIBLE
        for one in scene.page.elements
    )


def _may_be_an_entry(scene: Scene, one: Element, array: Array) -> bool:
    first = array.members[0]
    return (
        one not in array.members
        and scene.page.lines_of(one)[0] is one
        and one.chance(Role.TITLE, Role.HEADING, Role.DETAIL, Flag.COVERED, Bar.STATUS) < UNCLEAR
        and one.layer is first.layer
        and not any(scene.page.tie(one, Tie.ITEM, it) > UNCLEAR for it in array.members)
        and not (
            array.witness is Witness.PLATES and any(it.overlaps(one.box) for it in array.cells)
        )
    )


def _mean(array: Array, *terms: Bar | Layer | Role) -> float:
    return mean(one.chance(*terms) for one in array.members)
