"""Tells a heading from its entries by the type that each is set in."""

from device_agent_sidecar.evidence.grades import FAIR, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import (
    aligned,
    like_sized,
    same_column,
    same_row,
)
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import differ_in_ink
from device_agent_sidecar.local.screen.peers import runs_through
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role, Tie
from device_agent_sidecar.local.screen.toggles import toggles_at

# What descenders make of the height of headings in one font.
_SAME_TYPE, _LARGER = 1.3, 1.15
# In heights of a heading: the most that its entries are indented.
_INDENT = 5
# In its own heights: the width of three capitals.
_ACRONYM = 3


def next_headings(scene: Scene, head: Element, entry: Element) -> list[Element]:
    """Return the headings that are set just as a text is, and as one of its entries is not."""
    distinct = looks_like_its_heading(scene, head, entry)
    return [
        other
        for other in scene.page.of_kind(Kind.TEXT)
        if other not in (head, entry)
        and (other.role is not Role.BODY or _is_in_capitals(scene, other))
        and (distinct or other.chance(Role.HEADING) > LEANING)
        and is_set_like(scene, other, head)
    ]


def looks_like_its_heading(scene: Scene, head: Element, entry: Element) -> bool:
    """Tell whether a text is set as the heading of an entry.

    The network takes many a heading for a label, but its type or an indent sets it apart.
    """
    if entry.kind is not Kind.TEXT:
        return head.role is Role.HEADING and _is_in_capitals(scene, head)
    alone = len(scene.page.tied(head, Tie.ITEM)) == 1 or head.role is Role.HEADING
    capitals = _is_in_capitals(scene, head) and not _is_in_capitals(scene, entry)
    larger = head.box.height > _LARGER * entry.box.height and not is_set_like(scene, entry, head)
    indent = (entry.box.left - head.box.left) / head.box.height
    near = entry.role in (Role.LABEL, Role.OPTION) and abs(indent) < 2 * _INDENT
    inked = near and differ_in_ink(scene, head.box, entry.box)
    typed = alone and (capitals or larger or (inked and _is_inked_apart(scene, head, entry)))
    rows = [it for it in scene.page.tied(entry, Tie.SIBLING, FAIR) if aligned(it.box, entry.box)]
    return typed or (1 < indent < _INDENT and len(rows) > 2 and entry.role is Role.LABEL)


def _is_inked_apart(scene: Scene, head: Element, entry: Element) -> bool:
    """Tell whether a text has the ink of a heading.

    A selected or a disabled row has another ink too, but stands in step with the rest.
    """
    runs = runs_through(head, scene.page.of_kind(Kind.TEXT))
    columns = (run for run in runs if same_column(run[0].box, run[1].box))
    in_step = any(len(run) > 3 and run[0] is not head for run in columns)
    a_control = toggles_at(scene, head) or head.chance(Role.BUTTON, Bar.TABS, Bar.SIDE) > UNCLEAR
    return not (in_step or a_control)


def is_set_like(scene: Scene, other: Element, head: Element) -> bool:
    flush = abs(other.box.left - head.box.left) < head.box.height / 2
    return flush and other.layer is head.layer and _has_the_type_of(scene, other, head)


def _has_the_type_of(scene: Scene, other: Element, head: Element) -> bool:
    # "USB" is in capitals in any type.
    acronym = other.role is Role.HEADING and other.box.width < _ACRONYM * other.box.height
    return (
        1 / _SAME_TYPE < other.box.height / head.box.height < _SAME_TYPE
        and not differ_in_ink(scene, other.box, head.box)
        and (acronym or _is_in_capitals(scene, other) == _is_in_capitals(scene, head))
    )


def _is_in_capitals(scene: Scene, text: Element) -> bool:
    return scene.text.read(text.box).text.isupper()


def ranks_with(scene: Scene, other: Element, head: Element, *, is_heading: bool) -> bool:
    """Tell whether a text may begin the next section after a heading's."""
    if other is head or not like_sized(other.box, head.box):
        return False
    if head.role in (Role.HEADING, Role.TITLE):
        return other.chance(Role.HEADING) > 1 - LEANING
    if is_heading:
        offset = min(other.box.left - head.box.left, abs(other.box.centre[0] - head.box.centre[0]))
        placed = offset < head.box.height or same_row(other.box, head.box)
        typed = placed and _has_the_type_of(scene, other, head)
        return typed or other.chance(Role.HEADING) > 1 - LEANING
    return other.role in (head.role, Role.HEADING) or other.chance(Flag.LEAD) > UNCLEAR
