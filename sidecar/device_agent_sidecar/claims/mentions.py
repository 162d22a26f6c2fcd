"""Draws out what a clause says of a message besides its words: whose it is, and of what sort."""

from collections.abc import Iterator
from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.model import (
    Claim,
    HasValue,
    Present,
    Subject,
    Untold,
    Wording,
)
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.states import on_page
from device_agent_sidecar.claims.targets import text_target
from device_agent_sidecar.claims.terminals import Sentence
from device_agent_sidecar.claims.text_sorts import is_borne_out
from device_agent_sidecar.claims.vocabulary import Role


def mentioned_in(sentence: Sentence, clause: Phrase) -> Iterator[Claim]:
    """Yield who sings, who asks (which no check tells), and that an "error dialog" is one."""
    texts = [sentence.words(one) for one in _within(clause, "QUOTE", "MESSAGE", "BARE", "sense")]
    if mention := clause.first("mention"):
        name = text_target(sentence, mention.parts[0])
        if clause.first("AT_PAGE"):
            # An app need not show its name on each of its pages.
            yield Present(replace(name, wording=Wording.DESCRIPTION))
        else:
            yield _sings(name) if clause.first("song") else Untold(f"it is {name.name} that asks")
    if clause.first("GUIDE") and clause.first("says"):
        yield on_page(Subject(name="onboarding", wording=Wording.DESCRIPTION))
    for sort in () if clause.first("NOT") else _within(clause, "MESSAGE_SORT"):
        if not any(is_borne_out(sentence.words(sort), text) for text in texts or [""]):
            yield Untold(f"it tells of {sentence.words(sort)}")


def _sings(name: Subject) -> Claim:
    label = Subject(name=Part.ARTIST.value, wording=Wording.DESCRIPTION)
    return HasValue(label=label, gauge=Part.ARTIST, value=replace(name, noun=Role.VALUE))


def _within(phrase: Phrase, *names: str) -> Iterator[Phrase]:
    for part in phrase.parts:
        yield from [part] if part.name in names else _within(part, *names)
