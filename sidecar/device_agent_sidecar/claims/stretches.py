"""Says what each stretch of a sentence's tokens can be to the grammar, and at what cost."""

import re
from collections.abc import Iterator

from device_agent_sidecar.claims.chart import Phrase, Readings
from device_agent_sidecar.claims.copied import begins_a_name
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.message_ends import end_of_message
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.terminals import Sentence, is_plural, named
from device_agent_sidecar.claims.tokens import Shape, Token, has_han, is_quotation_mark
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.claims.word_costs import word_cost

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
_BARE_COST = 0.6
# In "P or N" and 蓝牙的开关 a word parts two things, unless nothing else can be read.
_PARTING_COST = 2.5
# Below any word of the lexicon, so that the user's own names win.
_REFERENCE_COST = -1.0
_MESSAGE_COST = 0.01
_SHORTEST_HAN_REFERENCE = 4
_MARKS_IN_BARE = "()（）?!.:"
_MARKS_ENDING_BARE = ")）?!"
# A Chinese label seldom ends in a word such as 左侧, which places the next thing.
_PLACING_COST = 0.8


# Where it ends, what it costs and what it means.
_Stretch = tuple[int, float, str]


class Stretches:
    """The terminals of the grammar in one sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._tokens = sentence.tokens

    def possible(self) -> list[set[str]]:
        """List, for each token, the terminals that may begin there."""
        possible = [set(_TERMINALS_BY_SHAPE[token.shape]) for token in self._tokens]
        for word_class, start in self._sentence.phrases:
            possible[start].add(word_class)
        for terminals, token in zip(possible, self._tokens, strict=True):
            terminals.update(["NUMBER", "COUNT"] if _NUMBER.match(token.text) else ())
            terminals.update(["BAR"] if "AREA" in terminals else ())
            terminals.update(["REGION"] if self._sentence.names.regions else ())
            terminals.update(["REFERENCE"] if self._sentence.names.references else ())
        return possible

    def readings(self, symbol: str, start: int) -> Readings:
        if start >= len(self._tokens):
            return {}
        name = "BARE" if symbol in _SPELT else symbol
        return {
            end: (cost, (Phrase(name, start, end, meaning),))
            for end, cost, meaning in self._stretches(symbol, start)
            if end not in self._sentence.inside_word or symbol in _ONLY_LOOKED_AT
        }

    def _stretches(self, symbol: str, start: int) -> Iterator[_Stretch]:
        token = self._tokens[start]
        if symbol not in WORKED_OUT:
            if symbol == "COUNT" and token.text.isascii() and token.text.isdigit():
                yield start + 1, 0.0, token.text
            for end, meaning in self._sentence.phrases.get((symbol, start), ()):
                yield end, word_cost(self._sentence, symbol, start, end), meaning
        elif symbol in ("BARE", "SORT", "TOPIC") or (symbol == "NAME" and begins_a_name(token)):
            yield from self._bare(symbol, start)
        elif symbol == "LOWER":
            sorts = self._bare("SORT", start)
            yield from (
                one for one in sorts if self._sentence.words(Phrase("", start, one[0])).islower()
            )
        elif symbol == "NUMBER" and _NUMBER.match(token.text):
            stretches = self._written(start, _LONGEST_NUMBER)
            yield from ((end, 0.1, "") for end, words in stretches if quantity_of(words))
        elif symbol == "REGION":
            yield from (
                (end, 0.0, name) for end, name in self._named(start, self._sentence.names.regions)
            )
        elif symbol == "REFERENCE":
            yield from self._references(start)
        elif symbol == "MESSAGE":
            if (end := end_of_message(self._sentence, start)) > start + 1:
                # The words that lead in to it are then no part of it.
                yield end, _MESSAGE_COST * (end - start), ""
        elif symbol == "BAR":
            areas = self._sentence.phrases.get(("AREA", start), ())
            yield from ((end, 0.0, area) for end, area in areas if area.endswith("bar"))
        elif _is_one(symbol, token):
            yield start + 1, 0.0, ""

    def _bare(self, symbol: str, start: int) -> Iterator[_Stretch]:
        for end in self._bare_ends(start):
            tokens = self._tokens[start:end]
            length = sum(0.5 if token.shape is Shape.HAN else 1 for token in tokens)
            # One Chinese character is nearly always a piece of a word: 首|页, 深|蓝色, 呼|和浩特.
            if length < 1:
                continue
            if symbol in _LONGEST and (
                length > _LONGEST[symbol] or self._sentence.says_something(start, end)
            ):
                continue
            inner = range(max(start + 1, end - 2), end)
            parted = sum(self._sentence.is_grammar("PARTS", at) for at in range(start, end))
            placing = any(end in self._sentence.ends_of("RELATION_AFTER", at) for at in inner)
            cost = _BARE_COST + len(tokens) + _PARTING_COST * parted + _PLACING_COST * placing
            yield end, cost, ""

    def _bare_ends(self, start: int) -> Iterator[int]:
        barred = (self._sentence.is_grammar(kind, start) for kind in ("NOT_AT_EDGE", "NOT_FIRST"))
        first = self._tokens[start]
        # "About" begins a sentence as a label, and never as a preposition.
        label = first.text.istitle() and lexicon().has("COMMON_LABEL", first.text)
        if first.shape is Shape.MARK or (any(barred) and not label):
            return
        limit = min(len(self._tokens), start + _LONGEST_BARE)
        for at in range(start, limit):
            token = self._tokens[at]
            if at >= limit:
                return
            if at > start and self._sentence.is_grammar("NOT_INSIDE", at):
                limit = min(limit, self._sentence.phrases["NOT_INSIDE", at][0][0])
            if token.shape is Shape.QUOTATION or is_quotation_mark(token):
                return
            if token.shape is Shape.MARK and token.text not in _MARKS_IN_BARE:
                return
            if self._sentence.is_grammar("STOP", at):
                return
            ends_well = token.shape is not Shape.MARK or token.text in _MARKS_ENDING_BARE
            ends_well = ends_well or self._ends_an_abbreviation(at)
            if ends_well and not any(
                self._sentence.is_grammar(k, at) for k in ("NOT_AT_EDGE", "NOT_LAST")
            ):
                yield at + 1

    def _ends_an_abbreviation(self, at: int) -> bool:
        """The full stop in "the Account No. field" ends no sentence."""
        stop, after = self._tokens[at], self._tokens[at + 1 : at + 2]
        if stop.text != "." or not after or not begins_a_name(self._tokens[at - 1]):
            return False
        return after[0].text.islower() or (
            after[0].shape is Shape.HAN and after[0].start == stop.end
        )

    def _references(self, start: int) -> Iterator[_Stretch]:
        """A plain word may be a label, so it names a picture only with "icon" after it."""
        for end, name in self._named(start, self._sentence.names.references):
            quoted = self._tokens[start].shape is Shape.QUOTATION
            long_han = has_han(name) and len(name) >= _SHORTEST_HAN_REFERENCE
            if not quoted and (long_han or re.search("[ _-]", name)):
                yield end, _REFERENCE_COST, name
            for stop, noun in self._sentence.phrases.get(("NOUN", end), ()):
                if noun in (Role.ICON, Role.LAMP):
                    yield stop, _REFERENCE_COST, name

    def _named(self, start: int, names: tuple[str, ...]) -> Iterator[tuple[int, str]]:
        for end, words in self._written(start, _LONGEST_BARE if names else 0):
            if name := named(words, names):
                yield end, name

    def _written(self, start: int, longest: int) -> Iterator[tuple[int, str]]:
        for end in range(start + 1, min(len(self._tokens), start + longest) + 1):
            yield end, self._sentence.words(Phrase("", start, end))


def _is_one(symbol: str, token: Token) -> bool:
    """Whether a token is the terminal, among those that are one token long."""
    match symbol:
        case "QUOTE":
            return token.shape is Shape.QUOTATION
        case "HAN" | "CHARACTER":
            return token.shape is Shape.HAN
        case "ANY":
            return True
    classes = lexicon().classes_of(token)
    a_verb = "SHOWS" in classes and classes.isdisjoint(("NOUN", "ENTRY"))
    return symbol == "PLURAL" and token.shape is Shape.WORD and is_plural(token.text) and not a_verb
