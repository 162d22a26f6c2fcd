"""Finds a bottom bar or a grid by its build: like cells, with one thing in each."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Flag, Kind, Layer

_FEWEST, _MOST = 3, 7
# In widths of a cell: how far from its middle an icon may stand.
_OFF_CENTRE = 0.17
# The share of the height above which no bottom bar lies.
_LOW = 0.8


def bottom_bar_of(page: Page, frame: Box) -> list[Element]:
    """Return the icons of the tab bar or dock at the bottom, from left to right, or none."""
    low = [one for one in page.of_kind(*SMALL_KINDS) if one.box.top > _LOW * frame.height]
    low = [one for one in low if one.chance(Flag.COVERED, Layer.KEYBOARD) < UNCLEAR]
    for first in filter(is_a_symbol, low):
        row = [one for one in low if first.box.top < one.box.centre[1] < first.box.bottom]
        for count in range(_FEWEST, _MOST + 1):
            # The system's own three buttons are no bar of the app.
            bars = (Bar.TABS, Bar.DOCK) if count > _FEWEST else (Bar.TABS,)
            if first.chance(*bars) > UNCLEAR and (icons := _in_cells(row, frame, count)):
                return icons
    return []


def _in_cells(row: list[Element], frame: Box, count: int) -> list[Element]:
    """A badge may stand on an icon, but nothing else in its cell."""
    width = frame.width / count
    icons = []
    for at in range(count):
        inside = [one for one in row if at * width <= one.box.centre[0] < (at + 1) * width]
        icon = max(inside, key=lambda one: one.box.area, default=None)
        if icon is None or abs(icon.box.centre[0] / width - at - 0.5) > _OFF_CENTRE:
            return []
        if not all(one.box.grown(2, 2).overlaps(icon.box) for one in inside):
            return []
        icons.append(icon)
    return icons


def page_grid(page: Page) -> list[list[Element]]:
    """Return the captions of a page's tiles row by row, if they stand in even rows and columns."""
    rows = _rows_of_captions(page)
    across = max(map(len, rows), default=0)
    full = [row for row in rows if len(row) == across]
    if across < 2 or next(row for row in rows if len(row) > 1) is not full[0]:
        return []
    after = [row for row in rows[rows.index(full[-1]) + 1 :] if _line_up(row, full[0])]
    grid, first = full + after[:1], full[0][0].box
    steps = np.diff([row[0].box.top for row in grid])
    even = len(grid) > 1 and np.ptp(steps) < 2 * first.height and len(after) < 2
    # Bare texts in columns may be a table.
    area = Box.around(one.box for row in grid for one in row).grown(
        first.width, int(max(steps, default=0))
    )
    drawn = [it for it in page.of_kind(Kind.ICON, Kind.PICTURE) if area.contains(*it.box.centre)]
    lined_up = all(_line_up(row, full[0]) for row in full)
    return grid if even and lined_up and 2 * len(drawn) > sum(map(len, grid)) else []


def _rows_of_captions(page: Page) -> list[list[Element]]:
    rows: list[list[Element]] = []
    for one in page.of_kind(Kind.TEXT):
        leads = one.chance(Flag.LEAD) > UNCLEAR > one.chance(Flag.COVERED)
        if leads and one.bar is Bar.NONE and page.lines_of(one)[0] is one:
            level = bool(rows) and one.box.top < rows[-1][0].box.bottom
            rows.append(sorted([*(rows.pop() if level else []), one], key=lambda it: it.box.left))
    return rows


def _line_up(row: list[Element], other: list[Element]) -> bool:
    pairs = ((a.box, b.box) for a, b in zip(row, other, strict=False))
    return all(
        min(abs(a.left - b.left), abs(a.centre[0] - b.centre[0])) < a.height for a, b in pairs
    )
