"""Says what the things of a list share: a place, a noun, or one label with "and" in it."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    InOverlay,
    InPart,
    Place,
)
from device_agent_sidecar.claims.places import places_in
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.terminals import Sentence

_APPEARS = ("VISIBLE", "OPEN_NOW", "LOCATED")
_SIDES = {"top", "bottom", "left", "right", "centre"}


def places_for(
    sentence: Sentence, clause: Phrase, things: list[Phrase], thing: Phrase
) -> tuple[Place, ...]:
    """A place that only the first or last of a list has is meant for them all."""
    placed = [other for other in things if other.first("place")]
    if len(placed) == 1 and placed[0] in (things[0], things[-1]):
        thing = placed[0]
    return places_in(sentence, clause) + places_in(sentence, thing)


def within_the_holder(saying: Saying, carried: tuple[Place, ...]) -> Saying:
    """Read "the dialog has a cross at the top right" as the dialog's corner, not the screen's."""
    sentence, thing = saying.sentence, saying.thing
    wholes = [place for place in saying.places if isinstance(place, InOverlay)]
    named = [one for part in (saying.clause, thing, saying.body) for one in part.every("place")]
    held = [one.start for one in named if _place_of(sentence, one) in wholes]
    if len(wholes) != 1 or saying.body.first("OVERLAY", "TITLE"):
        return saying
    # In "OK in the dialog at the bottom", the dialog may be at the bottom.
    if max(held, default=0) > thing.start:
        named = [one for one in named if one.end <= saying.body.start]
    # In "a toast with Undo appears at the bottom", it is the toast that appears there.
    verbs = [one for one in saying.clause.every(*_APPEARS) if one.start >= thing.end]
    named = [one for one in named if not verbs or one.end <= verbs[0].start]
    parts = {
        _place_of(sentence, one): InPart(one.meaning_of("AREA"), wholes[0])
        for one in named
        if is_a_side(one) and (one.start >= thing.start or wholes[0] in carried)
    }
    places = (parts.get(one, one) for one in saying.places if not (parts and one == wholes[0]))
    return replace(saying, places=tuple(places))


def _place_of(sentence: Sentence, place: Phrase) -> Place:
    return places_in(sentence, place._replace(parts=(place,)))[0]


def is_a_side(place: Phrase) -> bool:
    """Tell whether a place is a side or a corner, and does not say of what."""
    area = place.meaning_of("AREA")
    alone = all(part.name in ("ITS", "AREA") for part in place.parts)
    return alone and bool(area) and set(area.split()) <= _SIDES


def has_its_own_noun(sentence: Sentence, body: Phrase) -> bool:
    """Tell whether a thing needs no noun from the end of its list."""
    pictured = lexicon().ending("PICTURED", sentence.words(body)) is not None
    return pictured or bool(body.first("GENERIC"))


def shared_noun(clause: Phrase, things: list[Phrase]) -> str:
    """In "the Save and Load buttons", the noun at either end of a list names them all."""
    if total := clause.first("total"):
        return total.meaning_of("NOUN")
    if len(things) == 1:
        return ""
    bodies = (things[-1].first("body"), things[0].first("body"))
    last, first = (body.parts if body else () for body in bodies)
    ends = (*last[-1:], *[part for part in first if part.name != "GENERIC"][:1])
    return next((part.meaning for part in ends if part.name == "NOUN"), "")


def one_label(sentence: Sentence, things: list[Phrase]) -> str:
    """Bare things such as "Date and time" as one label, if they could be one."""
    names = [body.first("BARE") for thing in things for body in thing.every("body")]
    if len(things) != 2 or things[1].first("DET", "NO") or not (names[0] and names[1]):
        return ""
    return sentence.words(Phrase("", names[0].start, names[1].end))


def with_its_tail(sentence: Sentence, thing: Phrase, body: Phrase) -> str:
    """Give "Always on display" whole, where its last words read as "on the screen"."""
    tailed = body.first("BARE") and thing.start == body.start and thing.end > body.end
    return sentence.words(thing) if tailed else ""


def merged(things: list[Phrase]) -> Phrase:
    """Make one thing of two that are one label."""
    first, last = (thing.every("body")[0] for thing in things)
    name = Phrase("BARE", first.start, last.every("BARE")[0].end)
    body = Phrase("body", first.start, last.end, parts=(name, *last.every("NOUN")))
    others = (part for thing in things for part in thing.parts if part.name != "body")
    return Phrase("thing", things[0].start, things[1].end, parts=(body, *others))
