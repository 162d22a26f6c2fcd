"""Reads what a field's hint or label says of it."""

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import tokenise


def asks_for_text(words: str) -> bool:
    """Tell whether words begin as a hint does: "Enter your name"."""
    tokens = tokenise(words)
    return any(kind == "ASKS_FOR_TEXT" for _, kind, _ in lexicon().phrases_at(tokens, 0))


def purposes_in(words: str) -> set[str]:
    """Return what a field with these words is for."""
    tokens = tokenise(words)
    phrases = (found for at in range(len(tokens)) for found in lexicon().phrases_at(tokens, at))
    return {meaning for _, kind, meaning in phrases if kind == "PURPOSE"}


def is_a_fields_name(words: str) -> bool:
    """Tell "Email or phone number" from "Phone" and "Account", which any row may be called."""
    words = words.strip(" *:：")
    named = bool(purposes_in(words)) and lexicon().covers(words, "PURPOSE", "IN_A_FIELDS_NAME")
    return named and not lexicon().has("ALSO_A_ROW", words)
