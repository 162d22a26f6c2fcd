"""Makes the claim of a clause that names things, and refuses one that is unclear."""

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import (
    Claim,
    Form,
    Near,
    Place,
    Subject,
    Wording,
    join,
    statements_in,
)
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.things import (
    about_things,
    joins_with_and,
)
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Relation


def of_things(sentence: Sentence, clause: Phrase, carried: tuple[Place, ...]) -> Claim:
    """Make the claim of each predicate about the things of a clause."""
    things = clause.every("thing")
    # With no predicate a clause says that its things are there; "at a tab" says it is selected.
    implied = (Phrase("STATE", 0, 1, "current"),) if clause.first("AT_PAGE") else ()
    sayings = clause.every("says") or [clause._replace(parts=implied)]
    if len(sayings) > 1 and sayings[0].first("NOT") and not sayings[1].first("BE", "NOT"):
        raise NotUnderstoodError('it is not clear how far "not" reaches', "make it two claims")
    if (total := clause.first("total")) and total.meaning_of("COUNT") not in ("", str(len(things))):
        raise NotUnderstoodError("it names more or fewer things than it counts")
    if (
        len(things) > 1
        and not clause.first("JOIN", "FLANK")
        and _is_of_one_thing(sentence, sayings[0])
    ):
        raise NotUnderstoodError("it is not clear what the words before the comma claim")
    placed = any(place.first("owner", "EACH") for place in clause.every("place"))
    if clause.meaning_of("ITS_SIDE") not in ("", Relation.WITH) and not placed:
        raise NotUnderstoodError("it is not clear what that is beside", "make it two claims")
    claims = [about_things(sentence, clause, says, carried) for says in sayings]
    if clause.first("fragment") and not _needs_no_verb(things, claims[0]):
        raise NotUnderstoodError("it has no verb that the pre-check knows")
    return join(claims, needs_all=joins_with_and(clause, sayings[0].end))


def is_over_time(sentence: Sentence, clause: Phrase) -> bool:
    """Tell 弹出两次提示 and "it pops up twice" from "it appears twice", which is at once."""
    start = clause.every("thing")[0].start
    counted = (
        sentence.ends_of("COUNT", start) or [start + 1] * sentence.tokens[start].text.isdigit()
    )
    times_first = any(sentence.ends_of("TIMES_NOUN", at) for at in counted) and sentence.is_chinese
    pops = (
        says.first("TIMES", "TIMES_NOUN") and sentence.is_a("POPS", says.first("VISIBLE"))
        for says in clause.every("says")
    )
    return times_first or any(pops) or sentence.has_grammar(start, start + 1, "REPEATEDLY")


def _is_of_one_thing(sentence: Sentence, says: Phrase) -> bool:
    """Before such a predicate, a comma ends some narration and makes no list."""
    return says.meaning_of("BE") == "singular" or bool(sentence.is_chinese and says.first("value"))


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
