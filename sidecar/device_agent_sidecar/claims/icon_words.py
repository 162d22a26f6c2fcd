"""Finds the built-in icon that some words name."""

import re

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import tokenise


def icon_named(words: str) -> str | None:
    """Find the icon that words name. In "close (X)" and 铅笔编辑 both names must mean the same."""
    if whole := _one_name(words):
        return whole
    plain = re.sub("[()（）]", " ", words).strip()
    halves = ((plain[: token.start], plain[token.start :]) for token in tokenise(plain)[1:])
    names = ({_one_name(half.strip(" -")) for half in pair} for pair in halves)
    return next((both.pop() for both in names if len(both) == 1 and None not in both), None)


def icon_pictured(description: str) -> str | None:
    """Find the icon whose subject "a globe illustration" or "a picture of a globe" has."""
    first, of, rest = description.partition(" of ")
    if of and lexicon().has("ARTWORK", first):
        return icon_named(lexicon().trimmed(rest, before="DET", after=""))
    return icon_named(lexicon().trimmed(description, before="", after="ARTWORK"))


def _one_name(words: str) -> str | None:
    trimmed = lexicon().trimmed(words.replace("-", " "), before="BEFORE_ICON", after="AFTER_ICON")
    return lexicon().meaning("ICON", words) or lexicon().meaning("ICON", trimmed)
