"""From the clauses of a sentence to one claim."""

from itertools import accumulate

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.enumerations import enumeration
from device_agent_sidecar.claims.model import (
    Blank,
    Claim,
    Form,
    InOverlay,
    Near,
    Not,
    OnPage,
    Place,
    Shaded,
    Showing,
    Statement,
    Subject,
    Titled,
    Wording,
    join,
    statements_in,
)
from device_agent_sidecar.claims.places import places_in
from device_agent_sidecar.claims.states import signed_in
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.things import (
    NEGATIONS,
    about_things,
    joins_with_and,
    negations_in,
    with_sign,
)
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.values import in_gear

_SUBJECTS = ("place", "SCREEN")


def claim_of(sentence: Sentence, whole: Phrase) -> Claim:
    """Make the claim that a whole sentence states."""
    if whole.meaning_of("JOIN") == "nor":
        raise NotUnderstoodError('"nor" joins things, not statements')
    claims: list[Claim] = []
    subject: tuple[Place, ...] | None = ()
    for clause in accumulate(whole.every("clause"), _completed):
        has_its_own = not clause.first("SHOWS", "PROMPTS", "HAVING") or clause.first(*_SUBJECTS)
        carried = () if has_its_own else subject
        if carried is None:
            raise NotUnderstoodError("it is not clear what has that", "make it two claims")
        claims.append(_clause(sentence, clause, carried))
        subject = _holder_after(sentence, clause, claims[-1], carried)
    return join(claims, needs_all=joins_with_and(whole))


def _holder_after(
    sentence: Sentence, clause: Phrase, claim: Claim, carried: tuple[Place, ...]
) -> tuple[Place, ...] | None:
    """Say what a following "and has a Cancel button" is about, or None if that is unclear."""
    if isinstance(claim, Showing):
        return (InOverlay(claim),)
    if isinstance(claim, Titled):
        return claim.target.places
    # Chinese leaves out "the screen" freely.
    about_a_thing = clause.first("says") and not sentence.is_chinese
    if about_a_thing and not isinstance(claim, OnPage):
        return None
    return carried or places_in(sentence, clause)


def _completed(earlier: Phrase, clause: Phrase) -> Phrase:
    """ "B is not" denies of B what the clause before it says of A."""
    if (elided := clause.first("elided")) is None:
        return clause
    sayings = earlier.every("says")
    if len(sayings) != 1 or sayings[0].first("NOT", "ALL") or earlier.first("place", *NEGATIONS):
        raise NotUnderstoodError("it is not clear what is denied", "say it in full")
    denial = sayings[0]._replace(parts=(*sayings[0].parts, *elided.every("NOT")))
    return clause._replace(parts=(*clause.parts, denial))


def _clause(sentence: Sentence, clause: Phrase, carried: tuple[Place, ...]) -> Claim:
    things = clause.every("thing")
    if clause.first("SIGNED_IN"):
        return Not(signed_in())
    if not things:
        return with_sign(_without_things(sentence, clause), negations_in(clause))
    if clause.first("members", "IN_ORDER"):
        return enumeration(sentence, clause, carried)
    # With no predicate a clause says that its things are there; "at a tab" says it is selected.
    implied = (Phrase("STATE", 0, 1, "current"),) if clause.first("AT_PAGE") else ()
    sayings = clause.every("says") or [clause._replace(parts=implied)]
    if len(sayings) > 1 and sayings[0].first("NOT") and not sayings[1].first("BE", "NOT"):
        raise NotUnderstoodError('it is not clear how far "not" reaches', "make it two claims")
    if (total := clause.first("total")) and total.meaning_of("COUNT") != str(len(things)):
        raise NotUnderstoodError("it names more or fewer things than it counts")
    if len(things) > 1 and not clause.first("JOIN") and _is_of_one_thing(sentence, sayings[0]):
        raise NotUnderstoodError("it is not clear what the words before the comma claim")
    claims = [about_things(sentence, clause, says, carried) for says in sayings]
    if clause.first("fragment") and not _needs_no_verb(things, claims[0]):
        raise NotUnderstoodError("it has no verb that the pre-check knows")
    return join(claims, needs_all=joins_with_and(clause, sayings[0].end))


def _is_of_one_thing(sentence: Sentence, says: Phrase) -> bool:
    """Before such a predicate, a comma ends some narration and makes no list."""
    return says.meaning_of("BE") == "singular" or bool(sentence.is_chinese and says.first("value"))


def _without_things(sentence: Sentence, clause: Phrase) -> Statement:
    if gear := clause.meaning_of("GEAR"):
        return in_gear(gear, places_in(sentence, clause))
    if shade := clause.meaning_of("THEME") or clause.meaning_of("COLOUR"):
        return Shaded(clause.meaning_of("BAR") or "screen", shade)
    return Blank(clause.meaning_of("BLANK"))


def _needs_no_verb(things: list[Phrase], claim: Claim) -> bool:
    """Unknown words beside a quotation may be the verb, and deny it: '"OK" fehlt'."""
    described = any(body.first("about") for thing in things for body in thing.every("body"))
    return not described and all(map(_stands_alone, statements_in(claim)))


def _stands_alone(statement: Claim) -> bool:
    """Without a verb, bare words could be a whole sentence in a language that we do not know."""
    target: Subject | None = getattr(statement, "target", None)
    if target is None:
        return True
    if target.form is not Form.TEXT or target.wording is Wording.QUOTED:
        return True
    if any(isinstance(place, Near) and has_han(place.anchor.name) for place in target.places):
        return False
    short = len(target.name.split()) <= 3
    return short and (bool(target.noun) or target.wording is Wording.NAME)
