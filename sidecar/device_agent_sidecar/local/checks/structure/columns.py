"""Says from rows and columns whether a text may be tied to a label."""

from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import (
    aligned,
    gap_y,
    like_sized,
    overhead,
    same_row,
    to_the_left,
    to_the_right,
    underneath,
)
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.terms import Kind, Role

_FEWEST_ROWS = 3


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


def is_in_a_table(page: Page, label: Element, text: Element) -> bool:
    """Tell whether other rows have such a pair too, and no number could lead its label."""
    texts = {one.box: one for one in page.of_kind(Kind.TEXT)}
    rows = (box for box in texts if aligned(box, label.box) and like_sized(box, label.box))
    paired = sum(aligned(box, text.box) for row in rows for box in to_the_right(row, texts)[:1])
    led = any(texts[box].has_digit > UNCLEAR for box in to_the_left(label.box, texts)[:1])
    return paired >= _FEWEST_ROWS and not (led and text.has_digit > UNCLEAR)
