"""Reduces a text to its words, so that two wordings of it compare equal in either language."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import snowballstemmer

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import Shape, Token, has_han, tokenise

# In order of precedence among phrases of one length.
_CLASSES = ("MOOD", "COMMON_LABEL", "FILLER", "ASKING", "UNBROKEN")
# With fewer words than this, their order says nothing: "low fuel", "fuel low".
_FREE_ORDER = 3


class Word(NamedTuple):
    written: str
    # Its meaning in the glossary, or else its stem, or a run of Chinese characters.
    sense: str
    # The glossary has it, so it can be looked for in the other language too.
    known: bool = False


@dataclass(frozen=True)
class Gist:
    """The words of a text that carry its meaning, without their order or their endings."""

    text: str
    words: tuple[Word, ...]
    # Whether it denies, reports a failure, asks, and so on.
    moods: frozenset[str]

    def has(self, word: Word) -> bool:
        """Tell whether a word is in the text, in any spelling."""
        return any(word.sense == own.sense or _is_inside(word, own) for own in self.words)

    def hints_at(self, word: Word) -> bool:
        """Tell whether a word is in the text, or one of the same stem, or a longer one with it."""
        phrases = lexicon().phrases("COMMON_LABEL", word.sense) if word.known else []
        inside = any(has_han(one) and one in self.text for one in (word.written, *phrases))
        akin = any(_stem(word.written) == _stem(own.written) for own in self.words)
        return self.has(word) or inside or akin

    def lacks(self, other: "Gist") -> list[Word]:
        """List the words of another text that this one does not have."""
        return [word for word in other.words if not self.has(word)]

    def has_in_order(self, other: "Gist") -> bool:
        """Tell whether the words that both texts spell alike come in one order, if many do."""
        mine = [word.written for word in self.words]
        places = [mine.index(word.written) for word in other.words if word.written in mine]
        return len(other.words) < _FREE_ORDER or places == sorted(places)

    def without(self, *classes: str) -> "Gist":
        """Leave out the words of some classes."""
        kept = (w for w in self.words if not any(lexicon().has(c, w.written) for c in classes))
        return replace(self, words=tuple(kept))

    def loosely(self) -> "Gist":
        """Give one sense to words that a tester would use for one another: "made" and "built"."""
        senses = ((w, lexicon().meaning("MUCH_THE_SAME", w.written)) for w in self.words)
        words = (Word(w.written, sense, known=True) if sense else w for w, sense in senses)
        return replace(self, words=tuple(words))

    def says_the_same(self, other: "Gist") -> bool:
        """Tell whether two texts have the same words and the same moods."""
        mine, theirs = ([word.sense for word in gist.words] for gist in (self, other))
        if self.text.isascii() != other.text.isascii():
            same = sorted(mine) == sorted(theirs)
        else:
            # "Screen lock" is not "Lock screen", nor "Sync to phone" "Sync from phone".
            same = mine == theirs and self.relating == other.relating
        return (
            bool(self.words) and same and (self.moods, self.tenses) == (other.moods, other.tenses)
        )

    @property
    def relating(self) -> list[str]:
        """The small words that say how the others go together."""
        return [token.key for token in tokenise(self.text) if lexicon().has("RELATING", token.key)]

    @property
    def tenses(self) -> list[str]:
        """The endings that tell "Connected" from "Connecting" and "Connect"."""
        inflected = (w.written for w in self.words if not lexicon().has("COMMON_LABEL", w.written))
        return sorted(
            end for written in inflected for end in ("ed", "ing") if written.endswith(end)
        )


@lru_cache(maxsize=4096)
def gist_of(text: str) -> Gist:
    """Split a text into words. Chinese is cut at the words that the lexicon has."""
    words, moods = list[Word](), set[str]()
    for kind, pieces in groupby(
        _pieces(tokenise(_unquoted(text).rstrip(" ."))), key=lambda piece: piece[0]
    ):
        found = [word for _, word in pieces]
        if kind == "MOOD":
            moods.update(word.sense for word in found)
        elif kind == "HAN":
            run = "".join(word.written for word in found)
            words.append(Word(run, run))
        elif kind != "FILLER":
            words += found
    # "A wrong password error" says no more than "a wrong password".
    moods -= {"error"} if moods & {"wrong", "failed"} else set()
    return Gist(text, tuple(words), frozenset(moods))


def _is_inside(word: Word, other: Word) -> bool:
    """Find "theme" in "dark theme", and a Chinese word in a run that could not be cut."""
    if has_han(word.written):
        return not other.known and word.written in other.written
    return word.written in other.written.split()


def _unquoted(text: str) -> str:
    return "".join(c if c.isalnum() or c in "'’-.,:/?？&%°" else " " for c in text)


def _pieces(tokens: Sequence[Token]) -> Iterator[tuple[str, Word]]:
    at = 0
    while at < len(tokens):
        token, phrases = tokens[at], lexicon().phrases_at(tokens, at)
        known = [(end, -_CLASSES.index(c), m) for end, c, m in phrases if c in _CLASSES]
        end, rank, meaning = max(known, default=(at + 1, 0, ""))
        written = ("" if token.shape is Shape.HAN else " ").join(t.key for t in tokens[at:end])
        if (end == len(tokens) > 1 and lexicon().has("RELATING", written)) or (
            at and token.text == "A"
        ):
            # "On" ends a sentence as a state, and the A of "Trip A" is no article.
            yield "WORD", Word(written, written)
        elif known and (meaning or _CLASSES[-rank] == "FILLER"):
            yield _CLASSES[-rank], Word(written, meaning, known=True)
        elif token.shape is Shape.HAN:
            yield "WORD" if known else "HAN", Word(written, written)
        elif any(map(str.isalnum, written)):
            yield from (("WORD", _inflected(part)) for part in written.split())
        else:
            yield "FILLER", Word(written, "")
        at = end


def _inflected(written: str) -> Word:
    stem = _stem(written)
    return Word(written, _senses_by_stem().get(stem, stem), stem in _senses_by_stem())


@cache
def _senses_by_stem() -> dict[str, str]:
    senses = sorted(lexicon().meanings("COMMON_LABEL"))
    labels = ((label, s) for s in senses for label in lexicon().phrases("COMMON_LABEL", s))
    return {_stem(label): sense for label, sense in labels if label.isascii() and label.isalpha()}


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))
