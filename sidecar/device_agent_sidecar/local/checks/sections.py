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
from device_agent_sidecar.local.checks.cards import in_one_item, on_one_card
from device_agent_sidecar.local.checks.heading_type import (
    is_set_like,
    looks_like_its_heading,
    next_headings,
    ranks_with,
)
from device_agent_sidecar.local.checks.neighbours import (
    gap_x,
    same_column,
    same_row,
    to_the_right,
)
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Kind, Layer, Role, Tie

# In heights of a heading: how far its content may be indented, and how far down it reaches.
_INDENT, _REACH = 5, 14
# In those heights: how far below it its first row begins at most.
_FIRST_ROW = 3


def under_heading(scene: Scene, box: Box, heading: Box, *, anywhere: bool = False) -> float:
    """Return the chance that a box is part of what a heading or a row's label speaks for.

    `anywhere`: the text names a card or a list, and need not stand at its top.
    """
    page = scene.page
    one, head = page.at(box, *SMALL_KINDS), page.at(heading, Kind.TEXT)
    own = in_one_item(page, one, head) if one and head and one is not head else NEVER
    answer = _by_position(scene, box, heading, anywhere=anywhere) if own < GOOD else own
    return max(own, answer) if own > LEANING else answer


def _by_position(scene: Scene, box: Box, heading: Box, *, anywhere: bool) -> float:
    one, head = scene.page.at(box, *SMALL_KINDS), scene.page.at(heading, Kind.TEXT)
    if (
        one
        and head
        and (_is_an_option_beside(scene, one, head) or _is_on_its_tab(scene, one, head))
    ):
        return GOOD
    if same_row(box, heading) or box.overlaps(heading):
        return UNCLEAR
    if box.top < heading.top:
        return UNCLEAR if anywhere and not _is_above_its_section(scene, box, one, head) else NEVER
    if one is None or head is None or one.layer is not head.layer:
        return UNCLEAR
    if head.chance(Role.TITLE) > FAIR and head.bar is Bar.APP:
        return UNCLEAR if one.bar in (Bar.DOCK, Bar.STATUS) else STRONG
    if _is_past_the_section(scene, one, head) or _is_in_a_like_row(scene, one, head):
        return 1 - GOOD
    return STRONG if _is_plainly_under(scene, one, head) else UNCLEAR


def _is_on_its_tab(scene: Scene, one: Element, tab: Element) -> bool:
    """The open tab speaks for the whole page."""
    content = one.chance(Bar.NONE) > LEANING and one.layer is tab.layer is Layer.PAGE
    return content and tab.chance(Bar.TABS) > LEANING and selection_at(scene, tab)[0] >= GOOD


def _is_an_option_beside(scene: Scene, one: Element, head: Element) -> bool:
    """Tell whether a thing is one of the options that follow a label in its row."""
    options = scene.page.tied(one, Tie.SIBLING)
    if len(options) < 2 or head in options or not all(same_row(it.box, head.box) for it in options):
        return False
    following = to_the_right(head.box, (it.box for it in scene.page.of_kind(Kind.TEXT)))
    return set(following[: len(options)]) == {it.box for it in options}


def _is_past_the_section(scene: Scene, one: Element, head: Element) -> bool:
    """Tell whether a thing is the next heading, or comes after it."""
    between = [
        it for it in scene.page.of_kind(Kind.TEXT) if head.box.bottom < it.box.top < one.box.top
    ]
    is_one_itself = between and one.kind is Kind.TEXT and is_set_like(scene, one, head)
    entry = between[0] if is_one_itself and looks_like_its_heading(scene, head, between[0]) else one
    later = next_headings(scene, head, entry)
    return any(head.box.bottom < it.box.top < one.box.centre[1] for it in later)


def _is_in_a_like_row(scene: Scene, one: Element, head: Element) -> bool:
    """Tell whether a thing follows another label of the list that a label is in."""
    rows = (it for it in scene.page.tied(head, Tie.SIBLING, FAIR) if it not in (head, one))
    return head.role is not Role.HEADING and any(
        same_row(it.box, one.box) and it.box.right < one.box.left and is_set_like(scene, it, head)
        for it in rows
    )


def _is_plainly_under(scene: Scene, one: Element, head: Element) -> bool:
    page, box, heading = scene.page, one.box, head.box
    is_heading = head.role in (Role.HEADING, Role.TITLE) or looks_like_its_heading(
        scene, head, page.lead_of(one)
    )
    lead = page.lead_of(one)
    # A row of tiles is under what its first tile is under.
    row = [
        box,
        *(it.box for it in page.tied(lead, Tie.SIBLING, FAIR) if same_row(it.box, lead.box)),
    ]
    in_line = any(
        same_column(it, heading) or abs(it.left - heading.left) < _INDENT * heading.height
        for it in (
            row if same_column(lead.box, box) and _is_alone_in_its_row(page, head) else [box]
        )
    )
    placed = (
        in_line or (is_heading and box.left > heading.left) or _is_in_first_row(page, one, head)
    )
    near = box.top - heading.bottom < _REACH * heading.height
    reached = near or (is_heading and in_line and _is_unbroken(scene, one, head))
    return placed and reached and not _has_a_rival(scene, box, head, is_heading=is_heading)


def _is_alone_in_its_row(page: Page, head: Element) -> bool:
    return not any(it is not head and same_row(it.box, head.box) for it in page.of_kind(Kind.TEXT))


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


def _is_in_first_row(page: Page, one: Element, head: Element) -> bool:
    """Tell whether a thing is in the row right under a caption, on which the caption is centred."""
    like = [it for it in page.of_kind(one.kind) if (it.role, it.bar) == (one.role, one.bar)]
    row = Box.around(it.box for it in like if same_row(it.box, one.box))
    if one.bar is not head.bar:
        return False
    near = one.box.top - head.box.bottom < _FIRST_ROW * head.box.height
    return near and abs(row.centre[0] - head.box.centre[0]) < 2 * head.box.height


def _is_above_its_section(
    scene: Scene, box: Box, one: Element | None, head: Element | None
) -> bool:
    """A caption may stand under its tile, but no heading stands under its section."""
    if head is None or on_one_card(scene, box, head.box) > UNCLEAR:
        return False
    earlier = next_headings(scene, head, scene.page.lead_of(one)) if one else []
    return head.chance(Role.HEADING) > LEANING or any(it.box.bottom < box.top for it in earlier)
