"""One sentence, and what each stretch of its tokens can be to the grammar."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from device_agent_sidecar.claims.chart import Phrase, Readings
from device_agent_sidecar.claims.copied import (
    CAPITAL_COST,
    begins_a_name,
    capitals_tell,
    grammar_costs,
    with_labels_whole,
)
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Claim
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.tokens import Shape, Token, has_han, is_quotation_mark, tokenise
from device_agent_sidecar.claims.vocabulary import Role

# The terminals that are no plain word class.
WORKED_OUT = frozenset(
    {"QUOTE", "BARE", "NAME", "SORT", "TOPIC", "LOWER", "MESSAGE", "CHARACTER", "PLURAL"}
    | {"NUMBER", "REGION", "REFERENCE", "BAR", "HAN", "ANY"}
)
_BARE_WORDS = ("ANY", "BARE", "SORT", "TOPIC", "MESSAGE")
_TERMINALS_BY_SHAPE = {
    Shape.QUOTATION: ("ANY", "QUOTE"),
    Shape.WORD: (*_BARE_WORDS, "NAME", "LOWER", "PLURAL"),
    Shape.HAN: (*_BARE_WORDS, "HAN", "CHARACTER"),
    Shape.MARK: ("ANY",),
}
_NUMBER = re.compile(r"[-−+$€£¥￥.]*\d")
_SPELT = ("NAME", "SORT", "TOPIC", "CHARACTER")
# The grammar only looks ahead at these, so they cut no word.
_ONLY_LOOKED_AT = ("HAN", "ANY")
_LONGEST_BARE = 16
_LONGEST_NUMBER = 7
# In words, of which a Chinese character is half.
_LONGEST = {"SORT": 3, "TOPIC": 6}
_DENYING = ("NOT", "NO", "HEDGES", "LACKS", "HIDDEN")
_SAYING = (*_DENYING, "VISIBLE", "SHOWS", "SEES", "COMPARE")
_VERBS = ("BE", "SHOWS", "READS", "PROMPTS", "AT_PAGE", "STATE")
_BARE_COST = 0.6
# In "P or N" and 蓝牙的开关 a word parts two things, unless nothing else can be read.
_PARTING_COST = 2.5
# Below any word of the lexicon, so that the user's own names win.
_REFERENCE_COST = -1.0
_SHORTEST_HAN_REFERENCE = 4
_MARKS_IN_BARE = "()（）?!.:"
_BRACKETS = ("(", ")", "（", "）")
_MARKS_ENDING_BARE = ")）?"


# Where it ends, what it costs and what it means.
_Stretch = tuple[int, float, str]


class NotUnderstoodError(Exception):
    """The sentence fits the grammar but has no safe meaning. The message says why."""

    def __init__(self, why: str, remedy: str = "", implies: Claim | None = None) -> None:
        super().__init__(why)
        self.implies = implies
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
        self._phrases: dict[tuple[str, int], list[tuple[int, str]]] = defaultdict(list)
        for start in range(len(self.tokens)):
            for end, word_class, meaning in lexicon().phrases_at(self.tokens, start):
                self._phrases[word_class, start].append((end, meaning))
        self.is_chinese = any(token.shape is Shape.HAN for token in self.tokens)
        self._inside_word = self._inner_positions()
        self.capitals_tell = capitals_tell(self.tokens)
        verbs = (at for word_class, at in self._phrases if word_class in _VERBS)
        in_chinese = any(self.tokens[at].shape is Shape.HAN for at in verbs)
        self._costs = grammar_costs(self.tokens, in_chinese=in_chinese)
        # For each token, the classes of the words there that nothing marks as part of a label.
        self._grammar: list[set[str]] = [set() for _ in self.tokens]
        for (word_class, at), found in self._phrases.items():
            whole = at not in self._inside_word and any(
                end not in self._inside_word for end, _ in found
            )
            if whole and not self._costs[at]:
                self._grammar[at].add(word_class)

    def words(self, phrase: Phrase) -> str:
        """The phrase as it was written; a lone quotation without its marks."""
        if phrase.start == phrase.end:
            return ""
        first, last = self.tokens[phrase.start], self.tokens[phrase.end - 1]
        return first.text if first is last else self.text[first.start : last.end]

    def is_a(self, word_class: str, phrase: Phrase | None) -> bool:
        """Whether there is a phrase, and its words are also of a class."""
        found = self._phrases.get((word_class, phrase.start), ()) if phrase else ()
        return any(phrase and end == phrase.end for end, _ in found)

    @property
    def is_negative(self) -> bool:
        return any(
            word_class in ("NOT", "NO", "LACKS", "HIDDEN") or meaning == "no"
            for (word_class, _), found in self._phrases.items()
            for _, meaning in found
        )

    def possible_terminals(self) -> list[set[str]]:
        """List, for each token, the terminals that may begin there."""
        possible = [set(_TERMINALS_BY_SHAPE[token.shape]) for token in self.tokens]
        for word_class, start in self._phrases:
            possible[start].add(word_class)
        for terminals, token in zip(possible, self.tokens, strict=True):
            terminals.update(["NUMBER", "COUNT"] if _NUMBER.match(token.text) else ())
            terminals.update(["BAR"] if "AREA" in terminals else ())
            terminals.update(["REGION"] if self.names.regions else ())
            terminals.update(["REFERENCE"] if self.names.references else ())
        return possible

    def terminals(self, symbol: str, start: int) -> Readings:
        if start >= len(self.tokens):
            return {}
        name = "BARE" if symbol in _SPELT else symbol
        return {
            end: (cost, (Phrase(name, start, end, meaning),))
            for end, cost, meaning in self._stretches(symbol, start)
            if end not in self._inside_word or symbol in _ONLY_LOOKED_AT
        }

    def _stretches(self, symbol: str, start: int) -> Iterator[_Stretch]:
        token = self.tokens[start]
        if symbol not in WORKED_OUT:
            if symbol == "COUNT" and token.text.isascii() and token.text.isdigit():
                yield start + 1, 0.0, token.text
            for end, meaning in self._phrases.get((symbol, start), ()):
                yield end, self._word_cost(symbol, start, end), meaning
        elif symbol in ("BARE", "SORT", "TOPIC") or (symbol == "NAME" and begins_a_name(token)):
            yield from self._bare(symbol, start)
        elif symbol == "LOWER":
            sorts = self._bare("SORT", start)
            yield from (one for one in sorts if self.words(Phrase("", start, one[0])).islower())
        elif symbol == "NUMBER" and _NUMBER.match(token.text):
            stretches = self._written(start, _LONGEST_NUMBER)
            yield from ((end, 0.1, "") for end, words in stretches if quantity_of(words))
        elif symbol == "REGION":
            yield from ((end, 0.0, name) for end, name in self._named(start, self.names.regions))
        elif symbol == "REFERENCE":
            yield from self._references(start)
        elif symbol == "MESSAGE":
            yield from self._message(start)
        elif symbol == "BAR":
            areas = self._phrases.get(("AREA", start), ())
            yield from ((end, 0.0, area) for end, area in areas if area.endswith("bar"))
        elif _is_one(symbol, token):
            yield start + 1, 0.0, ""

    def _bare(self, symbol: str, start: int) -> Iterator[_Stretch]:
        for end in self._bare_ends(start):
            tokens = self.tokens[start:end]
            length = sum(0.5 if token.shape is Shape.HAN else 1 for token in tokens)
            # One Chinese character is nearly always a piece of a word: 首|页, 深|蓝色, 呼|和浩特.
            if length < 1:
                continue
            if symbol in _LONGEST and (
                length > _LONGEST[symbol] or self.says_something(start, end)
            ):
                continue
            parted = sum(self._is_grammar("PARTS", at) for at in range(start, end))
            yield end, _BARE_COST + len(tokens) + _PARTING_COST * parted, ""

    def _message(self, start: int) -> Iterator[_Stretch]:
        """A message may hold any word of the grammar: 提示车牌号或验证码为空."""
        end = start
        for token in self.tokens[start:]:
            listing = token.text == "、" and self.tokens[end - 1].shape is Shape.HAN
            inner_mark = end > start and (listing or token.text in _BRACKETS)
            if token.shape not in (Shape.HAN, Shape.WORD) and not inner_mark:
                break
            if self._is_grammar("ENDS_MESSAGE", end):
                break
            end += 1
        if end > start + 1:
            # The words that lead in to it are then no part of it.
            yield end, 0.01 * (end - start), ""

    def _references(self, start: int) -> Iterator[_Stretch]:
        """A plain word may be a label, so it names a picture only with "icon" after it."""
        for end, name in self._named(start, self.names.references):
            quoted = self.tokens[start].shape is Shape.QUOTATION
            long_han = has_han(name) and len(name) >= _SHORTEST_HAN_REFERENCE
            if not quoted and (long_han or re.search("[ _-]", name)):
                yield end, _REFERENCE_COST, name
            for stop, noun in self._phrases.get(("NOUN", end), ()):
                if noun in (Role.ICON, Role.LAMP):
                    yield stop, _REFERENCE_COST, name

    def _named(self, start: int, names: tuple[str, ...]) -> Iterator[tuple[int, str]]:
        for end, words in self._written(start, _LONGEST_BARE if names else 0):
            if name := named(words, names):
                yield end, name

    def _word_cost(self, symbol: str, start: int, end: int) -> float:
        """Charge for a word of the lexicon that looks like part of a label."""
        cost = sum(self._costs[start:end])
        if symbol == "NOUN":
            # The nouns in "VIEW ITEMS" and in Rate this app已选中 were copied from the screen.
            copied = self.is_chinese and self.tokens[start].text.isascii()
            if cost or (copied and self.is_a("ALSO_A_NAME", Phrase("", start, end))):
                cost = max(cost, CAPITAL_COST)
        return cost + self._opening_cost(symbol, start, end)

    def _opening_cost(self, symbol: str, start: int, end: int) -> float:
        """The first word in "App Haptics is on", "Item 3 is selected" or "All Day is on"."""
        capital = start == 0 and self.tokens[0].text[0].isupper()
        if not capital or not any(map(begins_a_name, self.tokens[end : end + 1])):
            return 0.0
        name = self.tokens[end].text
        if self.is_a("SORTS_A_NAME", Phrase("", start, end)):
            return CAPITAL_COST * (name.isdigit() or lexicon().knows(name))
        if symbol == "ALL" and self.tokens[0].key == "all":
            return 2 * CAPITAL_COST * any(token.key == "is" for token in self.tokens)
        return CAPITAL_COST * (symbol in ("NOUN", "GENERIC"))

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
        found = self._phrases.get((word_class, start), ())
        ends = [end for end, _ in found if end not in self._inside_word]
        return ends if ends and self._is_grammar(word_class, start) else []

    def _written(self, start: int, longest: int) -> Iterator[tuple[int, str]]:
        for end in range(start + 1, min(len(self.tokens), start + longest) + 1):
            yield end, self.words(Phrase("", start, end))

    def _bare_ends(self, start: int) -> Iterator[int]:
        barred = (self._is_grammar(kind, start) for kind in ("NOT_AT_EDGE", "NOT_FIRST"))
        first = self.tokens[start]
        # "About" begins a sentence as a label, and never as a preposition.
        label = first.text.istitle() and lexicon().has("COMMON_LABEL", first.text)
        if first.shape is Shape.MARK or (any(barred) and not label):
            return
        limit = min(len(self.tokens), start + _LONGEST_BARE)
        for at in range(start, limit):
            token = self.tokens[at]
            if at >= limit:
                return
            if at > start and self._is_grammar("NOT_INSIDE", at):
                limit = min(limit, self._phrases["NOT_INSIDE", at][0][0])
            if token.shape is Shape.QUOTATION or is_quotation_mark(token):
                return
            if token.shape is Shape.MARK and token.text not in _MARKS_IN_BARE:
                return
            if self._is_grammar("STOP", at):
                return
            ends_well = token.shape is not Shape.MARK or token.text in _MARKS_ENDING_BARE
            if ends_well and not any(self._is_grammar(k, at) for k in ("NOT_AT_EDGE", "NOT_LAST")):
                yield at + 1

    def _is_grammar(self, word_class: str, at: int) -> bool:
        return word_class in self._grammar[at]

    def _inner_positions(self) -> set[int]:
        inner: set[int] = set()
        for start in range(len(self.tokens)):
            for end, _ in self._phrases.get(("UNBROKEN", start), ()):
                if start not in inner:
                    inner.update(range(start + 1, end))
        return inner


def is_plural(word: str) -> bool:
    """Guess from its spelling whether a word is an English plural."""
    return bool(re.fullmatch("[a-z]+[^isu]s", word))


def _is_one(symbol: str, token: Token) -> bool:
    """Whether a token is the terminal, among those that are one token long."""
    match symbol:
        case "QUOTE":
            return token.shape is Shape.QUOTATION
        case "HAN" | "CHARACTER":
            return token.shape is Shape.HAN
        case "ANY":
            return True
    return symbol == "PLURAL" and token.shape is Shape.WORD and is_plural(token.text)
