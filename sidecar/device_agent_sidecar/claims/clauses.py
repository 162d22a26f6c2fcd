"""From the clauses of a sentence to one claim."""

from collections.abc import Callable

from device_agent_sidecar.claims.arrangements import grid
from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.conjuncts import is_a_side
from device_agent_sidecar.claims.enumerations import enumeration
from device_agent_sidecar.claims.mentions import mentioned_in
from device_agent_sidecar.claims.model import (
    Blank,
    Claim,
    Form,
    InOverlay,
    Near,
    Not,
    Place,
    Shaded,
    Statement,
    Subject,
    Untold,
    Within,
    Wording,
    join,
    statements_in,
)
from device_agent_sidecar.claims.places import places_in
from device_agent_sidecar.claims.positions import at_speed, now_playing, on_slide
from device_agent_sidecar.claims.pronouns import (
    completed,
    holder_after,
    is_negative,
    leans_back,
    owned,
)
from device_agent_sidecar.claims.states import on_page, signed_in
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.things import (
    about_things,
    joins_with_and,
    negations_in,
    with_sign,
)
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vacancy import loading, no_entries
from device_agent_sidecar.claims.values import in_gear
from device_agent_sidecar.claims.vocabulary import Relation, Role

# Clauses of a fixed form, by the phrase that marks each.
_SET_FORMS: dict[str, Callable[[Sentence, Phrase, tuple[Place, ...]], Claim]] = {
    "across": grid,
    "down": grid,
    "song": now_playing,
    "travelling": at_speed,
    "SLIDE": on_slide,
    "none": no_entries,
    "LOADING": loading,
    "LOADED": loading,
}


def claim_of(sentence: Sentence, whole: Phrase) -> Claim:
    """Make the claim that a whole sentence states."""
    if whole.meaning_of("JOIN") == "nor":
        raise NotUnderstoodError('"nor" joins things, not statements')
    claims: list[Claim] = [Untold(sentence.words(one)) for one in whole.every("outcome")]
    earlier: Phrase | None = None
    holder: tuple[Place, ...] | None = ()
    for written in whole.every("clause"):
        clause = completed(sentence, earlier, written) if earlier else written
        carried = holder if leans_back(sentence, written) else ()
        if earlier and carried is None:
            clause = owned(earlier, clause)
        claim = _clause(sentence, clause, carried or ())
        if earlier and not carried and (beside := _by_the_last_thing(sentence, clause, holder)):
            claim = join([claim, beside], needs_all=False)
        claims.append(join([claim, *mentioned_in(sentence, clause)], needs_all=True))
        earlier, holder = clause, holder_after(sentence, clause, claim, carried or ())
    return join(claims, needs_all=joins_with_and(whole))


def _by_the_last_thing(
    sentence: Sentence, clause: Phrase, holder: tuple[Place, ...] | None
) -> Claim | None:
    """Give a later clause's other reading: 右上角 of the dialog, or 下方 of what was named."""
    places = clause.every("place")
    if (
        len(places) != 1
        or not is_a_side(places[0])
        or clause.first("SCREEN")
        or is_negative(clause)
    ):
        return None
    if holder and isinstance(holder[0], InOverlay):
        return _clause(sentence, clause, holder)
    if not sentence.is_a("NEXT_TO_IT", places[0]):
        return None
    unplaced = clause._replace(parts=tuple(one for one in clause.parts if one.name != "place"))
    return join([_clause(sentence, unplaced, ()), Untold("where it is")], needs_all=True)


def _clause(sentence: Sentence, clause: Phrase, carried: tuple[Place, ...]) -> Claim:
    if mark := clause.first(*_SET_FORMS):
        return _SET_FORMS[mark.name](sentence, clause, carried + places_in(sentence, clause))
    if not clause.first("thing"):
        return _of_the_screen(sentence, clause)
    if _is_over_time(sentence, clause):
        raise NotUnderstoodError("one screen does not show how often something came up")
    if clause.first("members", "IN_ORDER"):
        return enumeration(sentence, clause, carried)
    return _of_things(sentence, clause, carried)


def _of_the_screen(sentence: Sentence, clause: Phrase) -> Claim:
    if clause.first("SIGNED_IN"):
        return Not(signed_in())
    claim = with_sign(_without_things(sentence, clause), negations_in(clause))
    holders = (place.holder for place in places_in(sentence, clause) if isinstance(place, Within))
    pages = [on_page(holder) for holder in holders if holder.noun == Role.PAGE]
    return join([*pages, claim], needs_all=True)


def _of_things(sentence: Sentence, clause: Phrase, carried: tuple[Place, ...]) -> Claim:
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


def _is_over_time(sentence: Sentence, clause: Phrase) -> bool:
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


def _without_things(sentence: Sentence, clause: Phrase) -> Statement:
    if gear := clause.meaning_of("GEAR"):
        return in_gear(gear, places_in(sentence, clause))
    if len({theme.meaning for theme in clause.every("THEME")}) > 1:
        raise NotUnderstoodError("it gives one thing several values", "make it several claims")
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
