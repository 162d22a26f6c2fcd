"""Compares the sense of a sentence with that of a claim: its words, its mood and its tense."""

import re
from dataclasses import replace

from device_agent_sidecar.claims.gist import Gist, Word, gist_of
from device_agent_sidecar.claims.lexicon import lexicon

FAILURES = frozenset({"wrong", "failed", "error"})
BAD_NEWS = FAILURES | {"denial"}
# The most words that a sentence has for each word of its topic.
_WORDS_A_TOPIC = 5


def says(said: Gist, wanted: Gist) -> bool:
    """Tell whether a sentence has a claim's words, mood and tense, and no other word."""
    said, wanted = _plain(said), _plain(wanted)
    enough = bool(wanted.words) and len(wanted.words) + len(wanted.moods) > 1
    spare = wanted.lacks(said.without("ASKING", "HARMLESS"))
    same = not said.lacks(wanted) and all(_names_what_failed(word, said) for word in spare)
    one_language = said.text.isascii() and wanted.text.isascii()
    related = not one_language or _relating(said) == _relating(wanted)
    alike = _has_its_mood(said, wanted) and _has_its_tense(said, wanted)
    # "Failed to open the book" and "the book failed to open" differ only in order.
    ordered = said.has_in_order(wanted) or (said.moods & BAD_NEWS and not _relating(said)[1:])
    return enough and same and related and alike and bool(ordered)


def _plain(gist: Gist) -> Gist:
    """Turn a failure to find something into a denial that it is there."""
    gist = gist.loosely()
    sought = gist.moods & {"failed", "denial"} and any(word.sense == "find" for word in gist.words)
    if sought:
        gist = replace(gist, moods=gist.moods - {"failed", "possibility"} | {"denial"})
    rest = gist.without("TO_BE_HAD")
    return rest if "denial" in gist.moods and rest.words else gist


def _relating(gist: Gist) -> list[str]:
    """List a text's small words, without the "to" of "failed to" and "unable to"."""
    return gist_of(re.sub(r"\b(failed|unable|seem) to\b", r"\1", gist.text, flags=re.I)).relating


def _names_what_failed(word: Word, said: Gist) -> bool:
    """Tell whether a word names the subject of a failure.

    "ACC installation failed" tells of a failed installation, whatever ACC is.
    """
    an_acronym = len(word.written) > 1 and word.written.upper() in said.text.split()
    return an_acronym and not (word.known or said.text.isupper()) and bool(said.moods & FAILURES)


def _has_its_mood(said: Gist, wanted: Gist) -> bool:
    """Compare moods. A mere "error" is any sort of failure."""
    any_failure = "error" in wanted.moods and bool(said.moods & FAILURES)
    return (
        said.moods - FAILURES == wanted.moods - FAILURES
        if any_failure
        else said.moods == wanted.moods
    )


def _has_its_tense(said: Gist, wanted: Gist) -> bool:
    """Compare tenses. Neither "Save" nor "Saving" says that something was saved."""
    ongoing = _has_aspect(said, "ONGOING", "ing") == _has_aspect(wanted, "ONGOING", "ing")
    finished = _has_aspect(said, "FINISHED", "ed") == _has_aspect(wanted, "FINISHED", "ed")
    return ongoing and (finished or bool(said.moods & BAD_NEWS))


def _has_aspect(gist: Gist, word_class: str, ending: str) -> bool:
    return ending in gist.tenses or lexicon().occurs(word_class, gist.text)


def treats(said: Gist, topic: Gist) -> bool:
    """Tell whether a short sentence has a topic's words, and is no "if you …" or denial of them."""
    if not topic.words:
        return bool(topic.moods & FAILURES) and _has_its_mood(said, topic)
    said, topic = said.loosely(), topic.loosely()
    short = len(said.words) <= _WORDS_A_TOPIC * len(topic.words)
    telling = BAD_NEWS | {"condition"} | topic.moods
    alike = _has_its_mood(replace(said, moods=said.moods & telling), topic)
    return short and alike and not said.lacks(topic) and said.has_in_order(topic)
