"""Splitting a claim into quotations, words, Chinese characters and punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from device_agent_protos.common.quotations import HAN, QUOTATION_MARKS, quotation_end

_ALWAYS_APART = '"“”„＂「」『』【】《》«»`;()=<>≤≥≠。，；、：（）！？＝＞＜～'
# Inside a word, as in 12:30, 0,7 and don't, these marks belong to it.
_APART_AT_AN_END = ".,:!?'’‘"
_LETTER = f"[^\\s{HAN}{_ALWAYS_APART}{_APART_AT_AN_END}]"
_WORD = re.compile(f"(?:\\.(?=\\d))?{_LETTER}+(?:[{_APART_AT_AN_END}]+{_LETTER}+)*")
_CLITIC = re.compile("(?<=.)(n['’]t|['’]s)$", re.IGNORECASE)
_POSSESSIVE = re.compile("['’]s\\b")
_HAN_CHARACTER = re.compile(f"[{HAN}]")


class Shape(Enum):
    QUOTATION = auto()
    WORD = auto()
    HAN = auto()
    MARK = auto()


class Token(NamedTuple):
    shape: Shape
    # Without its quotation marks.
    text: str
    start: int
    end: int

    @property
    def key(self) -> str:
        """The form that the lexicon knows: lower case, with a hyphen as a space."""
        return _key(self.text)


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return re.sub(r"(?<=\w)[-‐](?=\w)", " ", plain)


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while at < len(text):
        if text[at].isspace() or unicodedata.category(text[at]) == "Cf":
            at += 1
            continue
        after_quotation = bool(tokens) and tokens[-1].shape is Shape.QUOTATION
        tokens.extend(_tokens_at(text, at, after_quotation and tokens[-1].end == at))
        at = tokens[-1].end
    return tokens


def has_han(text: str) -> bool:
    return bool(_HAN_CHARACTER.search(text))


def is_quotation_mark(token: Token) -> bool:
    """One that pairs with no other, so nobody can tell where the text ends."""
    return token.shape is Shape.MARK and token.text in QUOTATION_MARKS


def _tokens_at(text: str, at: int, touches_quotation: bool) -> Iterator[Token]:
    if touches_quotation and _POSSESSIVE.match(text, at):
        yield Token(Shape.WORD, text[at : at + 2], at, at + 2)
    elif (end := quotation_end(text, at)) is not None:
        yield Token(Shape.QUOTATION, text[at + 1 : end].strip(), at, end + 1)
    elif word := _WORD.match(text, at):
        clitic = _CLITIC.search(word[0])
        cut = at + clitic.start() if clitic else word.end()
        yield Token(Shape.WORD, text[at:cut], at, cut)
        if clitic:
            yield Token(Shape.WORD, clitic[0], cut, word.end())
    else:
        yield Token(Shape.HAN if has_han(text[at]) else Shape.MARK, text[at], at, at + 1)
