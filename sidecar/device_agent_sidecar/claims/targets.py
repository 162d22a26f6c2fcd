"""From the grammar's phrases to the things and places that they name."""

import re
from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Between,
    Form,
    InArea,
    InOverlay,
    Near,
    Place,
    Showing,
    Subject,
    Unchecked,
    Wording,
)
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence, named
from device_agent_sidecar.claims.tokens import Shape, has_han
from device_agent_sidecar.claims.vocabulary import Control, Overlay, Relation

CONTROLS = {
    "switch": Control.SWITCH,
    "checkbox": Control.CHECKBOX,
    "radio": Control.RADIO,
    "button": Control.BUTTON,
    "tab": Control.TAB,
    "item": Control.ITEM,
}
TOGGLES = ("switch", "checkbox", "radio")


def text_target(sentence: Sentence, name: Phrase, *, noun: str = "") -> Subject:
    """The text that a QUOTE or BARE phrase gives."""
    words = sentence.words(name)
    if name.name == "QUOTE":
        return Subject(name=words, noun=noun)
    wording = Wording.NAME if _is_a_name(sentence, name, noun) else Wording.DESCRIPTION
    return Subject(name=words, noun=noun, wording=wording)


def target_of(sentence: Sentence, body: Phrase, *, shared_noun: str = "") -> Subject:
    nouns = [noun.meaning for noun in body.every("NOUN")]
    noun = (nouns[0] if body.first("OF", "BESIDE") else nouns[-1]) if nouns else shared_noun
    if (body.first("BESIDE") and noun not in TOGGLES) or body.first("ASPECT"):
        noun = "value"
    name = body.first("QUOTE", "BARE")
    if name is None:
        if noun not in TOGGLES:
            raise NotUnderstoodError(f'"{sentence.words(body)}" does not say which one')
        return Subject(form=Form.CONTROL, name=CONTROLS[noun].value, noun=noun)
    target = replace(text_target(sentence, name, noun=noun), exact=bool(body.first("EXACT")))
    if name.name == "BARE" and (nouns or body.first("GENERIC")):
        target = replace(target, literal=sentence.words(body))
    if about := body.first("about"):
        target = replace(target, places=(heading_place(sentence, about),))
        if lexicon().ending("DEPICTED", sentence.words(about)) is not None:
            raise NotUnderstoodError(f'"{sentence.words(body)}" is not a text to read')
    return _as_picture(sentence, target, bare=name.name == "BARE")


def overlay_of(sentence: Sentence, phrase: Phrase) -> Showing:
    about = phrase.first("about")
    title = text_target(sentence, about.parts[0], noun="title") if about else None
    if title and title.wording is Wording.NAME and not phrase.first("NAMED"):
        title = replace(title, wording=Wording.DESCRIPTION)
    return Showing(Overlay(phrase.meaning_of("OVERLAY")), title)


def places_in(sentence: Sentence, phrase: Phrase) -> tuple[Place, ...]:
    return tuple(_place(sentence, place) for place in phrase.every("place"))


def heading_place(sentence: Sentence, phrase: Phrase) -> Near:
    """Under the heading that the phrase names, if the screen turns out to have one."""
    name = phrase.first("QUOTE", "BARE")
    assert name is not None
    return Near(Relation.WITH, replace(text_target(sentence, name), wording=Wording.DESCRIPTION))


def _place(sentence: Sentence, place: Phrase) -> Place:
    words = sentence.words(place)
    relation = place.meaning_of("RELATION") or place.meaning_of("RELATION_AFTER")
    if place.first("AMID", "AMID_AFTER"):
        return _between(sentence, place)
    if anchor := place.first("anchor"):
        if sentence.denies(anchor):
            raise NotUnderstoodError(
                f'"{words}" may deny the rest', "put labels in quotation marks"
            )
        if not (body := anchor.first("body")):
            return heading_place(sentence, anchor)
        return _near(sentence, Relation(relation), body, closely=bool(place.first("CLOSELY")))
    if region := place.meaning_of("REGION"):
        return InArea(region)
    if place.first("OVERLAY") and not relation:
        return InOverlay(overlay_of(sentence, place))
    areas = place.every("AREA")
    return InArea(areas[0].meaning) if len(areas) == 1 else Unchecked(f"in the {words}")


def _between(sentence: Sentence, place: Phrase) -> Place:
    bodies = [body for anchor in place.every("anchor") for body in anchor.every("body")]
    if sentence.denies(place) or any(quantity_of(sentence.words(body)) for body in bodies):
        raise NotUnderstoodError(f'"{sentence.words(place)}" is no place between two labels')
    return Between(*(target_of(sentence, body) for body in bodies))


def _near(sentence: Sentence, relation: Relation, body: Phrase, *, closely: bool) -> Place:
    words = sentence.words(body)
    if relation is Relation.ABOVE and body.first("BARE") and lexicon().has("SCREEN", words):
        # "A dialog over the page" says no more than "a dialog".
        return InArea("screen")
    try:
        anchor = target_of(sentence, body)
    except NotUnderstoodError:
        return Unchecked(f"{relation} {words}")
    if is_depicted(anchor) or anchor.noun == "page" or lexicon().has("SCREEN", anchor.name):
        return Unchecked(f"{relation} {words}")
    return Near(relation, anchor, closely)


def is_depicted(target: Subject) -> bool:
    """Bare words for something that a screen shows without spelling it."""
    if target.form is not Form.TEXT or target.wording is not Wording.DESCRIPTION or target.noun:
        return False
    depicted = lexicon().ending("DEPICTED", target.name) is not None
    return depicted or lexicon().has("CONTENT", target.name)


def _as_picture(sentence: Sentence, target: Subject, *, bare: bool) -> Subject:
    """The icon or reference picture that the words name, or else the text as it is."""
    references = sentence.names.references
    reference = named(target.name, references) or named(target.literal, references)
    unlike_a_label = bare and not target.noun and reference and re.search(r"[ _-]", reference)
    if reference and (target.noun == "icon" or unlike_a_label):
        return Subject(form=Form.PICTURE, name=reference, places=target.places)
    icon = _icon_named(target.name)
    pictorial = bare and lexicon().ending("PICTORIAL", target.name) is not None
    if icon and (target.noun == "icon" or pictorial):
        return Subject(form=Form.ICON, name=icon, places=target.places)
    if target.noun == "icon":
        raise NotUnderstoodError(
            f'no built-in icon or reference picture is called "{target.name}"',
            "crop it with `device_agent reference crop`, and use that name",
        )
    if target.noun == "button" or (bare and not target.noun):
        if lexicon().has("WORDLESS", target.name) and bare and target.noun:
            return replace(target, wording=Wording.DESCRIPTION)
        return replace(target, icon=icon or "")
    return target


def _icon_named(words: str) -> str | None:
    """In "close (X)" both names must mean the same icon."""
    names = {
        lexicon().meaning("ICON", part) for part in re.split("[()（）]", words) if part.strip()
    }
    return names.pop() if len(names) == 1 else None


def _is_a_name(sentence: Sentence, name: Phrase, noun: str) -> bool:
    words = sentence.words(name)
    if has_han(words):
        return False
    tokens = [t for t in sentence.tokens[name.start : name.end] if t.shape is Shape.WORD]
    common = any(lexicon().has(kind, tokens[-1].text) for kind in ("DEPICTED", "CONTENT"))
    if common and not noun and (tokens[-1].text.islower() or name.end == 1):
        return False
    if (
        name.start == 0
        and len(tokens) > 1
        and lexicon().meaning("NOUN", tokens[0].text) in ("text", "button")
    ):
        # "Button OK" may be the label "OK".
        return False
    if any(token.shape is Shape.HAN for token in sentence.tokens):
        # Latin letters in a Chinese sentence are copied from the screen.
        return True
    marked = [t.text != t.text.lower() or any(map(str.isdigit, t.text)) for t in tokens]
    if not sentence.capitals_tell or not marked[0]:
        return False
    joined = (
        mark or lexicon().has("CONNECTIVE", t.text) for mark, t in zip(marked, tokens, strict=True)
    )
    if marked[-1] and all(joined):
        return True
    # "the Custom exit time option": a capital in mid-sentence begins a label, and the noun ends it.
    return name.start > 0 and tokens[0].text[0].isupper() and bool(noun)
