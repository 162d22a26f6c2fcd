"""The siblings of a tab, row or rail item: what it must stand out from to look selected."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from device_agent_protos.geometry import Box
from device_agent_sidecar.widgets.colours import Ink
from device_agent_sidecar.widgets.rows import continues

_MOST_PEERS_A_SIDE = 6


@dataclass(frozen=True)
class Group:
    """Items in order, the label among them."""

    items: tuple[Ink, ...]
    own: int
    horizontal: bool
    # Aligned by their centres, as labels under icons are.
    centred: bool


def groups_of(label: Ink, candidates: Sequence[Ink], size: int) -> list[Group]:
    """The row and the columns that the label is part of. `size` is its line height."""
    alike = [ink for ink in candidates if 0.6 * size <= ink.box.height <= 1.6 * size]
    alike = [ink for ink in alike if not ink.box.overlaps(label.box)]
    own = label.box

    def run(aligned: Callable[[Box], bool], *, horizontal: bool, centred: bool) -> Group:
        members = [ink for ink in alike if aligned(ink.box)]
        if not horizontal:
            members = _without_summaries(members, label, size)
        items = _evenly_spaced(label, members, size, horizontal=horizontal)
        return Group(tuple(items), items.index(label), horizontal, centred)

    row = run(
        lambda b: abs(b.centre[1] - own.centre[1]) <= 0.5 * size, horizontal=True, centred=True
    )
    columns = [
        run(
            lambda b: abs(b.centre[0] - own.centre[0]) <= 0.4 * size, horizontal=False, centred=True
        ),
        run(lambda b: abs(b.left - own.left) <= 0.6 * size, horizontal=False, centred=False),
        # The reader takes in a leading icon on some rows and not on others.
        run(lambda b: abs(b.left - own.left) <= 2.2 * size, horizontal=False, centred=False),
    ]
    column = next((c for c in columns[:2] if len(c.items) >= max(3, len(columns[1].items))), None)
    column = column or max(columns, key=lambda c: len(c.items))
    return [group for group in (row, column) if len(group.items) > 1]


def _without_summaries(members: list[Ink], label: Ink, size: int) -> list[Ink]:
    lines = sorted([label, *members], key=lambda ink: ink.box.top)
    gaps = [b.box.top - a.box.bottom for a, b in itertools.pairwise(lines)]
    widest = sorted(gaps)[len(gaps) * 3 // 4] if gaps else 0
    summaries = [
        lower
        for upper, lower, gap in zip(lines, lines[1:], gaps, strict=False)
        if gap < 0.6 * widest and continues(upper, lower, size)
    ]
    return [] if label in summaries else [ink for ink in members if ink not in summaries]


def _evenly_spaced(label: Ink, members: list[Ink], size: int, *, horizontal: bool) -> list[Ink]:
    """The longest stretch around the label in which one step is much like the next."""
    axis = 0 if horizontal else 1
    items = sorted([label, *members], key=lambda ink: ink.box.centre[axis])
    pairs = list(itertools.pairwise(items))
    steps = [b.box.centre[axis] - a.box.centre[axis] for a, b in pairs]
    gaps = [b.box[axis] - a.box[axis + 2] for a, b in pairs]
    own, farthest = items.index(label), (32 if horizontal else 13) * size

    def stretch(seed: int) -> tuple[int, int]:
        def fits(i: int) -> bool:
            # Tabs have either equal widths or equal padding.
            same_gap = horizontal and abs(gaps[i] - gaps[seed]) <= 0.25 * gaps[seed]
            same_step = abs(steps[i] - steps[seed]) <= 0.2 * steps[seed]
            return 0 < gaps[i] <= farthest and (same_gap or same_step)

        first = last = own
        while first > max(0, own - _MOST_PEERS_A_SIDE) and fits(first - 1):
            first -= 1
        while last < min(len(steps), own + _MOST_PEERS_A_SIDE) and fits(last):
            last += 1
        return first, last

    seeds = sorted((i for i in (own - 1, own) if 0 <= i < len(steps)), key=steps.__getitem__)
    first, last = max(map(stretch, seeds), key=lambda s: s[1] - s[0], default=(own, own))
    return items[first : last + 1]
