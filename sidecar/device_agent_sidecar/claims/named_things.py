"""Knows the subjects that a user has named: a profile's regions, and things with taught states."""

from device_agent_protos.pictures import STATE_MARK, thing_shown_by
from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasLook, Readout, Subject, Wording
from device_agent_sidecar.claims.places import places_in
from device_agent_sidecar.claims.saying import Meaning, Saying
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence, named


def region_readout(saying: Saying) -> Readout | None:
    """Make what to read, if the whole subject is the name of a region."""
    return region_named(saying.sentence, saying.thing) if _is_unplaced(saying) else None


def region_named(sentence: Sentence, thing: Phrase) -> Readout | None:
    """Make what to read, if a noun phrase is the name of a region."""
    if region := _name_of(sentence, thing, sentence.names.regions, noun="REGION_NOUN"):
        return Readout(label=Subject(name=region, wording=Wording.DESCRIPTION), region=region)
    return None


def taught_state(saying: Saying) -> Meaning | None:
    """Make the statement that a thing has one of the two looks that pictures have taught."""
    references, said = saying.sentence.names.references, saying.says.first("STATE")
    taught = [name for name in references if STATE_MARK in name]
    if not taught or not said or saying.says.first("about") or not _is_unplaced(saying):
        return None
    thing = _name_of(saying.sentence, saying.thing, tuple(map(thing_shown_by, taught)), noun="NOUN")
    if thing is None:
        return None
    looks = {
        _state_shown_by(name): name for name in taught if named(thing_shown_by(name), (thing,))
    }
    state = said.meaning.removeprefix("not ")
    if not {state, f"not {state}"} <= looks.keys():
        raise NotUnderstoodError(
            f'no two pictures show "{thing}" {state} and not {state}',
            "crop both looks with `device_agent reference crop --state`",
        )
    return HasLook(thing, state, looks[state], looks[f"not {state}"]), said.meaning == state


def _name_of(sentence: Sentence, thing: Phrase, names: tuple[str, ...], *, noun: str) -> str | None:
    """Find the name that a phrase spells, give or take an article and a noun after it."""
    # Quotation marks mean a text on the screen.
    if not names or thing.first("QUOTE"):
        return None
    words = sentence.words(thing)
    spellings = [words, *(lexicon().trimmed(words, before="DET", after=end) for end in ("", noun))]
    return next(filter(None, (named(spelling, names) for spelling in spellings)), None)


def _is_unplaced(saying: Saying) -> bool:
    """Tell whether every place is a part of the name, as "left" is in "the left temperature"."""
    own = places_in(saying.sentence, saying.thing) + places_in(saying.sentence, saying.body)
    return set(saying.places) <= set(own) and not saying.every


def _state_shown_by(reference: str) -> str:
    """Give the meaning of the words after the mark: "not on" for "heater=off"."""
    words = " ".join(reference.partition(STATE_MARK)[2].replace("_", " ").lower().split())
    return lexicon().meaning("STATE", words) or words
