"""Whether one box is above or beside another, as a person would say it."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Relation
from device_agent_sidecar.evidence.grades import CERTAIN, FAIR, GOOD, NEVER, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import (
    apart_from,
    gap_x,
    gap_y,
    same_column,
    same_row,
)
from device_agent_sidecar.local.checks.structure.cards import in_one_item, is_in_another_row
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Kind, Role, Tie

# In heights of a line: nothing farther up or down is next to it.
_FAR = 6


def relates(scene: Scene, box: Box, relation: Relation, anchor: Box) -> float:
    """Return the chance that a box stands in a relation to an anchor."""
    if not apart_from(anchor, [box]):
        return NEVER
    match relation:
        case Relation.ABOVE:
            return _above(box, anchor)
        case Relation.BELOW:
            return min(_above(anchor, box), _is_its_own_line(scene, box, anchor))
        case Relation.LEFT_OF:
            return _left_of(scene, box, anchor)
        case Relation.RIGHT_OF:
            return _left_of(scene, anchor, box)
        case Relation.BEFORE:
            return _before(scene, box, anchor)
        case Relation.AFTER:
            return _before(scene, anchor, box)
    return _beside(scene, box, anchor)


def between(scene: Scene, one: Box, other: Box) -> list[Box]:
    """Return the texts that stand between two boxes."""
    span, lines = Box.around([one, other]), [text.box for text in scene.page.of_kind(Kind.TEXT)]
    return [b for b in apart_from(one, apart_from(other, lines)) if span.contains(*b.centre)]


def _above(upper: Box, lower: Box) -> float:
    if same_row(upper, lower) or upper.top > lower.top:
        return NEVER
    # Far to one side, "above" is a matter of opinion.
    return CERTAIN if gap_x(upper, lower) <= max(gap_y(upper, lower), upper.height) else UNCLEAR


def _is_its_own_line(scene: Scene, box: Box, anchor: Box) -> float:
    """Weigh the second line of another row. "Below" a row that has one too means its own."""
    page = scene.page
    text, label = page.at(box, Kind.TEXT), page.at(anchor, Kind.TEXT)
    if text is None or label is None or text.role not in (Role.DETAIL, Role.VALUE):
        return CERTAIN
    owner, chance = page.owner(text)
    if label.role is not Role.LABEL or owner is None or owner is label:
        return CERTAIN
    own = any(it.role is text.role and p > FAIR for it, p in page.belongings(label))
    return 1 - GOOD if own and min(chance, page.tie(owner, Tie.SIBLING, label)) > FAIR else UNCLEAR


def _left_of(scene: Scene, left: Box, right: Box) -> float:
    if left.right > right.left + left.height / 4:
        offsets = left.left - right.left, left.centre[0] - right.centre[0]
        flush = min(map(abs, offsets)) < left.height
        return NEVER if flush or max(offsets) > 0 else UNCLEAR
    if _is_another_rows_icon(scene, left, right) or _is_another_rows_icon(scene, right, left):
        return 1 - GOOD
    return CERTAIN if _in_one_row(scene, left, right) else UNCLEAR


def _before(scene: Scene, first: Box, second: Box) -> float:
    if same_row(first, second):
        return CERTAIN if first.left < second.left else NEVER
    if _is_another_rows_icon(scene, first, second) or _is_another_rows_icon(scene, second, first):
        return 1 - GOOD
    if not same_column(first, second) and (first.top < second.top) != (first.left < second.left):
        # The order depends on whether one reads by rows or by columns.
        return UNCLEAR
    if first.top >= second.top:
        return NEVER
    # An icon or a value that is "before" or "after" a label is meant to be in its row.
    alike = len({scene.page.at(box, Kind.TEXT) is None for box in (first, second)}) == 1
    return CERTAIN if alike and same_column(first, second) else UNCLEAR


def _is_another_rows_icon(scene: Scene, icon: Box, label: Box) -> bool:
    one, text = scene.page.at(icon, Kind.ICON), scene.page.at(label, Kind.TEXT)
    worded = scene.page.at(icon, Kind.TEXT) is not None
    return bool(one and text and not worded and is_in_another_row(scene, one, text))


def _beside(scene: Scene, box: Box, anchor: Box) -> float:
    if _in_one_row(scene, box, anchor):
        return UNCLEAR if between(scene, box, anchor) else CERTAIN
    far = gap_y(box, anchor) > _FAR * max(box.height, anchor.height)
    return NEVER if far and len(between(scene, box, anchor)) > 1 else UNCLEAR


def _in_one_row(scene: Scene, one: Box, other: Box) -> bool:
    """They are level, or parts of one item. What is in the next row is beside nothing here."""
    if same_row(one, other):
        return True
    first, second = (scene.page.at(box, *SMALL_KINDS) for box in (one, other))
    together = first and second and in_one_item(scene.page, first, second) > FAIR
    return bool(together) and gap_x(one, other) > gap_y(one, other)
