"""One sentence, with the words of the lexicon that it holds."""

import re
from collections import defaultdict
from dataclasses import dataclass

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.copied import (
    capitals_tell,
    grammar_costs,
    with_labels_whole,
)
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import Shape, tokenise

_DENYING = ("NOT", "NO", "HEDGES", "LACKS", "HIDDEN")
_SAYING = (*_DENYING, "VISIBLE", "SHOWS", "SEES", "COMPARE")
_HOLDERS = ("AREA", "OVERLAY", "SCREEN", "PART")
_OF_A_HOLDER = ("AREA", "WORDS_OF")
_VERBS = ("BE", "SHOWS", "READS", "PROMPTS", "AT_PAGE", "STATE")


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
        self.tokens = with_labels_whole(tokenise(text), text)
        self.phrases: dict[tuple[str, int], list[tuple[int, str]]] = defaultdict(list)
        for start in range(len(self.tokens)):
            for end, word_class, meaning in lexicon().phrases_at(self.tokens, start):
                self.phrases[word_class, start].append((end, meaning))
        self.is_chinese = any(token.shape is Shape.HAN for token in self.tokens)
        self.inside_word = self._inner_positions()
        self.capitals_tell = capitals_tell(self.tokens)
        verbs = (at for word_class, at in self.phrases if word_class in _VERBS)
        in_chinese = any(self.tokens[at].shape is Shape.HAN for at in verbs)
        self.costs = grammar_costs(self.tokens, in_chinese=in_chinese)
        # For each token, the classes of the words there that nothing marks as part of a label.
        self._grammar: list[set[str]] = [set() for _ in self.tokens]
        for (word_class, at), found in self.phrases.items():
            whole = at not in self.inside_word and any(
                end not in self.inside_word for end, _ in found
            )
            if whole and not self.costs[at]:
                self._grammar[at].add(word_class)

    def words(self, phrase: Phrase) -> str:
        """The phrase as it was written; a lone quotation without its marks."""
        if phrase.start == phrase.end:
            return ""
        first, last = self.tokens[phrase.start], self.tokens[phrase.end - 1]
        return first.text if first is last else self.text[first.start : last.end]

    def is_a(self, word_class: str, phrase: Phrase | None) -> bool:
        """Whether there is a phrase, and its words are also of a class."""
        found = self.phrases.get((word_class, phrase.start), ()) if phrase else ()
        return any(phrase and end == phrase.end for end, _ in found)

    @property
    def is_negative(self) -> bool:
        return any(
            word_class in ("NOT", "NO", "LACKS", "HIDDEN") or meaning == "no"
            for (word_class, _), found in self.phrases.items()
            for _, meaning in found
        )

    def says_something(self, start: int, end: int) -> bool:
        """Whether a stretch holds a verb, a negation or a hedge that no capital makes a name."""
        # "Notice" and "list" are nouns as well.
        verbs = (at for at in range(start, end) if not self.has_grammar(at, at + 1, "GENERIC"))
        return any(self.has_grammar(at, at + 1, *_SAYING) for at in verbs)

    def denies(self, phrase: Phrase) -> bool:
        return self.has_grammar(phrase.start, phrase.end, *_DENYING)

    def has_grammar(self, start: int, end: int, *classes: str) -> bool:
        """Tell whether a word of some classes begins in a stretch, and is no part of a label."""
        return any(not found.isdisjoint(classes) for found in self._grammar[start:end])

    def ends_of(self, word_class: str, start: int) -> list[int]:
        """List where the words of a class that begin at a token end."""
        found = self.phrases.get((word_class, start), ())
        ends = [end for end, _ in found if end not in self.inside_word]
        return ends if ends and self.is_grammar(word_class, start) else []

    def is_grammar(self, word_class: str, at: int) -> bool:
        """Tell whether a word of a class begins at a token, and is no part of a label."""
        return word_class in self._grammar[at]

    def _inner_positions(self) -> set[int]:
        inner: set[int] = set()
        holders = (found for (name, _), found in self.phrases.items() if name in _HOLDERS)
        after_a_holder = {end for found in holders for end, _ in found}
        for start in range(len(self.tokens)):
            # 列表中文件 has no word 中文.
            places = start in after_a_holder and ("AMONG", start) in self.phrases
            places = places and not any((kind, start) in self.phrases for kind in _OF_A_HOLDER)
            for end, _ in self.phrases.get(("UNBROKEN", start), ()):
                if start not in inner and not places:
                    inner.update(range(start + 1, end))
        return inner


def is_plural(word: str) -> bool:
    """Guess from its spelling whether a word is an English plural."""
    return bool(re.fullmatch("[a-z]+[^isu]s", word))
