"""Tells which words of a claim were copied from the screen, by their capitals or their script."""

import re
from itertools import groupby

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import Shape, Token

# More than a bare word: in "More Options is visible", "Options" belongs to the label.
CAPITAL_COST = 1.3
_SHOUTED_COST = 0.9
# More than a bare word and a place that it could open.
_COPIED_COST = 2 * CAPITAL_COST
_SPELT = re.compile(r"^/\w|\w@\w|\w\.[a-z]{2}")
_SMALL_WORDS = (
    "STOP",
    "NOT_AT_EDGE",
    "NOT_FIRST",
    "IN",
    "ALL",
    "VIEWER",
    "ADVERB",
    "MODAL",
    "HEDGES",
    "RANK",
    "SEVERAL",
)


def with_labels_whole(tokens: list[Token], text: str) -> list[Token]:
    """In an English sentence, make one word of each Chinese label that stands between spaces."""
    words = (token for token in tokens[1:] if token.text.islower() and token.shape is Shape.WORD)
    if not any(_is_of(word, "BE", "SHOWS", "SHOW") for word in words):
        return tokens
    merged: list[Token] = []
    for is_han, group in groupby(tokens, key=lambda token: token.shape is Shape.HAN):
        run = list(group)
        start, end = run[0].start, run[-1].end
        if is_han and (text[:start][-1:].strip() or text[end : end + 1].strip(" ,.")):
            return tokens
        merged += [Token(Shape.WORD, text[start:end], start, end)] if is_han else run
    return merged


def capitals_tell(tokens: list[Token]) -> bool:
    """In a sentence typed all in capitals or in Title Case, a capital marks no label."""
    words = [token for token in tokens if token.shape is Shape.WORD]
    return any(word.text.islower() for word in words) or not any(_is_of(w, "STOP") for w in words)


def grammar_costs(tokens: list[Token], *, in_chinese: bool) -> list[float]:
    """Price each token as a word of the grammar. One that looks copied is dear."""
    by_capitals = in_chinese or capitals_tell(tokens)
    return [
        _COPIED_COST
        if in_chinese and _is_copied_english(tokens, at)
        else by_capitals * _capital_cost(tokens, at)
        for at in range(len(tokens))
    ]


def begins_a_name(token: Token) -> bool:
    """Tell whether a word has a capital or no letter, or is a path, a file's name or an address."""
    return token.shape is Shape.WORD and (
        not token.text.islower() or bool(_SPELT.search(token.text))
    )


def _is_copied_english(tokens: list[Token], at: int) -> bool:
    """A Chinese sentence borrows English nouns, such as "tab", but no grammar."""
    token, before, after = tokens[at], tokens[max(at - 1, 0) : at], tokens[at + 1 : at + 2]
    follows, leads = (any(one.shape is Shape.WORD for one in side) for side in (before, after))
    in_a_name = begins_a_name(token) and (follows or leads)
    small = (*_SMALL_WORDS, "SCREEN") if follows or token.text.istitle() else _SMALL_WORDS
    return token.shape is Shape.WORD and (in_a_name or _is_of(token, *small))


def _capital_cost(tokens: list[Token], at: int) -> float:
    token, before, after = tokens[at], tokens[max(at - 1, 0) : at], tokens[at + 1 : at + 2]
    if not token.text[:1].isupper():
        return 0.0
    opening = " ".join(one.text for one in tokens[: 1 + (token.text == "I")])
    if (
        not at
        and lexicon().has("OPENS_ANY_LABEL", opening)
        and not any(_is_of(w, "DET") for w in after)
    ):
        return CAPITAL_COST
    if token.text == "I":
        return CAPITAL_COST * any(map(_is_shouted, after))
    if _is_shouted(token):
        # "CLEAR ALL is visible" is about one label.
        ends_a_label = _is_of(token, "ALL") and any(map(_is_shouted, before))
        opens_one = _is_of(token, "SCREEN") and any(map(begins_a_name, after))
        return CAPITAL_COST if ends_a_label or opens_one else _SHOUTED_COST
    return CAPITAL_COST * bool(at or (after and _opens_a_label(token, after[0])))


def _opens_a_label(first: Token, second: Token) -> bool:
    """No claim begins as "Not now is shown" and "Most Visited is empty" do, but for a label."""
    if _is_of(first, "NOT"):
        return not _is_of(second, "ALL", "DET", "COUNT")
    if _is_of(first, "RANK"):
        # "Second Driver" is a label, where "Second OK button" picks one of several.
        return second.text[:1].isupper() and not second.text.isupper()
    return _is_of(first, "OPENS_A_LABEL") and begins_a_name(second)


def _is_shouted(token: Token) -> bool:
    return token.shape is Shape.WORD and token.text.isupper() and len(token.text) > 1


def _is_of(token: Token, *classes: str) -> bool:
    return not lexicon().classes_of(token).isdisjoint(classes)
