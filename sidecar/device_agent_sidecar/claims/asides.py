"""Draws out what a noun phrase claims in passing: "the first of the three dots", "a grey OK"."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.targets import TOGGLES
from device_agent_sidecar.claims.terminals import NotUnderstoodError

# A predicate that is made of these says only that a thing is there.
_MERELY_THERE = {"BE", "BEING", "MODAL", "ADVERB", "VISIBLE", "LOCATED", "NOT", "place"}


def with_asides(saying: Saying) -> tuple[list[Saying], Saying]:
    """Split a saying into those that it takes for granted, and the one that "not" would deny."""
    thing, says = saying.thing, saying.says
    granted = []
    if among := thing.first("among"):
        granted.append(_how_many(saying, among.every("COUNT", "MEASURE")))
    elif saying.every and thing.first("COUNT") and says.first("STATE") and not saying.negated:
        # "All three are on": there are three, and three are on.
        granted.append(_how_many(saying, thing.every("COUNT", "MEASURE")))
        saying = replace(saying, every=False)
    if thing.first("alone"):
        granted.append(_no_other(saying))
    if trait := thing.first("trait"):
        if saying.every or says.first("HIDDEN"):
            raise NotUnderstoodError(f'the pre-check cannot pick out "{_words(saying)}"')
        in_that_state = replace(saying, says=trait, value=None)
        if {part.name for part in says.parts} <= _MERELY_THERE:
            return granted, _unless_named(in_that_state) if saying.negated else in_that_state
        if not saying.body.first("QUOTE", "BARE") or thing.first("NO", "COUNT"):
            raise NotUnderstoodError(f'the pre-check cannot pick out "{_words(saying)}"')
        granted.append(replace(in_that_state, negated=False))
    return granted, saying


def _how_many(saying: Saying, count: list[Phrase]) -> Saying:
    thing = saying.thing._replace(parts=(*count, *saying.thing.every("body", "place")))
    nothing = saying.says._replace(parts=())
    return replace(saying, thing=thing, says=nothing, value=None, every=False, negated=False)


def _no_other(saying: Saying) -> Saying:
    """Read "only the Sync switch is on" as a count of one switch that is on."""
    noun = saying.body.first("NOUN")
    if (
        noun is None
        or noun.meaning not in TOGGLES
        or saying.negated
        or not saying.says.first("STATE")
    ):
        raise NotUnderstoodError("the pre-check cannot tell that there is no other")
    body = saying.body._replace(parts=(noun,))
    one = (noun._replace(name="COUNT", meaning="1"), noun._replace(name="ONLY"))
    thing = saying.thing._replace(parts=(*one, body, *saying.thing.every("place")))
    return replace(saying, thing=thing, body=body)


def _unless_named(saying: Saying) -> Saying:
    """Refuse to deny the state of a named thing, since the thing may not be there at all."""
    if saying.body.first("QUOTE", "BARE") or saying.thing.first("RANK"):
        raise NotUnderstoodError(
            f'it is not clear what is denied of "{_words(saying)}"', "claim the state that it has"
        )
    return saying


def _words(saying: Saying) -> str:
    return saying.sentence.words(saying.thing)
