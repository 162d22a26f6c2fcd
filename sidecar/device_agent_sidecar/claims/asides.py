"""Draws out what a noun phrase claims in passing: "the first of the three dots", "a grey OK"."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import Claim, Coloured, Counted, Present, Untold
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.targets import TOGGLES, element
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.values import value_text
from device_agent_sidecar.claims.vocabulary import Comparison, Role

# A predicate that is made of these says only that a thing is there.
MERELY_THERE = {"BE", "BEING", "MODAL", "ADVERB", "VISIBLE", "LOCATED", "NOT", "place"}
MERELY_THERE |= {"IN", "AT", "DET", "OF", "DE", "SCREEN", "INSIDE"}


def with_asides(saying: Saying) -> tuple[list[Saying], Saying]:
    """Split a saying into those that it takes for granted, and the one that "not" would deny."""
    thing, says = saying.thing, saying.says
    granted = []
    if among := thing.first("among"):
        granted.append(_how_many(saying, among.every("COUNT", "MEASURE")))
    elif saying.every and thing.first("COUNT") and says.first("STATE"):
        # "All three are on": there are three, and three are on.
        granted.append(_how_many(saying, thing.every("COUNT", "MEASURE")))
        each = thing._replace(parts=tuple(thing.every("body", "place")))
        saying = replace(saying, thing=each) if saying.negated else replace(saying, every=False)
    if _is_alone(saying) and (noun := _toggle_meant(saying)):
        granted.append(_no_other(saying, noun))
        saying = replace(saying, shared_noun=noun.meaning)
    if trait := thing.first("trait"):
        if saying.every or says.first("HIDDEN"):
            raise NotUnderstoodError(f'the pre-check cannot pick out "{_words(saying)}"')
        in_that_state = replace(saying, says=trait, value=None)
        if {part.name for part in says.parts} <= MERELY_THERE:
            return granted, _unless_named(in_that_state) if saying.negated else in_that_state
        if not saying.body.first("QUOTE", "BARE") or thing.first("NO", "COUNT"):
            raise NotUnderstoodError(f'the pre-check cannot pick out "{_words(saying)}"')
        granted.append(replace(in_that_state, negated=False))
    return granted, saying


def _how_many(saying: Saying, count: list[Phrase]) -> Saying:
    thing = saying.thing._replace(parts=(*count, *saying.thing.every("body", "place")))
    nothing = saying.says._replace(parts=())
    return replace(saying, thing=thing, says=nothing, value=None, every=False, negated=False)


def claimed_besides(saying: Saying) -> list[Claim]:
    """List what a predicate claims in passing: "the last of three", "… in green", "only"."""
    says = saying.says
    if saying.negated and says.first("among", "tint"):
        raise NotUnderstoodError('it is not clear how far "not" reaches', "make it two claims")
    if among := says.first("among"):
        return [_all_of_them(saying, int(among.meaning))]
    if tint := says.meaning_of("tint"):
        return [Coloured(replace(value_text(saying, says.every("value")[0]), noun=""), tint)]
    if says.first("RANK") and (noun := says.meaning_of("NOUN")) in (*TOGGLES, Role.FIELD):
        # Its rank is among the rows, which does not show what control it has.
        return [Present(replace(saying.target(), noun=noun))] * (not saying.negated)
    if saying.sentence.is_a("RANK_VERB", saying.says.first("CONTAINS")):
        return [Untold(saying.sentence.words(saying.says))]
    return [Untold("no other is")] if _is_alone(saying) and not _toggle_meant(saying) else []


def _all_of_them(saying: Saying, count: int) -> Counted:
    if any(rank.first("MIDDLE") for rank in saying.says.every("RANK")) and count != 3:
        raise NotUnderstoodError("the pre-check knows only the middle one of three")
    entries = element(saying.says.meaning_of("NOUN") or Role.ITEM)
    return Counted(replace(entries, places=saying.places), Comparison.EQUAL, count)


def _is_alone(saying: Saying) -> bool:
    alone = saying.thing.first("alone") or saying.says.first("alone")
    several = len(saying.clause.every("thing")) > 1
    if alone and (saying.negated or several or not saying.says.first("STATE")):
        raise NotUnderstoodError("the pre-check cannot tell that there is no other")
    return bool(alone)


def _toggle_meant(saying: Saying) -> Phrase | None:
    """Give the sort of control of which only one is in a state. The state may give it away."""
    state = saying.says.every("STATE")[0]
    if noun := saying.body.first("NOUN") or saying.says.first("NOUN"):
        return noun if noun.meaning in TOGGLES else None
    ticked = saying.sentence.is_a("TICKED", state)
    noun = state._replace(name="NOUN", meaning=Role.CHECKBOX if ticked else Role.SWITCH)
    return noun if state.meaning in ("on", "not on") else None


def _no_other(saying: Saying, noun: Phrase) -> Saying:
    """Read "only the Sync switch is on" as a count of one switch that is on."""
    body = saying.body._replace(parts=(noun,))
    one = (noun._replace(name="COUNT", meaning="1"), noun._replace(name="ONLY"))
    # With no words of its own, it cannot be taken for a label that gives a number.
    thing = Phrase("thing", 0, 0, parts=(*one, body, *saying.thing.every("place")))
    says = saying.says._replace(parts=tuple(saying.says.every("STATE")))
    return replace(saying, thing=thing, body=body, says=says)


def _unless_named(saying: Saying) -> Saying:
    """Refuse to deny the state of a named thing, since the thing may not be there at all."""
    if saying.body.first("QUOTE", "BARE") or saying.thing.first("RANK"):
        raise NotUnderstoodError(
            f'it is not clear what is denied of "{_words(saying)}"', "claim the state that it has"
        )
    return saying


def _words(saying: Saying) -> str:
    return saying.sentence.words(saying.thing)
