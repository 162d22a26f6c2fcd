"""Reads how several things stand: side by side, one on each side, in order, or so many to a row."""

from dataclasses import replace
from itertools import pairwise

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import (
    LISTS,
    Claim,
    Counted,
    Form,
    InArea,
    Near,
    Place,
    Present,
    Ranked,
    Subject,
    Wording,
    join,
)
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.vocabulary import Comparison, Relation, Role

# The rank of a list's entries where each is in its place.
ALPHABETICAL = "in alphabetical order"
_OPPOSITES = ({Relation.LEFT_OF, Relation.RIGHT_OF}, {Relation.ABOVE, Relation.BELOW})
_GRID_LINES = {"across": InArea("each row"), "down": InArea("each column")}


def abreast(sayings: list[Saying]) -> Claim:
    """Claim that things stand side by side, or one above the other in either order."""
    first = sayings[0]
    if first.says.meaning_of("ABREAST") == ALPHABETICAL:
        return _sorted(sayings)
    if len(sayings) < 2 or any(saying.negated or saying.thing.first("COUNT") for saying in sayings):
        raise NotUnderstoodError("it does not name the things that stand so")
    things = [saying.visible(saying.target()) for saying in sayings]
    relation = Relation(first.says.meaning_of("ABREAST"))
    orders = [things] if relation is Relation.BESIDE else [things, things[::-1]]
    level = relation is Relation.LEFT_OF
    chains = (
        [_standing(a, relation, b, closely=level) for a, b in pairwise(order)] for order in orders
    )
    return join([join(chain, needs_all=True) for chain in chains], needs_all=False)


def flanking(sayings: list[Saying]) -> Claim:
    """Read “A”在左，“B”在右 as where one is beside the other."""
    sides = [Relation(side.meaning) for side in sayings[0].clause.every("FLANK")]
    if set(sides) not in _OPPOSITES:
        raise NotUnderstoodError("it does not put the two on opposite sides")
    one, other = (saying.visible(saying.target()) for saying in sayings)
    return _standing(one, sides[0], other)


def grid(sentence: Sentence, clause: Phrase, places: tuple[Place, ...]) -> Claim:
    """Claim how many entries each row of a grid has, or each column."""
    laid_out = clause.first("laid_out")
    if clause.first("NOT") or (laid_out and sentence.denies(laid_out)):
        raise NotUnderstoodError('a count with "not" can be read in two ways')
    sort = sentence.words(laid_out).lower() if laid_out and not laid_out.first("NOUN") else ""
    entries = element((laid_out and laid_out.meaning_of("NOUN")) or Role.ITEM, sort=sort)
    places = tuple(p for p in places if p != InArea("grid"))
    counts: list[Claim] = [
        Counted(
            replace(entries, places=(*places, _GRID_LINES[line.name])),
            Comparison.EQUAL,
            int(line.meaning),
        )
        for line in clause.every(*_GRID_LINES)
    ]
    return join(counts, needs_all=True)


def _sorted(sayings: list[Saying]) -> Claim:
    first, target = sayings[0], sayings[0].target()
    quoted = target.form is Form.TEXT and target.wording is Wording.QUOTED
    plain = not quoted and not (target.rank or target.colour)
    if len(sayings) > 1 or first.negated or first.thing.first("COUNT") or not plain:
        raise NotUnderstoodError("the pre-check knows only the order of a whole list")
    if target.noun not in ("", Role.ITEM, Role.LIST):
        raise NotUnderstoodError(f"the pre-check does not go through each {target.noun}")
    places = tuple(place for place in target.places if place not in LISTS)
    sort = target.name if target.form is Form.TEXT else target.sort
    return Ranked(replace(element(Role.ITEM, sort=sort), places=places), ALPHABETICAL)


def _standing(one: Subject, relation: Relation, other: Subject, *, closely: bool = False) -> Claim:
    return Present(replace(one, places=(*one.places, Near(relation, other, closely))))
