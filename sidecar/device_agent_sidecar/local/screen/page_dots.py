"""Finds the row of dots that says which of several pages is open."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.networks.proposals import edge_strength
from device_agent_sidecar.local.screen.outlines import outlines
from device_agent_sidecar.local.screen.scene import Scene

# Steps in grey levels. The first finds pale dots, the last those on a picture.
_EDGES = (4, 9, 22, 45, 90)
# A dot's height, as a share of the screen's shorter side.
_SMALLEST, _LARGEST = 0.007, 0.05
# In a dot's heights: the longest that the open page's dot is drawn, and the gaps between dots.
# The cells of a calendar icon stand closer.
_LONGEST, _NARROWEST_GAP, _WIDEST_GAP = 4.5, 0.3, 6
# In pixels: a gap that is wide enough between dots of any size.
_CLEAR_GAP_PX = 10
# How far the open page's dot differs from the rest at least: in grey levels, or in width.
_ANOTHER_COLOUR, _ANOTHER_WIDTH = 20, 1.3
_FEWEST = 3


class PageDots(NamedTuple):
    dots: list[Box]
    # The one of the open page.
    active: Box


def page_dots_of(scene: Scene) -> list[PageDots]:
    """Return each row of like dots, evenly spaced, of which just one stands out."""
    return scene.memo("page dots", lambda: _page_dots(scene))


def _page_dots(scene: Scene) -> list[PageDots]:
    edges, found = edge_strength(scene.pixels), list[PageDots]()
    passes = [_dots(scene, edges, least) for least in _EDGES]
    rows = [row for dots in (*passes, _clearest(passes)) for row in _rows(dots)]
    for row in sorted(rows, key=len, reverse=True):
        new = not any(Box.around(row).overlaps(Box.around(one.dots)) for one in found)
        if new and _is_even(row) and _stands_alone(scene, row) and (active := _odd_one(scene, row)):
            found.append(PageDots(row, active))
    return found


def _dots(scene: Scene, edges: Pixels, least: int) -> list[Box]:
    shorter = min(scene.grey.shape)
    return sorted(
        one.box
        for one in outlines(edges, least)
        if max(6, _SMALLEST * shorter) <= one.box.height <= _LARGEST * shorter
        and 0.8 <= one.box.width / one.box.height <= _LONGEST
        and one.mask.mean() > 0.68
        and _is_symmetrical(scene, one.box)
    )


def _clearest(passes: list[list[Box]]) -> list[Box]:
    """Take each dot from the strongest pass that has it, since none has all the dots."""
    kept: list[Box] = []
    for dots in reversed(passes):
        kept += [dot for dot in dots if not any(map(dot.overlaps, kept))]
    return sorted(kept)


def _rows(dots: list[Box]) -> Iterator[list[Box]]:
    rows: list[list[Box]] = []
    for dot in dots:
        if row := next((row for row in rows if _follows(dot, row[-1])), None):
            row.append(dot)
        elif not any(dot.overlaps(row[-1]) for row in rows):
            rows.append([dot])
    return (row for row in rows if len(row) >= _FEWEST)


def _follows(dot: Box, last: Box) -> bool:
    smaller, larger = sorted((dot.height, last.height))
    level = abs(dot.centre[1] - last.centre[1]) <= max(1, larger / 8)
    return (
        level
        and min(_NARROWEST_GAP * smaller, _CLEAR_GAP_PX)
        <= dot.left - last.right
        < _WIDEST_GAP * larger
        and 0.4 * larger < smaller
    )


def _is_even(row: list[Box]) -> bool:
    """Tell whether the gaps or the steps are equal, as they are not if a dot was missed."""
    gaps = [b.left - a.right for a, b in pairwise(row)]
    steps = [b.centre[0] - a.centre[0] for a, b in pairwise(row)]
    return bool(min(np.ptp(gaps), np.ptp(steps)) <= max(2, row[0].height / 4))


def _stands_alone(scene: Scene, row: list[Box]) -> bool:
    """Tell whether the ground is bare at both ends, where a further dot would be."""
    whole = Box.around(row)
    reach, halo = 2 * whole.width // len(row), max(2, whole.height // 4)
    ends = (
        whole._replace(left=whole.left - reach, right=whole.left - halo),
        whole._replace(left=whole.right + halo, right=whole.right + reach),
    )
    parts = [scene.grey[end.intersection(scene.frame).slices] for end in ends]
    faintest = min(np.ptp(scene.grey[dot.slices]) for dot in row)
    return all(part.size and np.ptp(part) < faintest / 2 for part in parts)


def _odd_one(scene: Scene, row: list[Box]) -> Box | None:
    """Return the dot that stands out from the rest, if those are round and alike."""
    for dot in row:
        rest = [one for one in row if one != dot]
        widths, colours = [one.width for one in rest], [_colour_of(scene, one) for one in rest]
        alike = np.ptp(colours, axis=0).max() < _ANOTHER_COLOUR and np.ptp(widths) <= max(
            2, min(widths) / 6
        )
        round_ones = all(one.width < 1.25 * one.height for one in rest)
        if alike and round_ones and _stands_out(scene, dot, rest[0]):
            return dot
    return None


def _stands_out(scene: Scene, dot: Box, usual: Box) -> bool:
    """Tell whether a dot is stronger, wider, or in a colour where the others have none."""
    own, other = _colour_of(scene, dot), _colour_of(scene, usual)
    ground = scene.pixels[usual.centre[1], usual.left - 2]
    stronger = np.linalg.norm(own - ground) - np.linalg.norm(other - ground)
    accented = np.ptp(own) > 3 * _ANOTHER_COLOUR and np.ptp(other) < _ANOTHER_COLOUR
    wider = dot.width > _ANOTHER_WIDTH * usual.width and stronger > -_ANOTHER_COLOUR
    return bool(stronger > 2 * _ANOTHER_COLOUR or accented or wider)


def _colour_of(scene: Scene, dot: Box) -> NDArray[np.float64]:
    middle = dot.grown(-dot.width // 3, -dot.height // 3)
    return np.asarray(scene.pixels[middle.slices].mean(axis=(0, 1)))


def _is_symmetrical(scene: Scene, dot: Box) -> bool:
    """Letters are of a dot's size too."""
    grey = scene.grey[dot.slices].astype(int)
    return bool(
        max(abs(grey - np.flip(grey, axis)).mean() for axis in (0, 1)) < 0.15 * np.ptp(grey)
    )
