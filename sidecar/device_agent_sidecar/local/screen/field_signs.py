"""Counts the signs that a slot is a text field."""

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import (
    GOOD,
    LEANING,
    POSSIBLE,
    UNCLEAR,
)
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.field_words import asks_for_text, purposes_in
from device_agent_sidecar.local.screen.inputs import BRIEF, Input
from device_agent_sidecar.local.screen.slots import FIRM_LINE
from device_agent_sidecar.local.screen.terms import Kind, Layer, Role

# In heights of the usual text.
_SMALLEST_TYPE = 0.65


def chance_of(one: Input) -> float:
    """Return the chance that a slot is a text field."""
    shapes = [_is_modelled(one), bool(one.caret), _is_ruled(one), _is_vacant(one)]
    shapes.append(one.has_magnifier and not 0 < one.underline < FIRM_LINE)
    shapes.append(_is_a_search_bar(one))
    shapes.append((_is_ruled(one) or bool(one.caret)) and _is_under_a_dialogs_title(one))
    signs = sum(shapes) + _is_worded(one) + (one.is_pale and not _is_a_row(one))
    if signs == 1 and one.names_itself:
        signs += _is_in_a_form(one)
    # A picture of another screen has fields in miniature.
    full_size = one.text is None or one.text.box.height > _SMALLEST_TYPE * one.unit
    if signs > 1 and full_size:
        return GOOD
    return LEANING if any(shapes) else UNCLEAR if signs else POSSIBLE


def _is_a_search_bar(one: Input) -> bool:
    """Tell whether a long box has a magnifier at its start and no words, as no button has."""
    leads = bool(one.icons) and one.icons[0].box.left < one.box.left + 2 * one.box.height
    long = not one.underline and one.box.width > BRIEF * one.unit
    return long and leads and not one.texts and len(one.icons) < 3 and one.has_magnifier


def _is_in_a_form(one: Input) -> bool:
    """Tell whether a box or a firm line stands over a button such as "Log in" or "Next"."""
    texts = (it for it in one.scene.page.of_kind(Kind.TEXT) if it.box.top > one.box.bottom)
    buttons = (
        one.scene.text.read(it.box).text for it in texts if it.chance(Role.BUTTON) > POSSIBLE
    )
    firm = not 0 < one.underline < FIRM_LINE
    return firm and any(lexicon().has("SUBMITS", words) for words in buttons)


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


def _is_under_a_dialogs_title(one: Input) -> bool:
    """A dialog has no headings with rules, but for its title."""
    texts = [it for it in one.scene.page.of_kind(Kind.TEXT) if it.chance(Layer.DIALOG) > LEANING]
    if not texts or (one.text and (one.text not in texts or one.text.role is Role.TITLE)):
        return False
    return texts[0].box.bottom <= one.box.centre[1] < texts[-1].box.top


def _is_vacant(one: Input) -> bool:
    """Tell whether an empty slot stands under its label, or after it."""
    label = one.label and one.label.box
    if not label or len(one.marks) > bool(one.caret) or one.box.left == 0:
        return False
    if one.underline and not one.has_free_ends:
        return False
    if one.label and len(one.scene.page.lines_of(one.label)) > 1:
        # These may be the upper lines of its entry.
        return False
    over = abs(label.left - one.box.left) < one.unit and label.right < one.box.right
    return over or (label.right <= one.box.left and not one.underline)


def _is_worded(one: Input) -> bool:
    """Tell whether a hint or a label asks for text. A dark "Account" may be any row's label."""
    if _is_a_row(one):
        return False
    hinted = (
        asks_for_text(one.words) or (one.is_pale and purposes_in(one.words)) or one.names_itself
    )
    brief = one.label is not None and one.label.box.width < BRIEF * one.unit
    return bool(hinted or (brief and purposes_in(one.label_words)))


def _is_a_row(one: Input) -> bool:
    """Tell whether a line may be the divider under a row that has a second text."""
    second = len(one.texts) > 1 or (one.label is not None and one.text is not None)
    return 0 < one.underline < FIRM_LINE and (second or one.box.right == one.scene.frame.right)
