"""Tells a field's hint from what was typed into it."""

import re

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    FAIR,
    GOOD,
    LEANING,
    STRONG,
    UNCLEAR,
)
from device_agent_sidecar.local.screen.field_words import asks_for_text, purposes_in
from device_agent_sidecar.local.screen.ink import contrast_in, ink_and_ground
from device_agent_sidecar.local.screen.inputs import Input, is_pale
from device_agent_sidecar.local.screen.networks.namer import name_boxes
from device_agent_sidecar.local.screen.terms import Role

# In grey levels. Some apps draw entries as weakly as the first, and no hints as the second.
_WEAKEST_ENTRY, _FULL_INK, _WHITE = 140, 190, 240


def is_empty(one: Input) -> float:
    """Return the chance that nothing is typed in a field."""
    if one.text is None and _has_an_unread_entry(one):
        return 1 - FAIR
    hint = shows_a_hint(one) if one.text else CERTAIN
    # A search bar may end in a button. In any other field a second text may be the entry.
    others = not one.has_magnifier and any(it not in (one.text, one.label) for it in one.texts)
    return min(hint, UNCLEAR) if others or one.strays or _can_be_cleared(one) else hint


def shows_a_hint(one: Input) -> float:
    """Return the chance that a field's text is a hint, and not what was typed."""
    if (text := one.text) is None:
        return UNCLEAR
    contrast, asks = contrast_in(one.scene, text.box), asks_for_text(one.words)
    if one.caret and one.caret.left > text.box.centre[0]:
        return UNCLEAR if asks or one.is_pale else 1 - STRONG
    if one.names_itself:
        # In full ink, "password" may have been typed.
        return STRONG if one.is_pale else UNCLEAR if one.words.islower() else FAIR
    if may_be_locked(one):
        return UNCLEAR
    named = bool(purposes_in(one.words)) and not re.search(r"[@\d]", one.words)
    modelled = text.chance(Role.HINT) > UNCLEAR
    if one.is_pale:
        weak = contrast < _WEAKEST_ENTRY and (modelled or one.has_magnifier)
        return STRONG if asks or named or weak or one.caret else LEANING
    white = ink_and_ground(one.scene, text.box)[0].min() > _WHITE
    if asks or named or modelled or (contrast < _FULL_INK and not white):
        # A query may begin with "type" or "write".
        searches = asks and one.has_magnifier and "search" in purposes_in(one.words)
        return GOOD if searches else UNCLEAR
    if text.chance(Role.ENTRY) > LEANING:
        return 1 - STRONG
    return UNCLEAR if one.has_magnifier else 1 - (GOOD if one.label and one.underline else FAIR)


def may_be_locked(one: Input) -> bool:
    """Tell whether a pale text may be the entry of a field that cannot be edited.

    With no label, words are taken for the field's name, unless they are an address or a number.
    """
    if not one.is_pale or one.caret or one.has_magnifier:
        return False
    if not one.label:
        return "@" in one.words or not any(map(str.isalpha, one.words))
    return not (asks_for_text(one.words) or lexicon().has("PURPOSE", one.words))


def _has_an_unread_entry(one: Input) -> bool:
    """One letter, or a password's dots, stand in full ink where an entry begins."""
    marks = [it for it in one.strays if not any(it.overlaps(icon.box) for icon in one.icons)]
    marks = [
        it for it in marks if one.unit / 4 < it.height < 2 * one.unit and it.height < 4 * it.width
    ]
    first = min(marks, default=None)
    begins = first is not None and first.left < one.box.left + 2 * one.unit
    return bool(first and begins and not is_pale(one.scene, first))


def _can_be_cleared(one: Input) -> bool:
    """A cross appears in a field once something is typed."""
    glyphs = name_boxes(one.scene, [icon.box for icon in one.icons])
    return any(glyph.chance("close") > UNCLEAR for glyph in glyphs)
