"""From a noun phrase to what `read` is to read."""

from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import Readout
from device_agent_sidecar.claims.named_things import region_named
from device_agent_sidecar.claims.places import places_in
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.targets import element
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.values import readout_in
from device_agent_sidecar.claims.vocabulary import Role


def wanted_in(sentence: Sentence, whole: Phrase) -> Readout:
    """Name a value, a field, a title, a list or an entry of one."""
    clause = whole.every("clause")[0]
    thing = clause.every("thing")[0]
    body = thing.every("body")[0]
    if in_region := region_named(sentence, thing):
        return in_region
    if thing.first("NO", "COUNT") or body.first("OVERLAY", "FLAW", "GLYPHS", "NOTHING"):
        raise NotUnderstoodError("it names no value, field, title or list")
    places = places_in(sentence, thing) + places_in(sentence, body)
    if body.first("TITLE") and not thing.first("RANK", "COLOUR"):
        return Readout(label=replace(element(Role.TITLE), places=places))
    nothing = clause._replace(parts=())
    saying = Saying(
        sentence=sentence, clause=clause, thing=thing, body=body, says=nothing, places=places
    )
    if body.meaning_of("NOUN") != Role.LAMP:
        target = saying.target()
        if target.noun == Role.LIST or (target.noun == Role.ITEM and target.rank):
            return Readout(label=target)
    return readout_in(saying)
