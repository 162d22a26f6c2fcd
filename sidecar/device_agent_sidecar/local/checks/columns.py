"""Says from rows and columns whether a text may be tied to a label."""

from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.neighbours import (
    aligned,
    gap_y,
    like_sized,
    overhead,
    same_row,
    to_the_right,
    underneath,
)
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.terms import Kind, Role


def adjoins(page: Page, label: Element, text: Element) -> bool:
    """Tell whether a text is next in its label's row, or the closest line under or over it."""
    texts = [one.box for one in page.of_kind(Kind.TEXT)]
    if same_row(label.box, text.box):
        return to_the_right(label.box, texts)[:1] == [text.box]
    onward = underneath if text.box.top > label.box.top else overhead
    gap = gap_y(label.box, text.box)
    closest = all(gap_y(text.box, one) > gap for one in onward(text.box, texts))
    return onward(label.box, texts)[:1] == [text.box] and aligned(label.box, text.box) and closest


def is_out_of_step(page: Page, label: Element) -> bool:
    """Tell whether a column's labels and values fail to pair off, as if shifted by one."""
    column = [text for text in page.of_kind(Kind.TEXT) if aligned(text.box, label.box)]
    owners = [page.owner(text)[0] for text in column if text.role is Role.VALUE]
    alike = (t for t in column if not t.has_digit > UNCLEAR and like_sized(t.box, label.box))
    left_over = any(text not in owners and text.role is not Role.VALUE for text in alike)
    return left_over and len(owners) > 1 and (None in owners or len(set(owners)) < len(owners))
