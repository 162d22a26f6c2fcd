"""Gives the other words that a screen may have for a label, in its own language or another."""

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import tokenise


def synonyms_of(label: str) -> list[str]:
    """List the labels that mean the same as one, without that one."""
    sense = lexicon().meaning("COMMON_LABEL", label)
    others = lexicon().phrases("COMMON_LABEL", sense) if sense else []
    return [other for other in others if other != label.casefold()]


def translations_of(label: str) -> list[str]:
    """List a label's synonyms in the other script. In its own, the very word is meant."""
    return [other for other in synonyms_of(label) if other.isascii() != label.isascii()]


def rivals_in(text: str) -> set[str]:
    """Return the senses of a text's words that tell like values apart, as "sunset" does."""
    words = tokenise(text)
    found = (phrase for at in range(len(words)) for phrase in lexicon().phrases_at(words, at))
    return {meaning for _, word_class, meaning in found if word_class == "RIVAL"}
