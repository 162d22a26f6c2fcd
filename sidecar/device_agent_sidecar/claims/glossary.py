"""Gives the other words that a screen may have for a label, in its own language or another."""

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import Shape, tokenise

_KNOWN = ("ASKING", "PERMISSION", "COMMON_LABEL")


def synonyms_of(label: str) -> list[str]:
    """List the labels that mean the same as one, without that one."""
    sense = lexicon().meaning("COMMON_LABEL", label)
    others = lexicon().phrases("COMMON_LABEL", sense) if sense else []
    return [other for other in others if other != label.casefold()]


def translations_of(label: str) -> list[str]:
    """List a label's synonyms in the other script. In its own, the very word is meant."""
    return [other for other in synonyms_of(label) if other.isascii() != label.isascii()]


def words_of(description: str) -> list[str]:
    """Split a description into words. Chinese is cut only at words that the lexicon has."""
    tokens, at, joins = tokenise(description), 0, False
    words: list[str] = []
    while at < len(tokens):
        known = [end for end, kind, _ in lexicon().phrases_at(tokens, at) if kind in _KNOWN]
        end, loose = max(known, default=at + 1), not known and tokens[at].shape is Shape.HAN
        word = description[tokens[at].start : tokens[end - 1].end]
        words.append(words.pop() + word if joins and loose else word)
        at, joins = end, loose
    return words
