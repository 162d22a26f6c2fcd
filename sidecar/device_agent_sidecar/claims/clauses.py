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
    InOverlay,
    Not,
    Place,
    Shaded,
    Statement,
    Untold,
    Within,
    join,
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
from device_agent_sidecar.claims.thing_clauses import is_over_time, of_things
from device_agent_sidecar.claims.things import (
    joins_with_and,
    negations_in,
    with_sign,
)
from device_agent_sidecar.claims.vacancy import loading, no_entries
from device_agent_sidecar.claims.values import in_gear
from device_agent_sidecar.claims.vocabulary import Role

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
    if is_over_time(sentence, clause):
        raise NotUnderstoodError("one screen does not show how often something came up")
    if clause.first("members", "IN_ORDER"):
        return enumeration(sentence, clause, carried)
    return of_things(sentence, clause, carried)


def _of_the_screen(sentence: Sentence, clause: Phrase) -> Claim:
    if clause.first("SIGNED_IN"):
        return Not(signed_in())
    claim = with_sign(_without_things(sentence, clause), negations_in(clause))
    holders = (place.holder for place in places_in(sentence, clause) if isinstance(place, Within))
    pages = [on_page(holder) for holder in holders if holder.noun == Role.PAGE]
    return join([*pages, claim], needs_all=True)


def _without_things(sentence: Sentence, clause: Phrase) -> Statement:
    if gear := clause.meaning_of("GEAR"):
        return in_gear(gear, places_in(sentence, clause))
    if len({theme.meaning for theme in clause.every("THEME")}) > 1:
        raise NotUnderstoodError("it gives one thing several values", "make it several claims")
    if shade := clause.meaning_of("THEME") or clause.meaning_of("COLOUR"):
        return Shaded(clause.meaning_of("BAR") or "screen", shade)
    return Blank(clause.meaning_of("BLANK"))
