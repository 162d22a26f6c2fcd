"""Finds what repeats on a screen: rows, tiles, tabs and icons, each time with its witnesses."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.cells import page_grid
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.field_words import asks_for_text
from device_agent_sidecar.local.screen.inputs import is_pale
from device_agent_sidecar.local.screen.peers import is_a_symbol, runs_through
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_of
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Flag, Kind, Layer, Role
from device_agent_sidecar.local.screen.text_fields import drawn_fields

# The share by which the plates of one list differ in size.
_TWIN = 0.07
# In heights of a member: how far a tab's icon is from its caption.
_CAPTION_REACH = 4
_NO_ENTRIES = (Role.TITLE, Role.HEADING, Role.DETAIL, Role.SCALE, Role.UNIT, Role.KEY)


class Witness(Enum):
    """What shows that some things are the entries of one list."""

    NETWORK = auto()
    PLATES = auto()
    TEXTS = auto()
    SYMBOLS = auto()


@dataclass(frozen=True, eq=False)
class Array:
    """One element for each entry, in reading order."""

    members: tuple[Element, ...]
    witness: Witness
    # Where each entry is: its plate, or else the member's own box.
    cells: tuple[Box, ...]

    @property
    def box(self) -> Box:
        """The box round all entries."""
        return Box.around(self.cells)

    @property
    def is_a_column(self) -> bool:
        """Whether the entries stand one under another."""
        return all(
            a.centre[1] < b.top for a, b in pairwise(sorted(self.cells, key=lambda b: b.top))
        )

    def shared_with(self, other: "Array") -> int:
        """Count the entries that another array has too, though by other parts of them."""
        near = (abs(other._centres[:, None] - self._centres) <= self._reach).all(axis=2)
        return len(set(near[near.any(axis=1)].argmax(axis=1).tolist()))

    @cached_property
    def _centres(self) -> np.ndarray:
        return np.array([cell.centre for cell in self.cells])

    @cached_property
    def _reach(self) -> list[float]:
        """How far across and down from an entry's middle its other parts may be."""
        size = np.median([(cell.width, cell.height) for cell in self.cells], axis=0)
        reach = [_pitch(self._centres[:, axis], size[axis] / 2) / 2 for axis in (0, 1)]
        # A row reaches far to either side, but a tab not far up or down.
        reach[1] = min(reach[1], max(_CAPTION_REACH * self.members[0].box.height, size[1] / 2))
        if self.witness is Witness.PLATES:
            reach = (size / 2).tolist()
        elif self.is_a_column:
            reach[0] = np.inf
        return reach


def arrays_of(scene: Scene) -> list[Array]:
    """Return every array that is not covered. One list is often found several times."""
    return scene.memo("arrays", lambda: list(_found(scene)))


def _groups(scene: Scene) -> list[list[Element]]:
    """Return the network's lists and bars, without keys and without what stands over a list."""
    page = scene.page
    groups = [group for group in page.groups() if group[0].layer is not Layer.KEYBOARD]
    groups = [_without_its_head(scene, group) for group in groups]
    # A greyed out entry is often not tied to the rest of its menu.
    menu = [it for it in page.of_kind(Kind.TEXT) if it.chance(Layer.MENU) > LEANING]
    untied = menu and not any(len(group) > 1 and group[0] in menu for group in groups)
    flush = untied and np.ptp([it.box.left for it in menu]) < menu[0].box.height / 2
    return [group for group in (*groups, menu if flush else []) if len(group) > 1]


def _without_its_head(scene: Scene, group: list[Element]) -> list[Element]:
    headed = len(group) > 2 and is_no_entry(scene, group[0]) and not is_no_entry(scene, group[1])
    return group[1:] if headed else group


def is_no_entry(scene: Scene, one: Element) -> bool:
    """Tell whether a text is a title or a field's hint, which get tied to the list under them."""
    fields = (it.input.box for it in drawn_fields(scene) if it.chance >= GOOD)
    hint = is_pale(scene, one.box) and asks_for_text(scene.text.read(one.box).text)
    return (
        hint
        or one.chance(Role.TITLE) > UNCLEAR
        or any(it.contains(*one.box.centre) for it in fields)
    )


def _found(scene: Scene) -> Iterator[Array]:
    page = scene.page
    yield from (_array(group, Witness.NETWORK) for group in _groups(scene))
    if rows := page_grid(page):
        yield _array([one for row in rows for one in row], Witness.TEXTS)
    parts = defaultdict(list)
    for one in page.of_kind(Kind.TEXT, Kind.ICON, *TOGGLES):
        if one.chance(Flag.COVERED, Layer.KEYBOARD) < UNCLEAR and one.bar is not Bar.STATUS:
            parts[one.bar is Bar.APP].append(one)
    for shown in parts.values():
        yield from _plated(scene, shown)
        yield from _evenly_set([one for one in shown if page.lines_of(one)[0] is one])


def _plated(scene: Scene, shown: list[Element]) -> Iterator[Array]:
    leads = {
        plate: max(held, key=lambda one: (one.kind is Kind.TEXT, one.chance(Flag.LEAD) > UNCLEAR))
        for plate in surfaces_of(scene)
        if (held := [one for one in shown if plate.holds(one.box)])
    }
    while leads:
        first, lead = next(iter(leads.items()))
        alike = [
            it for it in leads if are_twins(first.box, it.box) and _is_in(lead) == _is_in(leads[it])
        ]
        twins = {leads.pop(plate): plate.box for plate in alike}
        if len(twins) > 1:
            yield Array(tuple(twins), Witness.PLATES, tuple(twins.values()))


def _is_in(one: Element) -> bool:
    return one.bar is not Bar.NONE


def _evenly_set(shown: list[Element]) -> Iterator[Array]:
    shown = [one for one in shown if one.chance(*_NO_ENTRIES) < UNCLEAR]
    shown = [one for one in shown if one.role is not Role.VALUE or is_a_symbol(one)]
    runs = {tuple(run) for one in shown for run in runs_through(one, shown)}
    runs = {run for run in runs if not any(set(run) < set(other) for other in runs)}
    for run in sorted(runs | _grids(runs), key=lambda run: [one.index for one in run]):
        yield _array(list(run), Witness.SYMBOLS if all(map(is_a_symbol, run)) else Witness.TEXTS)


def _grids(runs: set[tuple[Element, ...]]) -> set[tuple[Element, ...]]:
    """Join the rows that begin in one column, where the second column is evenly set too."""
    rows = {run[0]: run for run in runs if run[1].box.top < run[0].box.centre[1]}
    grids = set()
    for column in runs - set(rows.values()):
        starts = [at for at, one in enumerate(column) if one in rows]
        lines = [rows.get(one, (one,)) for one in column[starts[0] :]] if starts else []
        full = all(len(line) == len(lines[0]) for line in lines[:-1])
        if len(lines) > 1 and full and len({one.role for line in lines for one in line}) == 1:
            grids.add(tuple(one for line in lines for one in line))
    return grids


def are_twins(one: Box, other: Box) -> bool:
    """Tell whether two plates are of one size."""
    sides = (one.width, other.width), (one.height, other.height)
    return all(abs(a - b) <= _TWIN * a + 2 for a, b in sides)


def _array(members: list[Element], witness: Witness) -> Array:
    return Array(tuple(members), witness, tuple(one.box for one in members))


def _pitch(places: np.ndarray, least: float) -> float:
    steps = np.diff(np.sort(places))
    return float(np.median(steps[steps > least])) if (steps > least).any() else np.inf
