"""Says when things that stand in line are not a list, or not all of it."""

import re
from statistics import median

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import (
    apart_from,
    same_column,
    same_row,
)
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Flag, Kind, Layer, Role, Tie

# A number with a unit of a few letters.
_READING = re.compile(r"[-\d.,: ]+[^\d ]{1,4}")


def are_no_entries(scene: Scene, members: list[Element]) -> bool:
    """Tell whether things in line are fields, readings or plain lines, or only some tiles."""
    page = scene.page
    texts = [scene.text.read(one.box).text for one in members if one.kind is Kind.TEXT]
    readings = sum(bool(_READING.fullmatch(text)) for text in texts)
    fields = sum(_is_of_a_field(page, one) for one in members)
    lines = sum(
        one.chance(Role.BODY, Role.BUTTON) > LEANING > one.chance(Layer.MENU) for one in members
    )
    return 2 * max(readings, fields, lines) >= len(members) or _has_more_icons(scene, members)


def _is_of_a_field(page: Page, text: Element) -> bool:
    fields = page.of_kind(Kind.FIELD)
    own = any(it.box.overlaps(text.box) or page.belongs(it, text) > UNCLEAR for it in fields)
    return own or text.chance(Role.HINT, Role.ENTRY) > POSSIBLE


def _has_more_icons(scene: Scene, members: list[Element]) -> bool:
    """A grid's last row may show its icons, and have its captions scrolled out of view."""
    last = max(members, key=lambda one: one.box.bottom).box
    captions = [one.box for one in members if same_row(one.box, last)]
    icons = [one.box for one in scene.page.elements if is_a_symbol(one) and one.bar is Bar.NONE]
    large = [box for box in icons if box.top > last.bottom and box.height > last.height]
    return len(captions) > 1 and all(any(same_column(box, it) for box in large) for it in captions)


def are_all_entries(page: Page, members: list[Element]) -> bool:
    """Tell whether a group is free of the headings and values that get tied to a list's rows."""
    if any(one.chance(Flag.LEAD) < LEANING for one in members):
        return False
    rows = [[it for it in members if same_row(it.box, one.box)] for one in members]
    if 1 < max(map(len, rows)) < len(members):
        # Tiles have a picture or a second line each. Bare texts in columns may be a table.
        return 2 * sum(len(page.tied(one, Tie.ITEM)) > 1 for one in members) > len(members)
    # A first or last member that is out of step with evenly set rows may be a heading.
    pitches = np.diff(sorted(one.box.centre[1] for one in members))
    slack = median(one.box.height for one in members) / 2
    return len(pitches) < 3 or not any(
        np.ptp(rest) < slack < abs(end - np.median(rest))
        for end, rest in ((pitches[0], pitches[1:]), (pitches[-1], pitches[:-1]))
    )


def overlooked(scene: Scene, members: list[Element]) -> bool:
    """Tell whether the text detector has a line, in line with a group, that is no element."""
    extent = Box.around(one.box for one in members)
    in_line = same_row if all(same_row(one.box, members[0].box) for one in members) else same_column
    known = [one.box for one in scene.page.of_kind(*SMALL_KINDS)]
    steps = max(1, len(members) - 1)
    reach = extent.grown(*(3 * side // (2 * steps) for side in (extent.width, extent.height)))
    pictures = [one.box for one in scene.page.of_kind(Kind.PICTURE)]
    lines = [it for it in scene.text.boxes() if it.overlaps(reach) or len(members) < 3]
    lines = [it for it in lines if all(share_inside(it, box) < LEANING for box in pictures)]
    return any(
        in_line(line, extent) and line.width > line.height and apart_from(line, known) == known
        for line in lines
    )
