"""Makes the statement that a thing is there, or has a state, a colour or a rank."""

from dataclasses import replace

from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.counts import (
    counted_in_state,
)
from device_agent_sidecar.claims.icons import lamp_if_named
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Statement, Subject, Wording
from device_agent_sidecar.claims.presence import present
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.saying import Meaning, Saying
from device_agent_sidecar.claims.states import (
    STATE_WORDS,
    as_a_page,
    in_state,
    on_page,
    state_said,
)
from device_agent_sidecar.claims.targets import TOGGLES, is_depicted
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.values import (
    spelt_value,
)
from device_agent_sidecar.claims.vocabulary import Comparison, Control, Role, State


def of_target(saying: Saying, target: Subject) -> Meaning:
    """Make the statement for what is said of a thing that has no value and is not counted."""
    says = saying.says
    if state := says.first(*STATE_WORDS):
        opens = lexicon().meaning("OPEN", saying.sentence.words(state))
        if (
            opens == "yes"
            and not target.noun
            and lexicon().ending("AN_APP", target.name) is not None
        ):
            return on_page(target), True
        if opens and target.noun in (Role.PAGE, Role.TAB):
            return _opened(saying, target, state._replace(meaning=opens))
        any_one = saying.thing.first("NO") or saying.clause.first("SHOWS", "SHOW", "THERE")
        any_one = any_one or (saying.thing.first("DET") if says.name == "trait" else None)
        if any_one and target.form in (Form.CONTROL, Form.ELEMENT) and not target.rank:
            # "No switch is on" denies that at least one is.
            return counted_in_state(saying, target, Comparison.AT_LEAST, 1), True
        word, affirmed = state_said(saying)
        if word == "empty" and target.noun in (Role.CHECKBOX, Role.RADIO):
            word, affirmed = "on", not affirmed
        return in_state(saying, target, word, affirmed=affirmed)
    if opened := says.first("OPEN"):
        return _opened(saying, target, opened)
    if says.first("BLANK"):
        if target.noun not in ("", Role.FIELD, Role.LIST) or says.meaning_of("BLANK") != "any":
            raise NotUnderstoodError("only the screen, a field or a list can be checked as blank")
        return in_state(saying, target, "empty")
    if blinks := says.meaning_of("BLINKS"):
        lamp = saying.visible(lamp_if_named(target))
        return model.Blinks(lamp, steady=blinks == "steady", hertz=_blink_rate(saying)), True
    if colour := says.first("COLOUR"):
        return _coloured(saying, target, colour), True
    if rank := says.meaning_of("RANK") or says.meaning_of("RANK_VERB"):
        verbs = (word.endswith(("ing", "ed")) for word in target.name.split())
        if target.wording is Wording.DESCRIPTION and any(verbs):
            raise NotUnderstoodError(
                f"{target.called} says what an entry does, and is not its text"
            )
        noun = target.noun or (Role.TAB if says.meaning_of("NOUN") == Role.TAB else "")
        # A sentence that begins "Map is the first …" is about a label.
        spelt = target.name[0].isupper() and not saying.thing.first("DET")
        return model.Ranked(
            replace(target if spelt else saying.visible(target), noun=noun), rank
        ), True
    if says.first("ONE_OF") or (says.first("AS") and says.first("NOUN")):
        target = replace(target, noun=target.noun or _role_among(says))
    return present(saying, target), not says.first("HIDDEN")


def _blink_rate(saying: Saying) -> float | None:
    if not (rate := saying.says.first("RATE")):
        return None
    amount = quantity_of(saying.sentence.words(rate))
    is_rate = amount and amount.unit == "Hz" and len(amount.amounts) == 1 and amount.amounts[0] > 0
    if not amount or not is_rate or saying.says.meaning_of("BLINKS") == "steady":
        raise NotUnderstoodError('a rate is written as in "blinks at 1 Hz"')
    return float(amount.amounts[0])


def _role_among(says: Phrase) -> str:
    role = says.meaning_of("NOUN") or Role.ITEM
    if role in (Role.ICON, Role.LAMP, Role.PAGE, Role.VALUE):
        raise NotUnderstoodError(f"the pre-check cannot tell whether a text is a {role}")
    return role


def _opened(saying: Saying, target: Subject, word: Phrase) -> Meaning:
    """Tell "the sunroof is open" from "Downloads is opened"."""
    if target.noun == Role.TAB:
        return model.InState(target, Control.TAB, State.SELECTED), word.meaning == "yes"
    if page := as_a_page(saying, target):
        return on_page(page), word.meaning == "yes"
    if target.form is Form.ELEMENT and saying.sentence.is_a("LOADED", word):
        return present(saying, target), True
    if is_depicted(target):
        raise NotUnderstoodError(f"{target.called} describes something, and is not a page")
    copied = saying.sentence.capitals_tell and saying.sentence.words(word).istitle()
    shuts = copied or lexicon().ending("OPENABLE", target.name) is not None
    if saying.sentence.is_a("OPENS_A_PAGE", word) and not shuts and target.form is Form.TEXT:
        return on_page(replace(target, noun="")), True
    return spelt_value(saying, target, word), True


def _coloured(saying: Saying, target: Subject, colour: Phrase) -> Statement:
    capitalised = saying.sentence.words(colour)[0].isupper() and saying.sentence.capitals_tell
    setting = lexicon().ending("COLOUR_SETTING", target.name) is not None
    part = saying.says.meaning_of("PAINTED")
    if target.form is Form.TEXT and (capitalised or setting) and not part:
        return spelt_value(saying, target, colour)
    placed_button = target.noun == Role.BUTTON and target.places
    if target.noun in (*TOGGLES, Role.PAGE) or (target.form is Form.ELEMENT and not placed_button):
        raise NotUnderstoodError(f"the pre-check cannot tell the colour of a {target.noun}")
    target = replace(target, noun=target.noun or saying.says.meaning_of("NOUN"))
    return model.Coloured(saying.visible(target), colour.meaning, part)
