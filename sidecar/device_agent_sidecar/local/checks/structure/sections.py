"""Says whether something stands in the section that a heading begins."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import (
    FAIR,
    GOOD,
    LEANING,
    NEVER,
    POSSIBLE,
    STRONG,
    UNCLEAR,
)
from device_agent_sidecar.local.checks.basics.neighbours import (
    gap_x,
    same_column,
    same_row,
)
from device_agent_sidecar.local.checks.structure.cards import (
    in_one_item,
    is_in_another_row,
)
from device_agent_sidecar.local.checks.structure.heading_type import (
    is_set_like,
    looks_like_its_heading,
    next_headings,
    ranks_with,
)
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Kind, Layer, Role, Tie

# In heights of a heading: how far its content may be indented, and how far down it reaches.
_INDENT, _REACH = 5, 14


def under_heading(scene: Scene, box: Box, heading: Box, *, anywhere: bool = False) -> float:
    """Return the chance that a box is part of what a heading or a row's label speaks for.

    `anywhere`: the text names a card or a list, and need not stand at its top.
    """
    page = scene.page
    one, head = page.at(box, *SMALL_KINDS), page.at(heading, Kind.TEXT)
    own = in_one_item(page, one, head) if one and head and one is not head else NEVER
    if one and head and own > LEANING:
        return max(own, GOOD * (box.top > heading.bottom and _is_plainly_under(scene, one, head)))
    if one and head and _is_on_its_tab(scene, one, head):
        return GOOD
    if same_row(box, heading) or box.overlaps(heading):
        return UNCLEAR
    if box.top < heading.top:
        return UNCLEAR if anywhere and not (head and head.chance(Role.HEADING) > LEANING) else NEVER
    if one is None or head is None or one.layer is not head.layer:
        return UNCLEAR
    if head.chance(Role.TITLE) > FAIR and head.bar is Bar.APP:
        return UNCLEAR if one.bar in (Bar.DOCK, Bar.STATUS) else STRONG
    # An entry of a menu heads nothing but its own row.
    in_its_list = (
        head.role is Role.OPTION
        and box.left > heading.right
        and is_in_another_row(scene, one, head)
    )
    if in_its_list or _is_past_the_section(scene, one, head):
        return 1 - GOOD
    return STRONG if _is_plainly_under(scene, one, head) else UNCLEAR


def _is_on_its_tab(scene: Scene, one: Element, tab: Element) -> bool:
    """Tell whether a thing is on the page that a tab has open.

    The open tab speaks for the whole page, and that of a side menu for what is beside it.
    """
    content = one.chance(Bar.NONE) > LEANING and one.layer is tab.layer is Layer.PAGE
    bars = (Bar.TABS, Bar.SIDE) if tab.box.right < one.box.left else (Bar.TABS,)
    return content and tab.chance(*bars) > LEANING and selection_at(scene, tab)[0] >= GOOD


def _is_past_the_section(scene: Scene, one: Element, head: Element) -> bool:
    """Tell whether a thing is the next heading, or comes after it."""
    between = [
        it for it in scene.page.of_kind(Kind.TEXT) if head.box.bottom < it.box.top < one.box.top
    ]
    is_one_itself = between and one.kind is Kind.TEXT and is_set_like(scene, one, head)
    entry = between[0] if is_one_itself and looks_like_its_heading(scene, head, between[0]) else one
    later = next_headings(scene, head, entry)
    return any(head.box.bottom < it.box.top < one.box.centre[1] for it in later)


def _is_plainly_under(scene: Scene, one: Element, head: Element) -> bool:
    page, box, heading = scene.page, one.box, head.box
    lead = page.lead_of(one)
    is_heading = head.role in (Role.HEADING, Role.TITLE) or looks_like_its_heading(
        scene, head, lead
    )
    in_line = _is_in_line(box, heading) or _is_its_row_in_line(page, lead, head)
    placed = in_line or (is_heading and box.left > heading.left)
    near = box.top - heading.bottom < _REACH * heading.height
    reached = near or (is_heading and in_line and _is_unbroken(scene, one, head))
    return placed and reached and not _has_a_rival(scene, box, head, is_heading=is_heading)


def _is_in_line(box: Box, heading: Box) -> bool:
    return same_column(box, heading) or abs(box.left - heading.left) < _INDENT * heading.height


def _is_its_row_in_line(page: Page, lead: Element, head: Element) -> bool:
    """Tell whether a row stands under a caption.

    A row of tiles or options is under a caption that has its line to itself.
    """
    peers = page.tied(lead, Tie.SIBLING, LEANING)
    row = Box.around(it.box for it in peers if same_row(it.box, lead.box))
    beside = (it for it in page.of_kind(Kind.TEXT) if it is not head and same_row(it.box, head.box))
    shared = any(same_column(it.box, row) and it.role is not Role.BUTTON for it in beside)
    alone = head.role is Role.HEADING or not shared
    return lead.bar is head.bar and alone and _is_in_line(row, head.box)


def _is_unbroken(scene: Scene, one: Element, head: Element) -> bool:
    """A long list stays under its heading, as long as nothing on the way could be the next."""
    return one.bar is head.bar and not any(
        it.chance(Role.HEADING, Role.TITLE) > POSSIBLE or is_set_like(scene, it, head)
        for it in scene.page.of_kind(Kind.TEXT)
        if head.box.bottom < it.box.top < one.box.top
    )


def _has_a_rival(scene: Scene, box: Box, head: Element, *, is_heading: bool) -> bool:
    """Tell whether a text like a heading stands between it and a box, or beside it and nearer."""
    heading = head.box
    column = Box(heading.left, heading.bottom, max(heading.right, box.right), box.top)
    return any(
        ranks_with(scene, it, head, is_heading=is_heading)
        for it in scene.page.of_kind(Kind.TEXT)
        if column.contains(*it.box.centre)
        or (same_row(it.box, heading) and gap_x(it.box, box) < gap_x(heading, box))
    )
