"""Splits the name of a page into its topic, its sort, and what such a page holds."""

from functools import lru_cache
from typing import NamedTuple

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import tokenise


class PageName(NamedTuple):
    """A page's name, taken apart.

    "The Acme login form" has the topic Acme, the sort "login", and holds an "entry".
    """

    topic: Gist
    # A meaning of KNOWN_PAGE, or "".
    sort: str
    # Meanings of PAGE_WITH.
    holds: frozenset[str]
    # The topic and the sort, as a title would give them.
    spelt: Gist


@lru_cache(maxsize=256)
def page_name(name: str) -> PageName:
    """Split a name, from its end."""
    holds = {lexicon().meaning("PAGE_FOR", name.split()[0] if name.isascii() else name[:2])}
    name = lexicon().trimmed(name, before="PAGE_FOR", after="")
    if not lexicon().has("COMMON_LABEL", name):
        name = lexicon().trimmed(name, before="ITS_FIRST", after="")
    while (sort := lexicon().ending("KNOWN_PAGE", name)) is None:
        holds.add(lexicon().ending("PAGE_WITH", name))
        if lexicon().has("COMMON_LABEL", name) or (shorter := _without_its_end(name)) == name:
            break
        name = shorter
    whole = lexicon().has("KNOWN_PAGE", name)
    topic = "" if whole else lexicon().trimmed(name, before="", after="KNOWN_PAGE")
    return PageName(_words(topic), sort or "", frozenset(filter(None, holds)), _words(name))


def part_and_whole(name: str) -> tuple[str, str] | None:
    """Split "the Bluetooth tab of the settings" into its two names."""
    tokens = tokenise(name)
    for at in range(1, len(tokens)):
        for end, word_class, _ in lexicon().phrases_at(tokens, at):
            if word_class == "PAGE_OF" and end < len(tokens):
                return name[: tokens[at - 1].end], name[tokens[end].start :]
    return None


def _without_its_end(name: str) -> str:
    cut = (lexicon().trimmed(name, before="", after=c) for c in ("PAGE_WITH", "PAGE_NOUN"))
    return min(cut, key=len)


def _words(name: str) -> Gist:
    return gist_of(name).without("PAGE_WORD", "TAB_WORD")
