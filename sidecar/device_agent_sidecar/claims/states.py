"""Makes the statements that give a state. What a word means depends on what it is said of."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.icons import lamp_if_named
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Form,
    InState,
    OnPage,
    Present,
    Subject,
    Unchecked,
    Within,
    Wording,
)
from device_agent_sidecar.claims.saying import Meaning, Saying
from device_agent_sidecar.claims.targets import CONTROLS, element, is_depicted
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.values import spelt_value
from device_agent_sidecar.claims.vocabulary import Control, Role, State

STATE_WORDS = ("STATE", "CHOOSES", "FOCUS", "RESTS_ON")
_SHINING = ("on", "lit", "active")
_CHOSEN = ("current", "active", "selected", "highlighted")
_LIT_WHEN_CHOSEN = (Control.BUTTON, Control.ITEM, Control.TAB)
# What an icon is called with a stroke through it.
_STRUCK = {
    "eye": "eye_off",
    "reveal": "eye_off",
    "microphone": "microphone_off",
    "volume": "mute",
    "notification": "notification_off",
    "wifi": "wifi_off",
    "bluetooth": "bluetooth_off",
}
_MAY_BE_HOLLOW = ("star", "heart", "favourite", "bookmark")
# Of a label, these are its value: "Status is Charging".
_ONLY_OF_ICONS = ("charging", "hollow")
# These have no state but "empty", so their noun is part of a label: "Street view is on".
_STATELESS = (Role.PAGE, Role.ALERT, Role.MAP, Role.PICTURE, Role.LIST)


def state_said(saying: Saying) -> tuple[str, bool]:
    """Give the meaning of the word of state, and whether it affirms that."""
    # "Can tap" is the one state that is no word of its class.
    said = saying.says.first(*STATE_WORDS)
    if said and said.first("NOTHING_TYPED"):
        return "empty", True
    if said and said.name == "RESTS_ON":
        return "selected", True
    if said and said.first("ENTERED"):
        return "empty", False
    word = (said and said.meaning) or "available"
    return word.removeprefix("not "), not word.startswith("not ")


def in_state(saying: Saying, target: Subject, word: str, *, affirmed: bool = True) -> Meaning:
    """Make the statement that a target is in the state that a word names."""
    noun = target.noun or saying.says.meaning_of("NOUN")
    if look := _look_of_an_icon(target, word):
        if saying.negated and word == "struck":
            raise NotUnderstoodError("an icon that is not there is not crossed out either")
        return look, affirmed
    target = _as_a_page_dot(target)
    if word in ("empty", "hollow") and target.noun in (Role.CHECKBOX, Role.RADIO, Role.PAGE_DOT):
        word, affirmed = "on", not affirmed
    if word == "available" and target.noun == Role.LAMP:
        word = "lit"
    if word in _ONLY_OF_ICONS and (said := saying.says.first("STATE")):
        return spelt_value(saying, target, said), True
    if word == "empty":
        named = target.form is Form.TEXT and not is_depicted(target)
        return _empty(target if named else saying.visible(target)), affirmed
    if word in _SHINING and (shining := _shining(target, word)):
        return shining, affirmed
    if word == "current" and lexicon().ending("PAGE_NOUN", target.literal) is not None:
        return on_page(replace(target, noun="", literal="")), affirmed
    if word in _CHOSEN and (noun == Role.PAGE or (word == "current" and not noun)):
        return on_page(target), affirmed
    control = CONTROLS.get(noun, Control.UNNAMED)
    if word == "offered" and affirmed and control is not Control.BUTTON:
        return Present(saying.visible(target)), True
    if target.noun in _STATELESS:
        target = saying.label()
    word = _for_control(saying, target, word, control)
    if word not in list(State) or word == "lit" or target.noun == Role.LAMP:
        raise NotUnderstoodError(f"it is not clear what {word} means for {target.called}")
    return InState(target, control, State(word)), affirmed


def _look_of_an_icon(target: Subject, word: str) -> Present | InState | None:
    """Read "the star is filled in" and "the battery icon shows charging"."""
    drawn = target.form is Form.ICON
    name = target.name if drawn else target.icon * (target.wording is Wording.DESCRIPTION)
    icon = replace(target, form=Form.ICON, name=name, noun="", icon="", literal="")
    if word == "charging" and name == "battery" and (drawn or target.places):
        return Present(replace(icon, name="charging"))
    if word == "struck" and name in _STRUCK:
        return Present(replace(icon, name=_STRUCK[name]))
    if word in ("empty", "hollow") and name in _MAY_BE_HOLLOW:
        return InState(icon, Control.UNNAMED, State.EMPTY)
    return None


def filled(saying: Saying, target: Subject, typed: Phrase) -> Meaning:
    """Read "the field contains an address". An empty field fails that, and a full one is doubt."""
    sort = Unchecked(f"filled with {saying.sentence.words(typed)}", is_a_place=False)
    return _empty(replace(target, places=(*target.places, sort))), False


def signed_in() -> OnPage:
    """Make the statement that is false of a user who is signed in. No other page proves it."""
    places = (Unchecked("because nobody is signed in", is_a_place=False),)
    return OnPage(Subject(name="login", wording=Wording.DESCRIPTION, noun=Role.PAGE, places=places))


def as_a_page(saying: Saying, target: Subject) -> Subject | None:
    """Return the page that a target names: "the login form" and "Display settings" are pages."""
    if target.noun == Role.PAGE:
        return target
    alone = len(saying.clause.every("thing")) == 1 and not target.places
    if not alone or target.form is not Form.TEXT or target.wording is not Wording.DESCRIPTION:
        return None
    words = target.literal or target.name
    is_one = lexicon().ending("PAGE_BY_ITSELF", words) is not None and target.noun in (
        "",
        Role.LIST,
    )
    return replace(target, name=words, noun=Role.PAGE, literal="") if is_one else None


def on_page(target: Subject, *, may_mean_present: bool = False) -> OnPage:
    """Make the statement that a page is open. A page need not spell a name that is not quoted."""
    if target.form is not Form.TEXT or target.rank or target.colour or target.every:
        raise NotUnderstoodError(f"{target} is not the name of a page")
    if target.wording is Wording.DESCRIPTION and lexicon().has("POINTS", target.name):
        raise NotUnderstoodError(f"{target.called} is not the name of a page")
    if target.wording is Wording.NAME and target.noun != Role.TAB:
        target = replace(target, wording=Wording.DESCRIPTION)
    return OnPage(replace(target, noun=target.noun or Role.PAGE, icon=""), may_mean_present)


def _as_a_page_dot(target: Subject) -> Subject:
    """Take "the second dot", and the second of the page dots, for a page dot."""
    among = [p for p in target.places if isinstance(p, Within) and p.holder.noun == Role.PAGE_DOT]
    a_dot = target.wording is Wording.DESCRIPTION and lexicon().has("A_DOT", target.name)
    if not (target.rank and (a_dot or (among and target.form is Form.ELEMENT))):
        return target
    places = tuple(place for place in target.places if place not in among)
    return replace(element(Role.PAGE_DOT), rank=target.rank, places=places)


def _for_control(saying: Saying, target: Subject, word: str, control: Control) -> str:
    if word == "lit" and (target.form is Form.ICON or control is Control.SWITCH):
        return "highlighted" if target.form is Form.ICON and target.places else "on"
    if word == "lit" and (control in _LIT_WHEN_CHOSEN or target.noun == Role.PAGE_DOT):
        return "highlighted"
    if word == "active" and target.noun == Role.FIELD:
        return "focused"
    if word == "active" and control is Control.BUTTON and lexicon().has("SUBMITS", target.name):
        return "available"
    if word == "current" and control is Control.TAB:
        return "selected"
    if word == "active":
        # An active button may be one that can be tapped. "On" is answered only for a lit one.
        chosen = control in (Control.TAB, Control.ITEM) or saying.says.first("DET")
        return "selected" if chosen else "on"
    return "available" if word == "offered" and control is Control.BUTTON else word


def _shining(target: Subject, word: str) -> Present | InState | None:
    if target.form is Form.PICTURE:
        return Present(target)
    if word == "lit":
        target = lamp_if_named(target)
    if target.form is Form.ICON and target.name.startswith('"') and target.name.isupper():
        target = replace(target, noun=Role.LAMP)
    return InState(target, Control.UNNAMED, State.LIT) if target.noun == Role.LAMP else None


def _empty(target: Subject) -> InState:
    unnamed_role = target.form is Form.TEXT and not target.noun
    # "The battery is empty" is about its charge.
    gauge = unnamed_role and lexicon().has("GAUGE", target.name)
    if gauge or not (unnamed_role or target.noun in (Role.FIELD, Role.LIST)):
        raise NotUnderstoodError("only a field or a list can be checked for being empty")
    return InState(target, Control.UNNAMED, State.EMPTY)
