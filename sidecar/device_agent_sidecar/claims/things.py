"""From the things of one clause to claims: lists of them, and the reach of a negation."""

from dataclasses import replace

from device_agent_sidecar.claims.arrangements import abreast, flanking
from device_agent_sidecar.claims.asides import claimed_besides, with_asides
from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.conjuncts import (
    has_its_own_noun,
    merged,
    one_label,
    places_for,
    shared_noun,
    with_its_tail,
    within_the_holder,
)
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Claim,
    Form,
    Not,
    Place,
    Present,
    Statement,
    Untold,
    Within,
    Wording,
    join,
)
from device_agent_sidecar.claims.places import places_in
from device_agent_sidecar.claims.predicates import meaning_of
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.second_readings import with_second_reading
from device_agent_sidecar.claims.states import on_page
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.text_sorts import as_called
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Role

NEGATIONS = ("NOT", "LACKS")


def joins_with_and(phrase: Phrase, start: int = 0, end: int | None = None) -> bool:
    """Whether the joining words between two token positions are "and" rather than "or"."""
    joins = (j for j in phrase.every("JOIN") if start <= j.start < (end or phrase.end))
    meanings = {word.meaning for word in joins}
    if len(meanings) > 1:
        raise NotUnderstoodError(
            'it mixes "and" with "or", which can be read in two ways', "make it two claims"
        )
    return meanings != {"or"}


def negations_in(clause: Phrase) -> int:
    inside = (len(verb.every("NOT")) for verb in clause.every("AT_PAGE"))
    return len(clause.every(*NEGATIONS)) + sum(inside)


def about_things(
    sentence: Sentence, clause: Phrase, says: Phrase, carried: tuple[Place, ...]
) -> Claim:
    things = clause.every("thing")
    needs_all = joins_with_and(clause, things[0].start, things[-1].end)
    outer = negations_in(clause) + bool(things[0].first("NO"))
    inner = len(says.every("NOT"))
    every = bool(clause.first("ALL") or says.first("ALL"))
    if every and (outer or _not_all(clause, says)):
        raise NotUnderstoodError('"not all" and "all not" are too easily confused')
    if not needs_all and inner:
        raise NotUnderstoodError(
            '"or" with "not" can be read in two ways', 'say "neither ... nor ..."'
        )
    in_each = any(place.first("EACH") for place in clause.every("place"))
    if in_each and (not needs_all or any(thing.first("NO") for thing in things)):
        raise NotUnderstoodError('"each" with "no" or "or" can be read in two ways')
    literal = one_label(sentence, things)
    # "Country or region is Japan" gives one label a value.
    one = says.meaning_of("BE") == "singular" if needs_all else says.first("value")
    one = one or says.first("RANK") or lexicon().has("COMMON_LABEL", literal)
    if literal and one and not every and not outer:
        others = (part for part in clause.parts if part not in things)
        things = [merged(things)]
        clause = clause._replace(parts=(*things, *others))
    sayings = []
    for thing in things:
        body = thing.every("body")[0]
        own = thing is not things[0] and not outer and bool(thing.first("NO"))
        _refuse_negative_label(sentence, thing, body)
        places = carried + places_for(sentence, clause, things, thing) + places_in(sentence, says)
        saying = Saying(
            sentence=sentence,
            clause=clause,
            thing=thing,
            body=body,
            says=says,
            places=places + places_in(sentence, body),
            shared_noun="" if has_its_own_noun(sentence, body) else shared_noun(clause, things),
            literal=literal or with_its_tail(sentence, thing, body),
            every=every and len(things) == 1,
            negated=bool(outer + inner + own),
        )
        sayings.append((within_the_holder(saying, carried), outer + inner + own))
    if arranged := abreast if says.first("ABREAST") else clause.first("FLANK") and flanking:
        return arranged([saying for saying, _ in sayings])
    claims = [_wherever_meant(saying, negations) for saying, negations in sayings]
    if not needs_all and not outer and any(map(_is_bare_text, claims)):
        raise NotUnderstoodError('"or" may be part of the text', "put texts in quotation marks")
    # "No A or B" and "does not show A and B" both want neither.
    return join(claims, needs_all=needs_all or bool(outer))


def _wherever_meant(saying: Saying, negations: int) -> Claim:
    """Doubt "a logo and a button at the bottom" if the logo is elsewhere, and do not fail it."""
    claim, last = _on_its_page(saying, negations), saying.clause.every("thing")[-1]
    trailing = [one for one in saying.clause.every("place") if one.start >= last.end]
    ending = last._replace(parts=(*last.parts, *trailing))
    lent = places_in(saying.sentence, ending) if last.first("DET") else ()
    if negations or not lent or saying.thing is last or saying.thing.first("place"):
        return claim
    anywhere = replace(saying, places=tuple(one for one in saying.places if one not in lent))
    loosely = join([_on_its_page(anywhere, 0), Untold("wherever it is")], needs_all=True)
    return join([claim, loosely], needs_all=False)


def _on_its_page(saying: Saying, negations: int) -> Claim:
    """Read "X is on the Sound page" as two statements: which page it is, and what is on it."""
    pages = [p for p in saying.places if isinstance(p, Within) and p.holder.noun == Role.PAGE]
    saying = replace(saying, places=tuple(p for p in saying.places if p not in pages))
    values: list[Phrase | None] = [*saying.says.every("value")] or [None]
    equal = [v for v in saying.says.every("value") if not v.first("COMPARE", "COMPARE_AFTER")]
    if (
        len(equal) > 1
        and joins_with_and(saying.says)
        and not (negations or saying.says.first("CONTAINS"))
    ):
        raise NotUnderstoodError("it gives one thing several values", "make it several claims")
    granted, saying = with_asides(saying)
    asides = [with_sign(statement, 0, affirmed) for statement, affirmed in map(meaning_of, granted)]
    meanings = (meaning_of(replace(saying, value=value)) for value in values)
    signed = [with_sign(statement, negations, affirmed) for statement, affirmed in meanings]
    claim = join(signed, needs_all=bool(negations) or joins_with_and(saying.says))
    claim = as_called(saying, with_second_reading(saying, claim))
    asides += claimed_besides(saying)
    return join([*(on_page(page.holder) for page in pages), *asides, claim], needs_all=True)


def _is_bare_text(claim: Claim) -> bool:
    """Tell what may be half of a message, such as "Wrong name or password"."""
    if not isinstance(claim, Present) or claim.target.form is not Form.TEXT:
        return False
    return claim.target.wording is not Wording.QUOTED and claim.target.noun in ("", Role.TEXT)


def with_sign(statement: Statement, negations: int, affirmed: bool = True) -> Claim:
    if negations > 1:
        raise NotUnderstoodError("it has a double negation")
    return statement if affirmed != bool(negations) else Not(statement)


def _not_all(clause: Phrase, says: Phrase) -> bool:
    """Tell whether a clause denies something of all its things together.

    "Are not both on" and the English "all are not on"; 都不 is plain.
    """
    negation, word = says.first("NOT"), says.first("ALL")
    return negation is not None and (word is None or word.start > negation.start)


def _refuse_negative_label(sentence: Sentence, thing: Phrase, body: Phrase) -> None:
    """Refuse a name that begins with a denial.

    "No Signal is shown" may quote the screen, and then means the opposite.
    """
    no = thing.first("NO")
    if no is None or sentence.words(no).casefold() == "neither" or not body.first("BARE"):
        return
    noun = body.meaning_of("NOUN")
    if body.first("FEATURE") or lexicon().ending("PICTORIAL", sentence.words(body)) is not None:
        return
    if has_han(sentence.words(no)) or noun in ("", "text", "title", "page"):
        raise NotUnderstoodError(
            f'"{sentence.words(no)}" may be part of the text', "put the text in quotation marks"
        )
