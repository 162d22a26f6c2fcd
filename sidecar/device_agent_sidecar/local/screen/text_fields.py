"""Tells text fields from the buttons, rows and dividers that have their shape."""

from typing import NamedTuple

from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    FAIR,
    GOOD,
    LEANING,
    POSSIBLE,
    STRONG,
    UNCLEAR,
)
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.ink import contrast_in
from device_agent_sidecar.local.screen.inputs import Input, asks_for_text, purposes_in
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import FIRM_LINE, slots_of
from device_agent_sidecar.local.screen.terms import TOGGLES, Flag, Kind, Layer, Role

# In grey levels. Hints are fainter.
_FULL_INK = 190
_MOST_STRAY_INK, _SMALLEST_TYPE = 0.2, 0.65


class Field(NamedTuple):
    input: Input
    # That it is a text field.
    chance: float


def drawn_fields(scene: Scene) -> list[Field]:
    """Return the slots that may be fields. A sure one has two signs of it."""
    return scene.memo("drawn fields", lambda: _fields(scene))


def may_be_a_field(one: Input) -> bool:
    """Tell whether a slot with no sign of a field is still too like one to be ruled out."""
    if len(one.texts) > 1:
        return False
    return (
        bool(one.text or one.label) and one.underline >= FIRM_LINE
        if one.underline
        else not one.icons
    )


def is_empty(one: Input) -> float:
    """Return the chance that nothing is typed in a field."""
    hint = shows_a_hint(one) if one.text else CERTAIN
    # A search bar may end in a button. In any other field a second text may be the entry.
    others = not one.has_magnifier and any(it not in (one.text, one.label) for it in one.texts)
    return min(hint, UNCLEAR) if others or one.strays else hint


def shows_a_hint(one: Input) -> float:
    """Return the chance that a field's text is a hint, and not what was typed."""
    text, caret = one.text, one.caret
    if text is None:
        return UNCLEAR
    asks, typed_up_to = asks_for_text(one.words), caret and caret.left > text.box.centre[0]
    if one.is_pale and not typed_up_to:
        worded = asks or purposes_in(one.words) or one.has_magnifier
        return STRONG if worded or caret or text.chance(Role.HINT) > UNCLEAR else LEANING
    if asks or one.is_pale:
        return GOOD if one.has_magnifier and not typed_up_to else UNCLEAR
    if text.chance(Role.HINT) > UNCLEAR or purposes_in(one.words):
        return UNCLEAR
    full = contrast_in(one.scene, text.box) > _FULL_INK
    if typed_up_to or (full and text.chance(Role.ENTRY) > LEANING):
        return 1 - STRONG
    return 1 - FAIR if full and not one.has_magnifier else UNCLEAR


def _fields(scene: Scene) -> list[Field]:
    inputs = (Input(scene, slot) for slot in slots_of(scene))
    found = [Field(one, _chance(one)) for one in inputs if _has_the_layout(one)]
    sure = [field.input for field in found if field.chance >= GOOD]
    found = [
        it._replace(chance=GOOD) if it.chance >= UNCLEAR and _is_drawn_as(it.input, sure) else it
        for it in found
    ]
    kept: list[Field] = []
    for field in sorted(found, key=lambda it: (-it.chance, it.input.underline, it.input.box.area)):
        if not any(
            share_inside(field.input.box, it.input.box) > UNCLEAR
            or share_inside(it.input.box, field.input.box) > UNCLEAR
            for it in kept
        ):
            kept.append(field)
    return kept


def _is_drawn_as(one: Input, others: list[Input]) -> bool:
    """Tell whether a slot has the ends, the height and the line of another in its form."""
    return any(
        abs(one.box.left - it.box.left)
        + abs(one.box.right - it.box.right)
        + abs(one.box.height - it.box.height)
        < one.unit / 3
        and abs(one.underline - it.underline) <= it.underline / 4
        for it in others
    )


def _has_the_layout(one: Input) -> bool:
    """Tell whether a slot holds one text with room to type after it, or next to nothing."""
    hidden = any(part.chance(Flag.COVERED, Layer.KEYBOARD) > UNCLEAR for part in one.parts)
    if hidden or any(part.kind in TOGGLES for part in one.parts):
        return False
    walled = any(it.right >= one.box.right - 2 and it.height > 2 * one.unit for it in one.strays)
    if walled or sum(mark.area for mark in one.strays) > _MOST_STRAY_INK * one.box.area:
        return False
    if one.text is None:
        return not one.texts
    before = min(part.box.left for part in one.parts) - one.box.left
    roomy = one.box.right - one.text.box.right > before + 2 * one.unit
    return roomy or bool(one.caret) or (one.is_pale and one.box.width > 8 * one.unit)


def _chance(one: Input) -> float:
    shapes = [_is_modelled(one), bool(one.caret), _is_ruled(one), _is_vacant(one)]
    shapes.append(one.has_magnifier and not 0 < one.underline < FIRM_LINE)
    signs = sum(shapes) + _is_worded(one) + (one.is_pale and not _is_a_row(one))
    # A picture of another screen has fields in miniature.
    full_size = one.text is None or one.text.box.height > _SMALLEST_TYPE * one.unit
    return (
        GOOD
        if signs > 1 and full_size
        else LEANING
        if any(shapes)
        else UNCLEAR
        if signs
        else POSSIBLE
    )


def _is_modelled(one: Input) -> bool:
    fields = one.scene.page.of_kind(Kind.FIELD)
    typed = one.text is not None and one.text.chance(Role.HINT, Role.ENTRY) > UNCLEAR
    return typed or any(share_inside(field.box, one.box) > 0.4 for field in fields)


def _is_ruled(one: Input) -> bool:
    """Tell whether a firm line ends short of the screen's edges, and any text sits at its start."""
    box, text = one.box, one.text.box if one.text else None
    if one.underline < FIRM_LINE or not one.has_free_ends or len(one.texts) > 1:
        return False
    if text is None:
        return len(one.marks) == bool(one.caret)
    return (
        abs(text.left - box.left) < 0.4 * one.unit and box.bottom - text.bottom < 1.1 * text.height
    )


def _is_vacant(one: Input) -> bool:
    """Tell whether an empty slot stands under its label, or after it."""
    label = one.label and one.label.box
    if not label or len(one.marks) > bool(one.caret) or one.box.left == 0:
        return False
    if one.underline and not one.has_free_ends:
        return False
    over = abs(label.left - one.box.left) < one.unit and label.right < one.box.right
    return over or (label.right <= one.box.left and not one.underline)


def _is_worded(one: Input) -> bool:
    """Tell whether a hint or a label asks for text. A dark "Account" may be any row's label."""
    if _is_a_row(one):
        return False
    hinted = asks_for_text(one.words) or (one.is_pale and purposes_in(one.words))
    brief = one.label is not None and one.label.box.width < 10 * one.unit
    return bool(hinted or (brief and purposes_in(one.label_words)))


def _is_a_row(one: Input) -> bool:
    """Tell whether a line may be the divider under a row that has a second text."""
    second = len(one.texts) > 1 or (one.label is not None and one.text is not None)
    return 0 < one.underline < FIRM_LINE and (second or one.box.right == one.scene.frame.right)
