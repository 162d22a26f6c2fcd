"""From what a clause says of one thing to a typed statement."""

from dataclasses import dataclass, replace

from device_agent_protos.pictures import BASELINES
from device_agent_sidecar.claims import model
from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Place, Statement, Subject, Wording
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.targets import (
    CONTROLS,
    TOGGLES,
    heading_place,
    is_depicted,
    overlay_of,
    target_of,
    text_target,
)
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence, named
from device_agent_sidecar.claims.vocabulary import Comparison, Control, State

Meaning = tuple[Statement, bool]
"""A statement, and whether the words affirm it ("hidden" and "off" do not)."""

_NOT_PRESENCE = ("STATE", "COLOUR", "BLINKS", "BLANK", "RANK", "value", "TIMES", "COUNT")
_COMPARING = ("COMPARE", "COMPARE_AFTER", "RANGE_TO")
_BASELINE = ("MATCHES", "MATCHING")


@dataclass(frozen=True, kw_only=True)
class Saying:
    """One predicate, applied to one thing."""

    sentence: Sentence
    thing: Phrase
    body: Phrase
    says: Phrase
    # One of the values after "is" or "reads", if there are any.
    value: Phrase | None
    places: tuple[Place, ...]
    shared_noun: str
    literal: str
    every: bool

    def meaning(self) -> Meaning:
        if self.body.first("OVERLAY") and not self.value:
            return self._of_overlay()
        if self.says.first(*_BASELINE):
            return self._baseline(), True
        if self.body.first("TITLE") and self.value:
            return self._titled(self.value), True
        if self.body.first("SCREEN", "TITLE", "OVERLAY", "REGION"):
            return self._of_screen(), True
        target = self._target()
        if self.says.first("TITLE"):
            return model.Titled(self._visible(target)), True
        if self.thing.first("COLOUR", "COUNT") or self.says.first("TIMES", "COUNT"):
            return self._counted_or_tinted(target)
        if self.value:
            return self._has_value(target, self.value), True
        if target.noun == "value":
            raise NotUnderstoodError("it does not say what the value is")
        return self._of_target(target)

    def _titled(self, value: Phrase) -> Statement:
        if self.thing.first("RANK", "COLOUR", "COUNT") or value.first(*_COMPARING):
            raise NotUnderstoodError("the pre-check knows only what the one title reads")
        return model.Titled(replace(self._value_text(value), places=self.places))

    def _target(self) -> Subject:
        target = target_of(self.sentence, self.body, shared_noun=self.shared_noun)
        if self.body.first("BARE") and _is_a_pronoun(target.name):
            raise NotUnderstoodError(f"{target.called} is not a label")
        places = target.places + self.places
        if about := self.says.first("about"):
            places += (heading_place(self.sentence, about),)
        literal = self.literal or target.literal
        if self.body.first("BARE") and self.thing.first("place", "RANK", "COLOUR", "COUNT"):
            literal = self.sentence.words(self.thing)
        rank = self.thing.meaning_of("RANK")
        return replace(target, places=places, literal=literal, rank=rank, every=self.every)

    def _of_target(self, target: Subject) -> Meaning:
        says = self.says
        if says.first("STATE"):
            # "Can tap" is the one state that is no word of its class.
            state = says.meaning_of("STATE") or "available"
            return self._in_state(target, state.removeprefix("not "), not state.startswith("not "))
        if opened := says.first("OPEN"):
            if target.noun == "page":
                return self._present(target), opened.meaning == "yes"
            return self._spelt_value(target, opened), True
        if says.first("BLANK"):
            raise NotUnderstoodError("only the whole screen can be checked for being blank")
        if blinks := says.meaning_of("BLINKS"):
            return model.Blinks(self._visible(target), steady=blinks == "steady"), True
        if colour := says.first("COLOUR"):
            return self._coloured(target, colour), True
        if rank := says.meaning_of("RANK"):
            return model.Ranked(self._visible(target), rank), True
        if says.first("ONE_OF"):
            target = replace(target, noun=target.noun or "item")
        return self._present(target), not says.first("HIDDEN")

    def _present(self, target: Subject) -> Statement:
        if target.every or self.says.first("COVERS"):
            raise NotUnderstoodError(f"the pre-check cannot tell that of {target.called}")
        if target.noun == "page":
            return model.Titled(replace(target, wording=Wording.DESCRIPTION))
        return model.Present(self._visible(target))

    def _visible(self, target: Subject) -> Subject:
        """The target, unless its words describe a thing instead of spelling its text."""
        loose = target.form is Form.TEXT and target.wording is Wording.DESCRIPTION
        has_article = self.thing.first("DET", "NO") and self.body.first("BARE")
        if is_depicted(target) or (
            loose and has_article and not target.noun and target.name.islower()
        ):
            raise NotUnderstoodError(
                f"{target.called} describes something, and is not a text to read"
            )
        return target

    def _in_state(self, target: Subject, state: str, affirmed: bool) -> Meaning:
        noun = target.noun or self.says.meaning_of("NOUN")
        control = CONTROLS.get(noun, Control.UNNAMED)
        if target.form is Form.PICTURE and state in ("on", "lit", "active"):
            return model.Present(target), affirmed
        if state == "offered" and affirmed and control is not Control.BUTTON:
            return self._present(target), True
        if state == "current":
            if noun not in ("tab", "page"):
                raise NotUnderstoodError("it is not clear what is at that place")
            state = "selected"
        if state == "active" and control is not Control.BUTTON:
            chosen = control in (Control.TAB, Control.ITEM) or self.says.first("DET")
            state = "selected" if chosen or noun == "page" else "on"
        elif state == "offered" and control is Control.BUTTON:
            state = "available"
        unlit_icon = target.form is Form.ICON and state == "on"
        if state not in list(State) or unlit_icon:
            raise NotUnderstoodError(f"it is not clear what {state} means for {target.called}")
        if noun == "page":
            return self._present(target), affirmed
        return model.InState(target, control, State(state)), affirmed

    def _coloured(self, target: Subject, colour: Phrase) -> Statement:
        capitalised = self.sentence.words(colour)[0].isupper() and self.sentence.capitals_tell
        if capitalised or lexicon().ending("COLOUR_SETTING", target.name) is not None:
            return self._spelt_value(target, colour)
        if target.noun in (*TOGGLES, "page"):
            raise NotUnderstoodError(f"the pre-check cannot tell the colour of a {target.noun}")
        return model.Coloured(self._visible(target), colour.meaning)

    def _counted_or_tinted(self, target: Subject) -> Meaning:
        """ "Two red warning icons" leaves room for no other predicate than being there."""
        source = self.says if self.says.first("TIMES", "COUNT") else self.thing
        count = source.meaning_of("TIMES") or source.meaning_of("COUNT")
        colour = self.thing.meaning_of("COLOUR")
        extra = [
            part for part in self.says.every(*_NOT_PRESENCE) if part.name not in ("TIMES", "COUNT")
        ]
        if extra or self.says.first("HIDDEN") or (count and colour) or target.every:
            raise NotUnderstoodError("it counts or colours things and also says more of them")
        if colour:
            return model.Coloured(self._visible(target), colour), True
        comparison = Comparison(source.meaning_of("COMPARE") or "=")
        return model.Counted(self._visible(target), comparison, int(count)), True

    def _has_value(self, label: Subject, value: Phrase) -> Statement:
        if label.form is not Form.TEXT or label.every:
            raise NotUnderstoodError(f"the pre-check reads no value for {label}")
        text = self._value_text(value)
        numbers = value.every("NUMBER") or [value.first("QUOTE", "BARE") or value]
        amounts = tuple(filter(None, (quantity_of(self.sentence.words(n)) for n in numbers)))
        remark = value.first("BARE") and self.sentence.says_something(value.start, value.end)
        loose = text.wording is Wording.DESCRIPTION and not amounts
        if loose and (remark or self._is_a_story(label, text)):
            raise NotUnderstoodError(
                f"{text.called} describes something, and is not a value to read"
            )
        sign = value.meaning_of("COMPARE") or value.meaning_of("COMPARE_AFTER") or "="
        gauge = lexicon().meaning("GAUGE", label.name) if self.body.first("BARE") else None
        return model.HasValue(
            label=label,
            gauge=gauge or "",
            underneath=bool(self.body.first("UNDER")),
            comparison=Comparison.BETWEEN if len(amounts) == 2 else Comparison(sign),
            value=text,
            amounts=() if text.exact and value.first("QUOTE") else amounts,
        )

    def _is_a_story(self, label: Subject, value: Subject) -> bool:
        """ "The user is logged in" has the form of a label and its value, and is neither."""
        common_noun = label.wording is Wording.DESCRIPTION and bool(self.thing.first("DET"))
        return value.name.islower() and (common_noun or len(value.name.split()) > 2)

    def _value_text(self, value: Phrase) -> Subject:
        words = value.first("QUOTE", "BARE", "NUMBER")
        assert words is not None
        exact = bool(value.first("EXACT")) and words.name != "NUMBER"
        partial = bool(self.says.first("CONTAINS")) and not exact
        target = text_target(self.sentence, words, noun="value")
        return replace(target, exact=exact, partial=partial)

    def _spelt_value(self, label: Subject, words: Phrase) -> Statement:
        """A word of the lexicon that is a value here: "Sunroof is open", "Theme is Blue"."""
        if label.form is not Form.TEXT:
            raise NotUnderstoodError(f"the pre-check reads no value for {label}")
        value = Subject(name=self.sentence.words(words), wording=Wording.DESCRIPTION)
        return model.HasValue(label=label, value=value)

    def _of_overlay(self) -> Meaning:
        state = self.says.first("STATE")
        opened = state and lexicon().meaning("OPEN", self.sentence.words(state))
        others = [part for part in self.says.every(*_NOT_PRESENCE, *_BASELINE) if part is not state]
        if others or (state and not opened) or self.thing.first("COUNT", "RANK", "COLOUR"):
            raise NotUnderstoodError("the pre-check tells only whether an overlay is showing")
        places = self.places
        if covered := self.says.first("unknown"):
            places += (model.Unchecked(f"over {self.sentence.words(covered)}"),)
        showing = replace(overlay_of(self.sentence, self.body), places=places)
        closed = self.says.first("HIDDEN") or "no" in (opened, self.says.meaning_of("OPEN"))
        return showing, not closed

    def _of_screen(self) -> Statement:
        shade = self.says.meaning_of("BLANK") or self.says.meaning_of("COLOUR")
        whole_screen = (
            self.body.first("SCREEN") and not self.body.first("TITLE") and not self.places
        )
        if not whole_screen or shade not in ("any", "black", "white"):
            raise NotUnderstoodError(
                f'the pre-check cannot tell that of "{self.sentence.words(self.body)}"'
            )
        return model.Blank(shade)

    def _baseline(self) -> Statement:
        name = self.says.first("QUOTE", "BARE")
        if name is None or self.places or not self.body.first("SCREEN", "REGION"):
            raise NotUnderstoodError(
                "only the screen or a region of the profile matches a baseline"
            )
        words = self.sentence.words(name)
        known = self.sentence.names.references
        reference = named(BASELINES + words, known) or named(words, known)
        # "looks like a map" is for a model, but no model knows what "matches home" refers to.
        describes = self.says.meaning_of("MATCHES") == "loosely" and not self.says.first("BASELINE")
        if reference is None and describes:
            raise NotUnderstoodError(f'no baseline is called "{words}"')
        return model.MatchesBaseline(reference or words, self.body.meaning_of("REGION"))


def _is_a_pronoun(words: str) -> bool:
    """In capitals, "IT" and "WE" are labels."""
    shouted = len(words) > 1 and words.isupper()
    return not shouted and any(lexicon().has(kind, words) for kind in ("VIEWER", "PRONOUN"))
