"""Says whether something is in a row, a card, a field, a list, or under a heading."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.grades import FAIR, LEANING, NEVER, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.fields import in_a_field
from device_agent_sidecar.local.checks.lists import list_under
from device_agent_sidecar.local.checks.neighbours import gap_x, like_sized, same_column, same_row
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import is_unbroken_between
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Flag, Kind, Role, Tie

# In heights of a heading: how far its content may be indented, and how far down it reaches.
_INDENT, _REACH = 5, 14


def within(scene: Scene, box: Box, holder: Box, noun: str) -> float:
    """Return the chance that a box is in the container that is known by the text in `holder`."""
    page = scene.page
    one, known = page.at(box, *Kind), page.at(holder, *SMALL_KINDS)
    if one is None or known is None:
        return UNCLEAR
    if noun == Noun.FIELD:
        return max(UNCLEAR, min(page.belongs(one, known), in_a_field(scene, box)))
    if noun == Noun.LIST and page.lead_of(one) in list_under(page, known):
        return STRONG
    if noun in (Noun.LIST, Noun.SECTION) or known.role in (Role.HEADING, Role.TITLE):
        same_card = noun != Noun.ITEM or is_unbroken_between(scene, holder, box)
        under = under_heading(scene, box, holder) if same_card else UNCLEAR
        return max(UNCLEAR, in_one_item(page, one, known), under)
    chance = in_one_item(page, one, known)
    # A card that the model took for several items still holds them all, but no row holds the next.
    leads = page.lead_of(one), page.lead_of(known)
    in_another = page.tie(leads[0], Tie.SIBLING, leads[1]) if leads[0] is not leads[1] else NEVER
    return max(chance, (1 - in_another) * UNCLEAR)


def in_one_item(page: Page, one: Element, other: Element) -> float:
    """Return the chance that two elements are in one row, tile or card."""
    return max(page.tie(one, Tie.ITEM, other), page.belongs(one, other), page.belongs(other, one))


def in_a_list(scene: Scene, box: Box) -> float:
    """Return the chance that a box is in an item that has siblings."""
    page = scene.page
    if (element := page.at(box, *SMALL_KINDS)) is None:
        return UNCLEAR
    lead = page.lead_of(element)
    ties = [page.tie(lead, Tie.SIBLING, other) for other in page.elements if other is not lead]
    return presumed(min(max(ties, default=0.0), 1 - lead.chance(Role.BUTTON, Role.TITLE)))


def under_heading(scene: Scene, box: Box, heading: Box) -> float:
    """Return the chance that a box is part of what a heading or a row's label speaks for."""
    page = scene.page
    one, head = page.at(box, *SMALL_KINDS), page.at(heading, Kind.TEXT)
    if one and head and one is not head and (own := in_one_item(page, one, head)) > LEANING:
        return own
    if same_row(box, heading) or box.overlaps(heading):
        return UNCLEAR
    if box.top < heading.top:
        return NEVER
    if one is None or head is None or one.layer is not head.layer:
        return UNCLEAR
    if head.chance(Role.TITLE) > FAIR and head.bar is Bar.APP:
        return STRONG
    column = Box(heading.left, heading.bottom, max(heading.right, box.right), box.top)
    rivals = [
        other
        for other in page.of_kind(Kind.TEXT)
        if column.contains(*other.box.centre) and _ranks_with(page, other, head)
    ]
    beside = any(
        same_row(other.box, heading) and gap_x(other.box, box) < gap_x(heading, box)
        for other in page.of_kind(Kind.TEXT)
        if _ranks_with(page, other, head)
    )
    in_line = same_column(box, heading) or abs(box.left - heading.left) < _INDENT * heading.height
    near = box.top - heading.bottom < _REACH * heading.height
    alone = head.role in (Role.HEADING, Role.TITLE) and box.left > heading.left
    return STRONG if (in_line or alone) and near and not rivals and not beside else UNCLEAR


def _ranks_with(page: Page, other: Element, head: Element) -> bool:
    """Tell whether a text may begin the next section after a heading's."""
    if other is head or not like_sized(other.box, head.box):
        return False
    if head.role in (Role.HEADING, Role.TITLE):
        return other.chance(Role.HEADING) > 1 - LEANING
    return other.role in (head.role, Role.HEADING) or other.chance(Flag.LEAD) > UNCLEAR
