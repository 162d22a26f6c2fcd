"""From clauses to claims: lists of things, and/or, and the reach of a negation."""

from itertools import accumulate

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Blank,
    Claim,
    Form,
    Not,
    Place,
    Statement,
    Subject,
    Wording,
    join,
    statements_in,
)
from device_agent_sidecar.claims.predicates import Saying
from device_agent_sidecar.claims.targets import places_in
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.tokens import has_han

_NEGATIONS = ("NOT", "LACKS")


def claim_of(sentence: Sentence, whole: Phrase) -> Claim:
    clauses = [_clause(sentence, c) for c in accumulate(whole.every("clause"), _completed)]
    if whole.meaning_of("JOIN") == "nor":
        raise NotUnderstoodError('"nor" joins things, not statements')
    return join(clauses, needs_all=_needs_all(whole))


def _completed(earlier: Phrase, clause: Phrase) -> Phrase:
    """ "B is not" denies of B what the clause before it says of A."""
    if (elided := clause.first("elided")) is None:
        return clause
    sayings = earlier.every("says")
    if len(sayings) != 1 or sayings[0].first("NOT", "ALL") or earlier.first("place", *_NEGATIONS):
        raise NotUnderstoodError("it is not clear what is denied", "say it in full")
    denial = sayings[0]._replace(parts=(*sayings[0].parts, *elided.every("NOT")))
    return clause._replace(parts=(*clause.parts, denial))


def _needs_all(phrase: Phrase, start: int = 0, end: int | None = None) -> bool:
    """Whether the joining words between two token positions are "and" rather than "or"."""
    joins = (j for j in phrase.every("JOIN") if start <= j.start < (end or phrase.end))
    meanings = {word.meaning for word in joins}
    if len(meanings) > 1:
        raise NotUnderstoodError(
            'it mixes "and" with "or", which can be read in two ways', "make it two claims"
        )
    return meanings != {"or"}


def _clause(sentence: Sentence, clause: Phrase) -> Claim:
    things = clause.every("thing")
    if not things:
        return _signed(Blank(clause.meaning_of("BLANK")), len(clause.every("NOT")))
    # With no predicate a clause says that its things are there; "at a tab" says it is selected.
    implied = (Phrase("STATE", 0, 1, "current"),) if clause.first("AT_PAGE") else ()
    sayings = clause.every("says") or [clause._replace(parts=implied)]
    if len(sayings) > 1 and sayings[0].first("NOT") and not sayings[1].first("BE", "NOT"):
        raise NotUnderstoodError('it is not clear how far "not" reaches', "make it two claims")
    claims = [_about_things(sentence, clause, things, says) for says in sayings]
    if clause.first("fragment") and not _needs_no_verb(things, claims[0]):
        raise NotUnderstoodError("it has no verb that the pre-check knows")
    return join(claims, needs_all=_needs_all(clause, sayings[0].end))


def _about_things(sentence: Sentence, clause: Phrase, things: list[Phrase], says: Phrase) -> Claim:
    needs_all = _needs_all(clause, things[0].start, things[-1].end)
    outer = len(clause.every(*_NEGATIONS)) + bool(things[0].first("NO"))
    inner = len(says.every("NOT"))
    every = bool(clause.first("ALL") or says.first("ALL"))
    if every and (outer or _not_all(clause, says)):
        raise NotUnderstoodError('"not all" and "all not" are too easily confused')
    if not needs_all and inner:
        raise NotUnderstoodError(
            '"or" with "not" can be read in two ways', 'say "neither ... nor ..."'
        )
    literal = _one_label(sentence, things)
    if literal and says.meaning_of("BE") == "singular" and needs_all and not every and not outer:
        things = [_merged(things)]
    claims = []
    for thing in things:
        body = thing.first("body")
        assert body is not None
        negations = (
            outer + inner + (thing is not things[0] and not outer and bool(thing.first("NO")))
        )
        _refuse_negative_label(sentence, thing, body)
        places = _places(sentence, clause, things, thing) + places_in(sentence, says)
        values: list[Phrase | None] = [*says.every("value")] or [None]
        readings = [
            Saying(
                sentence=sentence,
                thing=thing,
                body=body,
                says=says,
                value=value,
                places=places + places_in(sentence, body),
                shared_noun=_shared_noun(things),
                literal=literal,
                every=every and len(things) == 1,
            ).meaning()
            for value in values
        ]
        signed = [_signed(statement, negations, affirmed) for statement, affirmed in readings]
        claims.append(join(signed, needs_all=bool(negations) or _needs_all(says)))
    # "No A or B" and "does not show A and B" both want neither.
    return join(claims, needs_all=needs_all or bool(outer))


def _signed(statement: Statement, negations: int, affirmed: bool = True) -> Claim:
    if negations > 1:
        raise NotUnderstoodError("it has a double negation")
    return statement if affirmed != bool(negations) else Not(statement)


def _not_all(clause: Phrase, says: Phrase) -> bool:
    """ "Are not both on" and the English "all are not on"; 都不 is plain."""
    negation, word = says.first("NOT"), says.first("ALL")
    return negation is not None and (word is None or word.start > negation.start)


def _refuse_negative_label(sentence: Sentence, thing: Phrase, body: Phrase) -> None:
    """ "No Signal is shown" may quote the screen, and then means the opposite."""
    no = thing.first("NO")
    if no is None or sentence.words(no).casefold() == "neither" or not body.first("BARE"):
        return
    noun = body.meaning_of("NOUN")
    if lexicon().ending("PICTORIAL", sentence.words(body)) is not None:
        return
    if has_han(sentence.words(no)) or noun in ("", "text", "title", "page"):
        raise NotUnderstoodError(
            f'"{sentence.words(no)}" may be part of the text', "put the text in quotation marks"
        )


def _places(
    sentence: Sentence, clause: Phrase, things: list[Phrase], thing: Phrase
) -> tuple[Place, ...]:
    """A place that only the first or last of a list has is meant for them all."""
    placed = [other for other in things if other.first("place")]
    if len(placed) == 1 and placed[0] in (things[0], things[-1]):
        thing = placed[0]
    return places_in(sentence, clause) + places_in(sentence, thing)


def _shared_noun(things: list[Phrase]) -> str:
    """ "The Save and Load buttons": the noun at either end of a list names them all."""
    bodies = (things[-1].first("body"), things[0].first("body"))
    last, first = (body.parts if body else () for body in bodies)
    ends = (*last[-1:], *first[:1])
    return next((part.meaning for part in ends if part.name == "NOUN"), "")


def _one_label(sentence: Sentence, things: list[Phrase]) -> str:
    """Bare things such as "Date and time" as one label, if they could be one."""
    names = [body.first("BARE") for thing in things for body in thing.every("body")]
    if len(things) != 2 or things[1].first("DET", "NO") or not (names[0] and names[1]):
        return ""
    return sentence.words(Phrase("", names[0].start, names[1].end))


def _merged(things: list[Phrase]) -> Phrase:
    first, last = (thing.every("body")[0] for thing in things)
    name = Phrase("BARE", first.start, last.every("BARE")[0].end)
    body = Phrase("body", first.start, last.end, parts=(name, *last.every("NOUN")))
    others = (part for thing in things for part in thing.parts if part.name != "body")
    return Phrase("thing", things[0].start, things[1].end, parts=(body, *others))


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
    short = len(target.name.split()) <= 3
    return short and (bool(target.noun) or target.wording is Wording.NAME)
