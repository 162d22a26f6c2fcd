"""Draws out what a clause says of a message besides its words: whose it is, and of what sort."""

from collections.abc import Iterator
from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Claim, Present, Untold, Wording
from device_agent_sidecar.claims.targets import text_target
from device_agent_sidecar.claims.terminals import Sentence

_BAD_NEWS = ("denial", "wrong", "failed", "error")


def mentioned_in(sentence: Sentence, clause: Phrase) -> Iterator[Claim]:
    """Yield that the screen names who asks or sings, and that an "error dialog" is one."""
    if mention := clause.first("mention"):
        name = text_target(sentence, mention.parts[0])
        yield Present(replace(name, wording=Wording.DESCRIPTION, partial=True))
    texts = [sentence.words(one) for one in _within(clause, "QUOTE", "MESSAGE", "BARE")]
    for sort in () if clause.first("NOT") else _within(clause, "MESSAGE_SORT"):
        bad, good = (sentence.is_a(kind, sort) for kind in ("COMPLAINT", "GOOD_NEWS"))
        complains = any(map(_complains, texts))
        cheers = not complains and any(lexicon().occurs("GOOD_NEWS", text) for text in texts)
        if (bad and not complains) or (good and not cheers):
            yield Untold(f"it tells of {sentence.words(sort)}")


def _complains(text: str) -> bool:
    return lexicon().occurs("COMPLAINS", text) or not gist_of(text).moods.isdisjoint(_BAD_NEWS)


def _within(phrase: Phrase, *names: str) -> Iterator[Phrase]:
    for part in phrase.parts:
        yield from [part] if part.name in names else _within(part, *names)
