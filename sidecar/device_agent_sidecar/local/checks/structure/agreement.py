"""Says which arrays on a screen are one list, and which are only pieces of it."""

from collections.abc import Callable
from statistics import median

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import aligned, gap_y, like_sized, same_row
from device_agent_sidecar.local.checks.structure.cards import card_of
from device_agent_sidecar.local.screen.arrays import Array, Witness, arrays_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Role, Tie


def agreed_among(arrays: list[Array]) -> list[Array]:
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


def has_icons(scene: Scene, array: Array) -> bool:
    """Tell whether each entry of an array has an icon."""
    return Witness.SYMBOLS in _witnesses(array, arrays_of(scene))


def has_plates(scene: Scene, array: Array) -> bool:
    """Tell whether each entry of an array is on a plate of its own."""
    return Witness.PLATES in _witnesses(array, arrays_of(scene))


def is_refuted(rival: Array, agreed: Array, arrays: list[Array]) -> bool:
    """A piece of a list is no other count of it, and like plates leave no doubt where it ends."""
    shared = max(agreed.shared_with(rival), rival.shared_with(agreed))
    witnesses = _witnesses(agreed, arrays)
    # The network may take a row's second line for a row, so it takes all the others to refute it.
    outvoted = rival.witness is not Witness.NETWORK or len(witnesses) > 2
    plated = Witness.PLATES in witnesses and outvoted
    # The icons at both ends of some rows look like a grid.
    fittings = rival.witness is Witness.SYMBOLS and agreed.is_a_column and shared > 1
    fittings = fittings and all(
        any(same_row(it, row) for row in agreed.cells) for it in rival.cells
    )
    return shared == len(rival.cells) or (shared > 1 and plated) or fittings


def ends_off_its_plates(best: Array, arrays: list[Array]) -> bool:
    """A text that lacks the plate of all the rest is a heading."""
    plates = [len(it.cells) for it in arrays if it.witness is Witness.PLATES and _is_part(it, best)]
    return max(plates, default=0) == len(best.cells) - 1


def entries_beyond(scene: Scene, array: Array, admits: Callable[[Box], float]) -> int:
    """Count the things that could be further entries: the next section's, or one out of step."""
    first, height = array.members[0], median(one.box.height for one in array.members)
    # What is only perhaps in the place counts if it could be the very next entry.
    surely_in = all(admits(one.box) > LEANING for one in array.members)
    step = (array.box.width // (len(array.cells) - 1), array.box.height // (len(array.cells) - 1))
    reach = array.box.grown(*step)
    plates = _plates_of(scene, array)
    in_a_row = all(same_row(one.box, first.box) for one in array.members)
    return sum(
        (same_row(one.box, first.box) if in_a_row else _lines_up(one.box, array))
        and (
            is_a_symbol(one)
            if all(map(is_a_symbol, array.members))
            else one.kind is first.kind and like_sized(one.box, Box(0, 0, 0, round(height)))
        )
        and _may_be_an_entry(scene, one, array, plates)
        and admits(one.box) > (POSSIBLE if reach.overlaps(one.box) or not surely_in else UNCLEAR)
        for one in scene.page.elements
    )


def _lines_up(box: Box, array: Array) -> bool:
    """A centred heading is no entry of a list whose texts are flush left."""
    boxes = [one.box for one in array.members]
    first, slack = boxes[0], boxes[0].height
    flush = np.ptp([it.left for it in boxes]) < slack < np.ptp([it.centre[0] for it in boxes])
    return aligned(box, first) and not (flush and abs(box.left - first.left) > slack)


def _witnesses(array: Array, arrays: list[Array]) -> set[Witness]:
    return {one.witness for one in arrays if _is_part(one, array) and _is_part(array, one)}


def _is_part(part: Array, whole: Array) -> bool:
    return max(whole.shared_with(part), part.shared_with(whole)) == len(part.cells)


def _may_be_an_entry(scene: Scene, one: Element, array: Array, plates: list[Box]) -> bool:
    first = array.members[0]
    far = gap_y(one.box, array.box) > array.box.height / len(array.cells)
    return (
        one not in array.members
        and scene.page.lines_of(one)[0] is one
        and one.chance(Role.TITLE, Role.HEADING, Role.DETAIL, Flag.COVERED, Bar.STATUS) < UNCLEAR
        and one.layer is first.layer
        and not any(scene.page.tie(one, Tie.ITEM, it) > UNCLEAR for it in array.members)
        and not any(it.overlaps(one.box) for it in plates)
        and not ((plates or far) and one.chance(Role.BODY) > LEANING > first.chance(Role.BODY))
        and not (far and card_of(scene, one.box) and not card_of(scene, first.box))
    )


def _plates_of(scene: Scene, array: Array) -> list[Box]:
    plated = (one for one in arrays_of(scene) if one.witness is Witness.PLATES)
    same = (one for one in plated if _is_part(one, array) and _is_part(array, one))
    return [cell for one in same for cell in one.cells]


def page_lists(scene: Scene) -> list[Array]:
    """Return the lists and grids that have two witnesses and are in no bar, longest first."""
    lists = scene.memo("agreed arrays", lambda: agreed_among(arrays_of(scene)))
    lists = [one for one in lists if median(it.chance(Bar.NONE) for it in one.members) > UNCLEAR]
    return [one for one in lists if not all(map(is_a_symbol, one.members))]
