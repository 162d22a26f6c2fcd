"""Tells text fields from the buttons, rows and dividers that have their shape."""

from typing import NamedTuple

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import (
    GOOD,
    UNCLEAR,
)
from device_agent_sidecar.local.screen.field_signs import chance_of
from device_agent_sidecar.local.screen.inputs import Input
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import FIRM_LINE, slots_of
from device_agent_sidecar.local.screen.terms import TOGGLES, Flag, Layer

_MOST_STRAY_INK = 0.2


class Field(NamedTuple):
    input: Input
    # That it is a text field.
    chance: float


def drawn_fields(scene: Scene) -> list[Field]:
    """Return the slots that may be fields. A sure one has two signs of it."""
    kept = scene.memo("drawn fields", lambda: [(it.input.slot, it.chance) for it in _fields(scene)])
    return [Field(Input(scene, slot), chance) for slot, chance in kept]


def may_be_a_field(one: Input) -> bool:
    """Tell whether a slot with no sign of a field is still too like one to be ruled out."""
    ruled = one.underline >= FIRM_LINE and bool(one.text or one.label)
    return len(one.texts) <= 1 and (ruled or not (one.underline or one.icons))


def _fields(scene: Scene) -> list[Field]:
    inputs = (Input(scene, slot) for slot in slots_of(scene))
    found = [Field(one, chance_of(one)) for one in inputs if _has_the_layout(one)]
    sure = [field.input for field in found if field.chance >= GOOD]
    found = [
        it._replace(chance=GOOD) if it.chance >= UNCLEAR and _is_drawn_as(it.input, sure) else it
        for it in found
    ]
    kept: list[Field] = []
    for field in sorted(found, key=lambda it: (-it.chance, it.input.underline, it.input.box.area)):
        if not any(_coincide(field.input.box, it.input.box) for it in kept):
            kept.append(field)
    return kept


def _coincide(one: Box, other: Box) -> bool:
    return one.intersection(other).area > min(one.area, other.area) / 2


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
