"""Says from the layout which texts may be a label's value, and whether two of them pair off."""

from typing import NamedTuple

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import (
    apart_from,
    gap_y,
    overhead,
    same_row,
    to_the_left,
    to_the_right,
    underneath,
)
from device_agent_sidecar.local.checks.basics.numbers import texts_of
from device_agent_sidecar.local.checks.structure.columns import is_in_a_table, is_out_of_step
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.ink import differ_in_ink
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Flag, Kind, Role, Tie

# In heights of a label: how far over or under it a value may stand.
REACH = 3
# How many times as far from other lines a label and its value are as from each other.
_SET_APART = 1.4
_NO_VALUE = (Role.SCALE, Role.KEY, Role.HINT, Role.TITLE, Role.HEADING, Flag.COVERED)


class Label(NamedTuple):
    """A label's first line, and the box round all its words."""

    first: Element
    box: Box


def adjoining(scene: Scene, label: Label) -> list[Element]:
    """Return the next text in a label's row, the one under it and a number over it, if free."""
    texts = {one.box: one for one in texts_of(scene)}
    found = to_the_right(label.box, texts)[:1]
    for onward in (underneath, overhead):
        for box in onward(label.box, texts)[:1]:
            gap = gap_y(label.box, box)
            closest = all(gap_y(box, one) > gap for one in onward(box, texts))
            fits = onward is underneath or _is_a_number(scene, texts[box])
            found += [box] if closest and fits and gap < REACH * label.first.box.height else []
    return [texts[box] for box in found if _is_free(scene, label, texts[box])]


def make_a_pair(scene: Scene, label: Label, text: Element) -> bool:
    """Tell whether two texts pair off in their row, or are much nearer each other than the rest."""
    page, first = scene.page, label.first
    wraps, numeric = text in page.lines_of(first), _is_a_number(scene, text)
    numeric = numeric or text.has_digit > LEANING
    # Two labels of one grid or form are no pair, nor are a bar's text and the page's.
    tied = page.belongs(text, first) > POSSIBLE or numeric or wraps
    if (page.tie(first, Tie.SIBLING, text) > UNCLEAR and not tied) or text.bar is not first.bar:
        return False
    if same_row(label.box, text.box):
        pressed = text.chance(Role.BUTTON) > POSSIBLE and not _is_a_number(scene, text)
        return not pressed and (_fill_a_row(scene, label, text) or is_in_a_table(page, first, text))
    texts = apart_from(label.box, (one.box for one in page.of_kind(Kind.TEXT)))
    upper, lower = sorted((label.box, text.box), key=lambda box: box.top)
    gaps = [gap_y(upper, one) for one in overhead(upper, texts)]
    gaps += [gap_y(lower, one) for one in underneath(lower, texts)]
    apart = all(gap > _SET_APART * gap_y(upper, lower) for gap in gaps)
    heads = first.chance(Role.TITLE, Role.HEADING) > LEANING
    unlike = numeric or wraps or differ_in_ink(scene, first.box, text.box)
    return apart and unlike and not heads and not is_out_of_step(page, first)


def _is_free(scene: Scene, label: Label, text: Element) -> bool:
    """Tell whether a text may be a value, and is not another label's or the rest of this one."""
    page = scene.page
    owner, chance = page.owner(text)
    if owner and owner.kind is Kind.TEXT and chance > UNCLEAR:
        its_own = owner is label.first or share_inside(owner.box, label.box) > UNCLEAR
        if not (its_own or _is_a_unit(scene, owner)):
            return False
    if text in page.lines_of(label.first) and not differ_in_ink(scene, label.first.box, text.box):
        # In one type, the second line goes on with the label unless a number or a colon parts them.
        parted = scene.text.read(label.first.box).text.endswith((":", "："))
        return parted or scene.text.read(text.box).text[:1].isdigit()
    # A number on a plate looks like an option, but has no others beside it.
    alone = _is_a_number(scene, text) and _fill_a_row(scene, label, text)
    controls = any(one.kind in TOGGLES and own > UNCLEAR for one, own in page.belongings(text))
    return not controls and text.chance(*_NO_VALUE, *[Role.OPTION] * (not alone)) < UNCLEAR


def _fill_a_row(scene: Scene, label: Label, text: Element) -> bool:
    """Tell whether nothing shares the row of two texts, but a number's unit and its buttons."""
    texts = {one.box: one for one in scene.page.of_kind(Kind.TEXT)}
    spare = (
        _is_a_unit(scene, one)
        or scene.text.read(one.box).text == "+"
        or (
            one.role in (Role.BUTTON, Role.OPTION)
            and text.role is not Role.OPTION
            and one.has_digit < POSSIBLE
        )
        for one in (texts[box] for box in to_the_right(text.box, texts))
    )
    ends = all(spare) if _is_a_number(scene, text) else not to_the_right(text.box, texts)
    return same_row(label.box, text.box) and ends and not to_the_left(label.box, texts)


def _is_a_number(scene: Scene, text: Element) -> bool:
    return quantity_of(scene.text.read(text.box).text) is not None


def _is_a_unit(scene: Scene, text: Element) -> bool:
    return lexicon().has("UNIT", scene.text.read(text.box).text)
