"""The words of the claim language, read from words/."""

import itertools
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from device_agent_protos.common.negation import NEGATIONS
from device_agent_sidecar.claims.tokens import Shape, Token, tokenise

_PLAIN_WORDS = re.compile("[a-z]+( [a-z]+)*")
# These are asked only for the phrases of a meaning, so a phrase may have several.
_ONLY_LISTED = ("SPELT_AS", "PAGE_ABOUT", "FORMED_AMONG")
_PLAIN_HAN = re.compile("[\u4e00-\u9fff]+")


class Lexicon:
    """Phrases by word class. A class is a list of phrases, or a table of them by meaning."""

    def __init__(self, tables: Iterable[Mapping[str, str | Mapping[str, str]]]) -> None:
        self._meanings: dict[str, dict[str, str]] = {}
        self._beginnings: set[str] = set()
        self._phrases: dict[tuple[str, str], list[str]] = {}
        for table in tables:
            for name, entry in table.items():
                for meaning, phrases in ({"": entry} if isinstance(entry, str) else entry).items():
                    for phrase in _expand(phrases):
                        self._add(phrase.strip(), name, meaning)
        self.classes = frozenset(name for name, _ in self._phrases)

    def meanings(self, word_class: str) -> set[str]:
        """List every meaning that a class has a word for."""
        return {meaning for name, meaning in self._phrases if name == word_class}

    def meaning(self, word_class: str, phrase: str) -> str | None:
        """None when the phrase is not of the class; "" in a class without meanings."""
        return self._meanings.get(_key(phrase), {}).get(word_class)

    def has(self, word_class: str, phrase: str) -> bool:
        return self.meaning(word_class, phrase) is not None

    def classes_of(self, token: Token) -> Set[str]:
        """List the classes that have one token as a whole phrase."""
        return self._meanings.get(token.key, {}).keys()

    def knows(self, phrase: str) -> bool:
        """Tell whether a phrase is of any class."""
        return _key(phrase) in self._meanings

    def phrases_at(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[int, str, str]]:
        """The end, class and meaning of every phrase that begins at a token."""
        key = ""
        for end in range(start + 1, len(tokens) + 1):
            key = f"{key} {tokens[end - 1].key}".lstrip()
            if tokens[end - 1].shape is Shape.QUOTATION or key not in self._beginnings:
                return
            for word_class, meaning in self._meanings.get(key, {}).items():
                yield end, word_class, meaning

    def ending(self, word_class: str, text: str) -> str | None:
        """The meaning of the longest phrase of the class that ends the text."""
        words = _key(text).split()
        entries = (self._meanings.get(" ".join(words[at:]), {}) for at in range(len(words)))
        return next((entry[word_class] for entry in entries if word_class in entry), None)

    def phrases(self, word_class: str, meaning: str) -> list[str]:
        return self._phrases.get((word_class, meaning), [])

    def trimmed(self, text: str, *, before: str, after: str) -> str:
        """The text without a phrase of one class at its start, and of another at its end."""
        tokens = tokenise(text)
        first, stop = 0, len(tokens)
        for start in range(len(tokens)):
            for end, word_class, _ in self.phrases_at(tokens, start):
                if word_class == before and start == 0:
                    first = end
                elif word_class == after and end == len(tokens):
                    stop = min(stop, start)
        return text[tokens[first].start : tokens[stop - 1].end] if first < stop else text

    def covers(self, text: str, *classes: str) -> bool:
        """Tell whether a text is made of nothing but phrases of some classes."""
        tokens, reached = tokenise(text), {0}
        for start in range(len(tokens)):
            found = self.phrases_at(tokens, start) if start in reached else ()
            reached.update(end for end, word_class, _ in found if word_class in classes)
        return len(tokens) in reached

    def occurs(self, word_class: str, text: str) -> bool:
        tokens = tokenise(text)
        found = (self.phrases_at(tokens, at) for at in range(len(tokens)))
        return any(name == word_class for _, name, _ in itertools.chain(*found))

    def _add(self, phrase: str, word_class: str, meaning: str) -> None:
        self._phrases.setdefault((word_class, meaning), []).append(phrase)
        key = _key(phrase)
        first = self._meanings.setdefault(key, {}).setdefault(word_class, meaning)
        if first != meaning and word_class not in _ONLY_LISTED:
            raise ValueError(f"{key!r} has two meanings in {word_class}")
        words = key.split()
        self._beginnings.update(" ".join(words[: count + 1]) for count in range(len(words)))


@cache
def lexicon() -> Lexicon:
    """Load the words once."""
    return Lexicon(
        [{"DENIES": "|".join(sorted(NEGATIONS))}, *_tables(files(__package__) / "words")]
    )


def _tables(folder: Traversable) -> Iterator[dict[str, str | dict[str, str]]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _tables(entry)
        elif entry.name.endswith(".toml"):
            yield tomllib.loads(entry.read_text(encoding="utf-8"))


def _key(phrase: str) -> str:
    if phrase.strip() == "'s":
        # It is a word only when it touches another.
        return "'s"
    # Most phrases need no tokeniser, and the first claim waits for them all.
    if _PLAIN_WORDS.fullmatch(phrase):
        return phrase
    if _PLAIN_HAN.fullmatch(phrase):
        return " ".join(phrase)
    return " ".join(token.key for token in tokenise(phrase))


def _expand(phrases: str) -> Iterator[str]:
    """`a | b{,s}` stands for a, b and bs. A new line also ends a phrase."""
    for phrase in filter(str.strip, re.split(r"[|\n]", phrases)):
        choices = [part.split(",") for part in re.split("[{}]", phrase)]
        if "{" not in phrase:
            choices = [[phrase]]
        yield from filter(str.strip, map("".join, itertools.product(*choices)))
