"""Reads a list that is given in full: "the buttons are A and B", "in the order A, B, C"."""

from dataclasses import replace
from itertools import pairwise

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import (
    Among,
    Claim,
    Counted,
    Near,
    Place,
    Present,
    Subject,
    join,
)
from device_agent_sidecar.claims.places import places_in
from device_agent_sidecar.claims.targets import DRAWN, element, target_of
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.vocabulary import Comparison, Relation, Role


def enumeration(sentence: Sentence, clause: Phrase, carried: tuple[Place, ...]) -> Claim:
    """Claim that each thing is there, and either that no other is or that they come in order."""
    members = clause.first("members")
    places = (
        carried
        + places_in(sentence, clause)
        + places_in(sentence, members or clause._replace(parts=()))
    )
    noun = (members or clause).meaning_of("NOUN") or Role.ITEM
    things = [_member(sentence, thing, noun, places) for thing in clause.every("thing")]
    if len(things) < 2 - bool(clause.first("ONLY")) or any(
        word.meaning != "and" for word in clause.every("JOIN")
    ):
        raise NotUnderstoodError("it does not list several things")
    if len({thing.name.casefold() for thing in things}) < len(things):
        raise NotUnderstoodError("it names one thing twice")
    after = (replace(b, places=(*places, Near(Relation.AFTER, a))) for a, b in pairwise(things))
    ordered: list[Claim] = [Present(thing) for thing in after if clause.first("IN_ORDER")]
    if members is None:
        return join(ordered, needs_all=True)
    if members.meaning_of("COUNT") not in ("", str(len(things))):
        raise NotUnderstoodError("it names more or fewer things than it counts")
    among = () if noun in (Role.BUTTON, Role.TAB) else (Among(tuple(things)),)
    count = Counted(replace(element(noun), places=places + among), Comparison.EQUAL, len(things))
    things = [replace(thing, sort=DRAWN * (noun == Role.BUTTON)) for thing in things]
    return join([*map(Present, things), *ordered, count], needs_all=True)


def _member(sentence: Sentence, thing: Phrase, noun: str, places: tuple[Place, ...]) -> Subject:
    body = thing.every("body")[0]
    if len(thing.parts) > 1 or len(body.parts) > 1 or not body.first("QUOTE", "BARE"):
        raise NotUnderstoodError(f'"{sentence.words(thing)}" is not a label')
    return replace(target_of(sentence, body, shared_noun=noun), places=places)
