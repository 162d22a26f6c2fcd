"""One sentence, and what each stretch of its tokens can be to the grammar."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from device_agent_sidecar.claims.chart import Phrase, Readings
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.tokens import Shape, Token, is_quotation_mark, tokenise

_LONGEST_BARE = 16
_LONGEST_NUMBER = 7
_LONGEST_SORT = 3
_DENYING = ("NOT", "NO", "HEDGES", "LACKS", "HIDDEN")
_SAYING = (*_DENYING, "VISIBLE", "SHOWS", "SEES", "COMPARE")
_BARE_COST = 0.6
# More than a bare word: in "More Options is visible", "Options" belongs to the label.
_CAPITAL_COST = 1.3
_SHOUTED_COST = 0.9
_MARKS_IN_BARE = "()（）?!.:"
_MARKS_ENDING_BARE = ")）?"


class NotUnderstoodError(Exception):
    """The sentence fits the grammar but has no safe meaning. The message says why."""

    def __init__(self, why: str, remedy: str = "") -> None:
        super().__init__(why)
        self.remedy = remedy


@dataclass(frozen=True)
class Names:
    """What the user has named: reference pictures, and regions of the screen."""

    references: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()


def named(words: str, names: tuple[str, ...]) -> str | None:
    """The name that the words spell, give or take case and separators."""

    def squeezed(text: str) -> str:
        return re.sub(r"[\s_-]+", "", text).casefold()

    if words in names:
        return words
    return next((name for name in names if squeezed(name) == squeezed(words)), None)


class Sentence:
    def __init__(self, text: str, names: Names) -> None:
        self.text = text
        self.names = names
        self.tokens = tokenise(text)
        self._phrases: dict[tuple[str, int], list[tuple[int, str]]] = defaultdict(list)
        for start in range(len(self.tokens)):
            for end, word_class, meaning in lexicon().phrases_at(self.tokens, start):
                self._phrases[word_class, start].append((end, meaning))
        self._inside_word = self._inner_positions()
        # In a sentence typed all in capitals or in Title Case, a capital marks no label.
        words = [token.text for token in self.tokens if token.shape is Shape.WORD]
        verbs = (word for word in words if lexicon().has("STOP", word))
        self.capitals_tell = any(map(str.islower, words)) or not any(verbs)

    def words(self, phrase: Phrase) -> str:
        """The phrase as it was written; a lone quotation without its marks."""
        first, last = self.tokens[phrase.start], self.tokens[phrase.end - 1]
        return first.text if first is last else self.text[first.start : last.end]

    @property
    def is_negative(self) -> bool:
        return any(
            word_class in ("NOT", "NO", "LACKS", "HIDDEN") or meaning == "no"
            for (word_class, _), found in self._phrases.items()
            for _, meaning in found
        )

    def terminals(self, symbol: str, start: int) -> Readings:
        if start >= len(self.tokens):
            return {}
        name = "BARE" if symbol in ("NAME", "SORT") else symbol
        return {
            end: (cost, (Phrase(name, start, end, meaning),))
            for end, cost, meaning in self._stretches(symbol, start)
            if end not in self._inside_word
        }

    def _stretches(self, symbol: str, start: int) -> Iterator[tuple[int, float, str]]:
        token = self.tokens[start]
        if symbol == "QUOTE":
            if token.shape is Shape.QUOTATION:
                yield start + 1, 0.0, ""
        elif symbol == "BARE" or (symbol == "NAME" and _begins_a_name(token)):
            yield from ((end, _BARE_COST + end - start, "") for end in self._bare_ends(start))
        elif symbol == "SORT":
            ends = (end for end in self._bare_ends(start) if self._names_a_sort(start, end))
            yield from ((end, _BARE_COST + end - start, "") for end in ends)
        elif symbol == "NUMBER":
            if re.match(r"[-−+$€£¥￥.]*\d", token.text):
                stretches = self._written(start, _LONGEST_NUMBER)
                yield from ((end, 0.1, "") for end, words in stretches if quantity_of(words))
        elif symbol == "REGION":
            for end, words in self._written(start, _LONGEST_BARE if self.names.regions else 0):
                if name := named(words, self.names.regions):
                    yield end, 0.0, name
        else:
            for end, meaning in self._phrases.get((symbol, start), ()):
                cost = sum(map(self._capital_cost, range(start, end)))
                yield end, cost + _CAPITAL_COST * self._opens_a_label(symbol, start, end), meaning

    def _opens_a_label(self, symbol: str, start: int, end: int) -> bool:
        """The noun in "App Haptics is on" or "Item 3 is selected"."""
        capital = start == 0 and self.tokens[0].text[0].isupper()
        named_next = any(map(_begins_a_name, self.tokens[end : end + 1]))
        return symbol in ("NOUN", "GENERIC") and capital and named_next

    def says_something(self, start: int, end: int) -> bool:
        """Whether a stretch holds a verb, a negation or a hedge that no capital makes a name."""
        return any(self._is_grammar(kind, at) for at in range(start, end) for kind in _SAYING)

    def denies(self, phrase: Phrase) -> bool:
        stretch = range(phrase.start, phrase.end)
        return any(self._is_grammar(kind, at) for at in stretch for kind in _DENYING)

    def _names_a_sort(self, start: int, end: int) -> bool:
        length = sum(0.5 if t.shape is Shape.HAN else 1 for t in self.tokens[start:end])
        return length <= _LONGEST_SORT and not self.says_something(start, end)

    def _written(self, start: int, longest: int) -> Iterator[tuple[int, str]]:
        for end in range(start + 1, min(len(self.tokens), start + longest) + 1):
            yield end, self.words(Phrase("", start, end))

    def _capital_cost(self, at: int) -> float:
        text = self.tokens[at].text
        if at == 0 or not text[0].isupper() or text == "I" or not self.capitals_tell:
            return 0.0
        return _SHOUTED_COST if text.isupper() and len(text) > 1 else _CAPITAL_COST

    def _bare_ends(self, start: int) -> Iterator[int]:
        if self.tokens[start].shape is Shape.MARK or self._is_grammar("NOT_AT_EDGE", start):
            return
        for at in range(start, min(len(self.tokens), start + _LONGEST_BARE)):
            token = self.tokens[at]
            if token.shape is Shape.QUOTATION or is_quotation_mark(token):
                return
            if token.shape is Shape.MARK and token.text not in _MARKS_IN_BARE:
                return
            if self._is_grammar("STOP", at):
                return
            ends_well = token.shape is not Shape.MARK or token.text in _MARKS_ENDING_BARE
            if ends_well and not self._is_grammar("NOT_AT_EDGE", at):
                yield at + 1

    def _is_grammar(self, word_class: str, at: int) -> bool:
        """A word of the class that no capital marks as part of a label."""
        if at in self._inside_word or self._capital_cost(at):
            return False
        return any(
            end not in self._inside_word for end, _ in self._phrases.get((word_class, at), ())
        )

    def _inner_positions(self) -> set[int]:
        inner: set[int] = set()
        for start in range(len(self.tokens)):
            for end, _ in self._phrases.get(("UNBROKEN", start), ()):
                if start not in inner:
                    inner.update(range(start + 1, end))
        return inner


def _begins_a_name(token: Token) -> bool:
    return token.shape is Shape.WORD and not token.text.islower()
