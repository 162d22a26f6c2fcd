"""The siblings of a tab, row or rail item: what it must stand out from to look selected."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.widgets.colours import Ink, ink_in
from device_agent_sidecar.local.screen.widgets.rows import continues, lines_in, without_lead
from device_agent_sidecar.local.screen.widgets.survey import Survey, longer_side, share_inside

_MOST_PEERS_A_SIDE = 8
# In line heights.
_WIDEST_GAP, _TALLEST_GAP = 32, 13
# An icon or a summary may stand between an item and the next.
_SEEDS_A_SIDE = 2


@dataclass(frozen=True)
class Group:
    """Items in order, the label among them."""

    items: tuple[Ink, ...]
    own: int
    horizontal: bool
    # Aligned by their centres, as labels under icons are.
    centred: bool

    @property
    def pitch(self) -> float:
        axis = 0 if self.horizontal else 1
        centres = [ink.box.centre[axis] for ink in self.items]
        return min(b - a for a, b in itertools.pairwise(centres))


def groups_at(survey: Survey, box: Box, size: int, *, icon: bool) -> list[Group]:
    """The row and the column that a label is part of. `size` is its line height."""
    scene, label = survey.scene, ink_in(survey.scene, box)
    others = _shapes_like(survey, label.box) if icon else _words_near(survey, label.box, size)
    others = [ink for ink in others if 0.55 * size <= ink.box.height <= 1.75 * size]
    others = [ink for ink in others if share_inside(ink.box, label.box) < 0.3]
    x, y = label.box.centre
    level = [ink for ink in others if abs(ink.box.centre[1] - y) <= 0.5 * size]
    centred = [ink for ink in others if abs(ink.box.centre[0] - x) <= 0.4 * size]
    columns = [_column(label, centred, size, centred=True)]
    if not icon:
        # The reader takes in a leading icon on some rows and not on others.
        starts = [*others, *filter(None, (without_lead(scene, ink) for ink in others))]
        for own in filter(None, (without_lead(scene, label), label)):
            flush = [ink for ink in starts if abs(ink.box.left - own.box.left) <= 0.6 * size]
            columns.append(_column(own, flush, size, centred=False))
    column = max(columns, key=lambda group: (len(group.items), -_raggedness(group)))
    row = _evenly_spaced(label, level, size, horizontal=True, centred=True)
    return [group for group in (row, column) if len(group.items) > 1]


def _words_near(survey: Survey, label: Box, size: int) -> list[Ink]:
    scene = survey.scene
    strips = [label.grown(scene.frame.width, 0), label.grown(2 * size, scene.frame.height)]
    lines = dict.fromkeys(ink for strip in strips for ink in lines_in(scene, strip))
    # A lone square is an icon that the detector took for a character.
    return [ink for ink in lines if ink.box.width > 1.25 * ink.box.height]


def _shapes_like(survey: Survey, label: Box) -> list[Ink]:
    """For an icon or a single character, whose siblings the reader may have missed."""
    frame, side = survey.scene.frame, longer_side(label)
    shapes = dict.fromkeys(
        box
        for strip in (label.grown(frame.width, side), label.grown(side, frame.height))
        for box in survey.shapes(
            strip,
            scale=min(1.0, 24 / side),
            min_px=0.6 * side,
            max_px=1.5 * side,
            passes=((36, 3),),
        )
    )
    return [ink_in(survey.scene, box) for box in shapes]


def _raggedness(group: Group) -> int:
    """How far the items stray from the line that they are meant to share."""
    edges = [ink.box.centre[0] if group.centred else ink.box.left for ink in group.items]
    return max(edges) - min(edges)


def _column(label: Ink, members: Sequence[Ink], size: int, *, centred: bool) -> Group:
    members = _without_summaries([m for m in members if not m.box.overlaps(label.box)], label, size)
    return _evenly_spaced(label, members, size, horizontal=False, centred=centred)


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


def _evenly_spaced(
    label: Ink, members: Sequence[Ink], size: int, *, horizontal: bool, centred: bool
) -> Group:
    """The longest run through the label in which one step is much like the next."""
    axis = 0 if horizontal else 1

    def step(a: Ink, b: Ink) -> int:
        return abs(b.box.centre[axis] - a.box.centre[axis])

    def gap(a: Ink, b: Ink) -> int:
        return max(b.box[axis] - a.box[axis + 2], a.box[axis] - b.box[axis + 2])

    def run(seed: Ink) -> list[Ink]:
        def fits(a: Ink, b: Ink) -> bool:
            # Tabs have either equal widths or equal padding.
            same_gap = horizontal and abs(gap(a, b) - gap(label, seed)) <= 0.25 * gap(label, seed)
            same_step = abs(step(a, b) - step(label, seed)) <= 0.2 * step(label, seed)
            return gap(a, b) > 0 and (same_gap or same_step)

        return [*reversed([*_chain(label, before, fits)]), label, *_chain(label, after, fits)]

    outwards = sorted(members, key=lambda ink: step(label, ink))
    before = [ink for ink in outwards if ink.box.centre[axis] < label.box.centre[axis]]
    after = [ink for ink in outwards if ink.box.centre[axis] > label.box.centre[axis]]
    farthest = (_WIDEST_GAP if horizontal else _TALLEST_GAP) * size
    seeds = [*before[:_SEEDS_A_SIDE], *after[:_SEEDS_A_SIDE]]
    runs = [run(seed) for seed in outwards if seed in seeds and gap(label, seed) <= farthest]
    items = max(runs, key=len, default=[label])
    return Group(tuple(items), items.index(label), horizontal, centred)


def _chain(start: Ink, outwards: Sequence[Ink], fits: Callable[[Ink, Ink], bool]) -> Iterator[Ink]:
    taken = 0
    for ink in outwards:
        if taken < _MOST_PEERS_A_SIDE and fits(start, ink):
            start, taken = ink, taken + 1
            yield ink
