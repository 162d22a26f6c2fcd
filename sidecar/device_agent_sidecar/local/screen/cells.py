"""Finds a bottom bar by its build: like cells from edge to edge, with one thing in each."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Flag, Layer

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
