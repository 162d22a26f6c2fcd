"""From what a clause says of one thing to a typed statement."""

from dataclasses import replace

from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.asides import MERELY_THERE
from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.counts import (
    COUNTING,
    count_written,
    counted,
)
from device_agent_sidecar.claims.defects import of_defect, speaks_of_a_defect
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Statement, Subject, Wording
from device_agent_sidecar.claims.named_things import taught_state
from device_agent_sidecar.claims.positions import at_level
from device_agent_sidecar.claims.qualities import of_target
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.saying import Meaning, Saying
from device_agent_sidecar.claims.states import (
    STATE_WORDS,
    filled,
    state_said,
)
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.values import (
    has_value,
    value_text,
)
from device_agent_sidecar.claims.vocabulary import Overlay, Role
from device_agent_sidecar.claims.whole_screen import MATCHING, baseline, of_overlay, of_screen

_COMPARING = ("COMPARE", "COMPARE_AFTER", "RANGE_TO")


def meaning_of(saying: Saying) -> Meaning:
    """Make the statement that a saying stands for."""
    body, says, value = saying.body, saying.says, saying.value
    if _tells_what_can_be_done(saying):
        raise NotUnderstoodError("one screen shows what is, and not what can be done")
    if taught := taught_state(saying):
        return taught
    if speaks_of_a_defect(saying):
        return of_defect(saying)
    if says.first("LEVEL"):
        return at_level(saying), True
    if _is_a_setting(saying):
        whole = body._replace(name="BARE", parts=())
        return meaning_of(replace(saying, body=body._replace(parts=(whole,))))
    if body.first("TITLE") and says.first("COLOUR") and not saying.picks_from_several:
        return _coloured_title(saying), True
    if body.first("TITLE") and _is_only_placed(saying):
        return model.Present(replace(element(Role.TITLE), places=saying.places)), True
    if body.first("OVERLAY") and not value:
        return of_overlay(saying)
    if says.first(*MATCHING):
        return baseline(saying), True
    if value and body.meaning_of("OVERLAY") == Overlay.MENU and (name := body.first("about")):
        # "The Language dropdown is set to English" is about the closed one.
        return has_value(replace(saying, body=name), value), True
    if body.first("TITLE") and value:
        return _titled(saying, value), True
    # "Display is selected" is about an entry of that name.
    chosen = says.first(*STATE_WORDS) and state_said(saying)[0] != "empty"
    is_set = value and (says.first("SET_TO") or saying.sentence.words(value).istitle())
    a_label = (
        (chosen or is_set)
        and not saying.thing.first("DET")
        and not saying.sentence.is_a("IT", body)
    )
    the_screen = body.first("SCREEN") and not (a_label or body.first("QUOTE"))
    if body.first("TITLE", "OVERLAY", "REGION") or the_screen:
        return of_screen(saying), True
    if value and says.first("in_unit") and not lexicon().occurs("UNIT_WORD", saying.label().name):
        return _in_unit(saying, value), True
    if value:
        return has_value(saying, value), True
    target = saying.target()
    if typed := says.first("typed"):
        return filled(saying, target, typed)
    if says.first("TITLE"):
        return model.Titled(saying.visible(target)), True
    number_of = saying.thing.first("NUMBER_OF", "NUMBER_OF_AFTER")
    if number_of and _is_written_out(saying, target):
        return count_written(saying), True
    if saying.thing.first("COUNT") or says.first(*COUNTING):
        return counted(saying, target), True
    if target.noun == Role.VALUE and says.first("COLOUR") and quantity_of(target.name):
        target = replace(target, noun="", literal="")
    if target.noun == Role.VALUE or number_of:
        raise NotUnderstoodError("it does not say what the value is")
    return of_target(saying, target)


def _is_only_placed(saying: Saying) -> bool:
    there = {part.name for part in saying.says.parts} <= MERELY_THERE
    return there and bool(saying.says.first("place")) and not saying.picks_from_several


def _coloured_title(saying: Saying) -> Statement:
    band = saying.sentence.is_a("HEADER", saying.body.first("TITLE"))
    part = saying.says.meaning_of("PAINTED") or ("ground" if band else "ink")
    title = replace(element(Role.TITLE), places=saying.places)
    return model.Coloured(title, saying.says.meaning_of("COLOUR"), part)


def _is_a_setting(saying: Saying) -> bool:
    """Tell whether an overlay's name is a part of a label.

    "Texture overlay is on" is about a label that ends in the name of an overlay.
    """
    body, sentence = saying.body, saying.sentence
    state, about = saying.says.first("STATE"), body.first("about")
    if not (state and about and about.first("BARE") and body.first("OVERLAY")):
        return False
    copied = sentence.is_chinese and sentence.words(body).isascii() and " " in sentence.words(about)
    return copied or not lexicon().has("OPEN", sentence.words(state))


def _is_written_out(saying: Saying, target: Subject) -> bool:
    """Tell whether a count is a value on the screen.

    "The tracker count" is a label. "The number of Connect buttons" is to be counted.
    """
    bare = target.form is Form.TEXT and target.wording is not Wording.QUOTED
    return bare and target.noun in ("", Role.ITEM) and not saying.says.first("MEASURE")


def _tells_what_can_be_done(saying: Saying) -> bool:
    """Tell whether a clause is about what is possible.

    "Bluetooth cannot be turned on" is not shown by a switch that is off.
    """
    says = saying.says
    helpers = () if says.name == "clause" else says.every("MODAL", "NOT", "ADVERB")
    playing = saying.sentence.is_a("PLAYBACK", saying.value) and not says.first("MODAL")
    seen = says.first("VISIBLE", "BLINKS", "READS") or playing
    tappable = says.first("STATE") and state_said(saying)[0] == "available"
    able = any(saying.sentence.is_a("ABLE", helper) for helper in helpers)
    return able and not (seen or tappable)


def _in_unit(saying: Saying, value: Phrase) -> Statement:
    """Read "the speed is shown in mph" as "the speed unit is mph"."""
    label = saying.label()
    name = label.name + ("单位" if has_han(label.name) else " unit")
    label = replace(label, name=name, wording=Wording.DESCRIPTION)
    return model.HasValue(label=label, value=value_text(saying, value))


def _titled(saying: Saying, value: Phrase) -> Statement:
    if saying.thing.first("RANK", "COLOUR", "COUNT") or value.first(*_COMPARING):
        raise NotUnderstoodError("the pre-check knows only what the one title reads")
    body, words = saying.body, saying.sentence.words(value)
    remark = lexicon().has("QUALITY", words) or lexicon().has("IN", words.split()[0])
    if value.first("BARE") and remark and not words[0].isupper():
        raise NotUnderstoodError(f'"{words}" describes the title, and is not its text')
    own = bool(body.first("SCREEN")) or saying.sentence.is_a("PAGE_TITLE", body.first("TITLE"))
    return model.Titled(replace(value_text(saying, value), places=saying.places), own)
