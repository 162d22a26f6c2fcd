"""From the grammar's phrases to the places that they name."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Between,
    Form,
    InArea,
    InOverlay,
    InPart,
    Near,
    Place,
    Showing,
    Subject,
    Unchecked,
    Within,
    Wording,
)
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.targets import (
    as_a_dial,
    as_label,
    element,
    heading_place,
    is_a_pronoun,
    is_depicted,
    overlay_of,
    owner_of,
    sort_place,
    target_of,
    text_target,
)
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.vocabulary import Overlay, Relation, Role


def places_in(sentence: Sentence, phrase: Phrase) -> tuple[Place, ...]:
    """List the places that a phrase names."""
    return tuple(_place(sentence, place) for place in phrase.every("place"))


def _place(sentence: Sentence, place: Phrase) -> Place:
    if whole := place.first("place"):
        return InPart(place.meaning_of("AREA"), _place(sentence, whole))
    if place.first("AMID", "AMID_AFTER"):
        return _between(sentence, place)
    if (sort := place.first("sort")) and not sentence.denies(sort):
        return sort_place(sentence, sort)
    if look := place.first("LOOKS"):
        return _look(sentence, look)
    if place.first("EACH"):
        return _every_entry(sentence, place)
    if place.first("ROW_END", "SECTION_TITLE", "manner"):
        return Unchecked(f"({sentence.words(place)})", is_a_place=False)
    if place.first("ITS"):
        return Unchecked(f"at its {place.meaning_of('AREA')}")
    if place.first("BEHIND"):
        return InArea("covered page")
    if anchor := place.first("anchor", "owner", "sort"):
        return _anchored(sentence, place, anchor)
    if region := place.meaning_of("REGION"):
        return InArea(region)
    parts = place.every("AREA", "DISPLAY", "ELEMENT", "OVERLAY", "NOUN", "UNCHECKABLE")
    if place.first("RANK"):
        return _ranked_holder(sentence, place)
    if len(parts) == 2 and (part := _part_of(sentence, place)):
        return part
    side = lexicon().meaning("ON_ITS_SIDE", sentence.words(place.first("RELATION") or place))
    if side and len(parts) == 1 and place.first("OVERLAY"):
        return InPart(side, InOverlay(overlay_of(sentence, place)))
    if len(parts) != 1 or place.first("RELATION", "UNCHECKABLE"):
        return Unchecked(f"{'in the ' * (not place.first('RELATION'))}{sentence.words(place)}")
    if place.first("OVERLAY"):
        return InOverlay(overlay_of(sentence, place))
    if sentence.is_a("MAY_POP_UP", parts[0]):
        return InOverlay(Showing(Overlay.POPUP, may_be_flat=True))
    if place.first("ELEMENT", "NOUN"):
        return Within(element(parts[0].meaning))
    return InArea(parts[0].meaning)


def _every_entry(sentence: Sentence, place: Phrase) -> Place:
    if place.meaning_of("NOUN") not in ("", Role.ITEM):
        raise NotUnderstoodError(f'the pre-check cannot go through "{sentence.words(place)}"')
    return InArea("every entry")


def _look(sentence: Sentence, look: Phrase) -> Place:
    if sentence.is_a("ROUND", look):
        return heading_place(sentence, look._replace(parts=(look._replace(name="BARE"),)))
    return Unchecked(sentence.words(look), is_a_place=False)


def _part_of(sentence: Sentence, place: Phrase) -> Place | None:
    area, role = place.meaning_of("AREA"), place.meaning_of("ELEMENT")
    if not area or place.first("RELATION") or not (role or place.first("OVERLAY")):
        return None
    return InPart(area, Within(element(role)) if role else InOverlay(overlay_of(sentence, place)))


def _anchored(sentence: Sentence, place: Phrase, anchor: Phrase) -> Place:
    if sentence.denies(anchor):
        raise NotUnderstoodError(
            f'"{sentence.words(place)}" may deny the rest', "put labels in quotation marks"
        )
    if body := anchor.first("body"):
        if place.first("SAME_ROW", "SAME_ROW_AFTER"):
            return Within(_holder(sentence, body, Role.ITEM))
        relation = place.meaning_of("RELATION") or place.meaning_of("RELATION_AFTER")
        closely = place.first("CLOSELY") or sentence.is_a("ADJOINS", place.first("RELATION"))
        return _near(sentence, Relation(relation), body, closely=bool(closely))
    if anchor.name == "owner" and sentence.is_a("DRAWING", anchor.first("NOUN")):
        return Near(Relation.WITH, owner_of(sentence, anchor))
    if anchor.name == "owner" and (name := anchor.first("BARE")):
        words = sentence.words(name)
        if sentence.has_grammar(name.start, name.end, "IN", "OF", "CORNER", "RANK"):
            raise NotUnderstoodError(f'"{words}" is not a label')
    if role := Role.ITEM if anchor.name == "owner" else place.meaning_of("PART"):
        is_a_card = sentence.is_a("CARD", place.first("PART") or anchor.first("NOUN"))
        return Within(replace(_holder(sentence, anchor, role), sort="card" * is_a_card))
    return heading_place(sentence, anchor)


def _holder(sentence: Sentence, phrase: Phrase, role: str) -> Subject:
    """A card need not spell its name, so only a quoted one proves something by being absent."""
    name = phrase.first("QUOTE", "BARE")
    if name is None or (name.name == "BARE" and is_a_pronoun(sentence.words(name))):
        raise NotUnderstoodError(f'"{sentence.words(phrase)}" is not a label')
    holder = text_target(sentence, name, noun=role)
    return holder if name.name == "QUOTE" else replace(holder, wording=Wording.DESCRIPTION)


def _ranked_holder(sentence: Sentence, place: Phrase) -> Place:
    role = place.meaning_of("NOUN") or (Role.ITEM if place.first("ENTRY") else "")
    rank = place.meaning_of("RANK")
    # The second row of a grid is not its second entry.
    if place.first("GRID_ROW") or sentence.is_a("ROW", place.parts[-1]):
        return Within(replace(element(Role.ITEM, sort="row"), rank=rank))
    if role != Role.ITEM:
        return Unchecked(f"in the {sentence.words(place)}")
    return Within(replace(element(role), rank=rank))


def _between(sentence: Sentence, place: Phrase) -> Place:
    bodies = [body for anchor in place.every("anchor") for body in anchor.every("body")]
    if sentence.denies(place) or any(quantity_of(sentence.words(body)) for body in bodies):
        raise NotUnderstoodError(f'"{sentence.words(place)}" is no place between two labels')
    return Between(*(target_of(sentence, body) for body in bodies))


def _near(sentence: Sentence, relation: Relation, body: Phrase, *, closely: bool) -> Place:
    words = sentence.words(body)
    # With a capital, "Display" and "System" are labels.
    the_screen = body.first("BARE") and lexicon().has("SCREEN", words) and words == words.lower()
    if relation is Relation.ABOVE and the_screen:
        # "A dialog over the page" says no more than "a dialog".
        return InArea("screen")
    edge, sides = lexicon().meaning("AREA", words), (Relation.LEFT_OF, Relation.RIGHT_OF)
    if edge in ("top", "bottom") and relation in sides and sentence.is_chinese:
        return InArea(f"{edge} {relation.removesuffix(' of')}")
    if lexicon().has("TITLE", words) and not lexicon().has("AREA", words):
        return Near(relation, element(Role.TITLE), closely)
    a_thing = words == words.lower() and lexicon().ending("HEADS_NOTHING", words) is not None
    if relation is Relation.WITH and a_thing and not body.first("QUOTE"):
        relation = Relation.BELOW
    unchecked = Unchecked(f"{'under' if relation is Relation.WITH else relation} {words}")
    try:
        anchor = target_of(sentence, body)
    except NotUnderstoodError:
        return unchecked
    if dial := as_a_dial(anchor):
        return Near(relation, dial, closely)
    if anchor.form is Form.ELEMENT and sentence.is_chinese and words.isascii():
        # Latin letters in a Chinese sentence are copied from the screen.
        return Near(relation, as_label(sentence, body), closely)
    # "Under the tabs" is about no text "tabs".
    common = any(lexicon().has(kind, words) for kind in ("NOUN", "AREA"))
    unnamed = (
        common and words.islower() and not body.first("ELEMENT") and anchor.form is not Form.ELEMENT
    )
    whole = anchor.noun == Role.PAGE or the_screen
    return unchecked if unnamed or whole or is_depicted(anchor) else Near(relation, anchor, closely)
