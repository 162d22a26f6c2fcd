"""A small chart parser: the cheapest reading of all the tokens under grammar.txt."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Phrase(NamedTuple):
    """A stretch of tokens that the grammar named, with the named stretches inside it."""

    name: str
    start: int
    end: int
    meaning: str = ""
    parts: tuple["Phrase", ...] = ()

    def every(self, *names: str) -> list["Phrase"]:
        return [part for part in self.parts if part.name in names]

    def first(self, *names: str) -> "Phrase | None":
        return next((part for part in self.parts if part.name in names), None)

    def meaning_of(self, name: str) -> str:
        return next((part.meaning for part in self.parts if part.name == name), "")


Readings = dict[int, tuple[float, tuple[Phrase, ...]]]
"""For each possible end, the cost and the phrases of the cheapest way to get there."""

Terminals = Callable[[str, int], Readings]


@dataclass(frozen=True, eq=False)
class _Pattern:
    # "symbol", "sequence", "choice", "capture", "cost", or one of ? * & !
    operator: str
    text: str = ""
    operands: tuple["_Pattern", ...] = ()


class Chart:
    def __init__(self, terminals: Terminals) -> None:
        self._terminals = terminals
        self._rules = _rules()
        self._known: dict[tuple[str, int], Readings] = {}

    def readings(self, symbol: str, start: int) -> Readings:
        if (found := self._known.get((symbol, start))) is None:
            rule = self._rules.get(symbol)
            found = self._match(rule, start) if rule else self._terminals(symbol, start)
            self._known[symbol, start] = found
        return found

    def _match(self, pattern: _Pattern, start: int) -> Readings:
        nothing: Readings = {start: (0.0, ())}
        match pattern.operator:
            case "symbol":
                return self.readings(pattern.text, start)
            case "sequence":
                reached = nothing
                for operand in pattern.operands:
                    if not (reached := self._continue(reached, operand)):
                        break
                return reached
            case "choice":
                return _cheapest(*(self._match(operand, start) for operand in pattern.operands))
            case "cost":
                return {start: (float(pattern.text), ())}
        inner = self._match(pattern.operands[0], start)
        match pattern.operator:
            case "capture":
                return {
                    end: (cost, (Phrase(pattern.text, start, end, parts=parts),))
                    for end, (cost, parts) in inner.items()
                }
            case "?":
                return _cheapest(nothing, inner)
            case "*":
                reached = nothing
                while inner:
                    reached = _cheapest(reached, inner)
                    inner = self._continue(inner, pattern.operands[0])
                return reached
        return nothing if bool(inner) == (pattern.operator == "&") else {}

    def _continue(self, reached: Readings, pattern: _Pattern) -> Readings:
        best: Readings = {}
        for middle, (cost, parts) in reached.items():
            for end, (extra, more) in self._match(pattern, middle).items():
                if end not in best or cost + extra < best[end][0]:
                    best[end] = (cost + extra, parts + more)
        return best


def terminal_names() -> set[str]:
    """List the symbols that the grammar uses and has no rule for."""
    return {symbol for rule in _rules().values() for symbol in _symbols(rule)} - set(_rules())


def _symbols(pattern: _Pattern) -> Iterator[str]:
    if pattern.operator == "symbol":
        yield pattern.text
    for operand in pattern.operands:
        yield from _symbols(operand)


def _cheapest(*options: Readings) -> Readings:
    """Among equals the earlier option wins."""
    best: Readings = {}
    for option in options:
        for end, reading in option.items():
            if end not in best or reading[0] < best[end][0]:
                best[end] = reading
    return best


def _grammar_text() -> str:
    return re.sub("#.*", "", (files(__package__) / "grammar.txt").read_text(encoding="utf-8"))


@cache
def _rules() -> dict[str, _Pattern]:
    pieces = re.split(r"^(\w+) *=", _grammar_text(), flags=re.MULTILINE)[1:]
    words = (re.findall(r"\w+:?|~-?[\d.]+|\S", body)[::-1] for body in pieces[1::2])
    return dict(zip(pieces[::2], map(_choice, words), strict=True))


def _choice(stack: list[str]) -> _Pattern:
    options = [_group("sequence", tuple(_items(stack)))]
    while stack and stack.pop() == "|":
        options.append(_group("sequence", tuple(_items(stack))))
    return _group("choice", tuple(options))


def _group(operator: str, operands: tuple[_Pattern, ...]) -> _Pattern:
    return operands[0] if len(operands) == 1 else _Pattern(operator, operands=operands)


def _items(stack: list[str]) -> Iterator[_Pattern]:
    while stack and stack[-1] not in "|)":
        item = _item(stack)
        suffix = stack.pop() if stack and stack[-1] in "?*+" else ""
        if suffix == "+":
            yield item
        yield _Pattern(suffix.replace("+", "*"), operands=(item,)) if suffix else item


def _item(stack: list[str]) -> _Pattern:
    word = stack.pop()
    if word == "(":
        return _choice(stack)
    if word in "&!":
        return _Pattern(word, operands=(_item(stack),))
    if word.endswith(":"):
        return _Pattern("capture", word[:-1], (_item(stack),))
    return _Pattern("cost", word[1:]) if word.startswith("~") else _Pattern("symbol", word)
