"""Reads grammar.txt into patterns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True, eq=False)
class Pattern:
    # "symbol", "sequence", "choice", "capture", "cost", or one of ? * & !
    operator: str
    text: str = ""
    operands: tuple["Pattern", ...] = ()


@cache
def pattern_of(operator: str, text: str = "", *operands: Pattern) -> Pattern:
    """Make a pattern once, so that rules which repeat it share its readings."""
    return Pattern(operator, text, operands)


@cache
def openers(pattern: Pattern) -> frozenset[str] | None:
    """List the terminals of which one must begin a match. Return None if none must."""
    terminals, may_be_empty = _beginnings(pattern)
    return None if may_be_empty else terminals


@cache
def needs(pattern: Pattern) -> tuple[frozenset[str], ...]:
    """List sets of terminals, such that a match holds one of each set."""
    if pattern.operator == "symbol":
        rule = rules().get(pattern.text)
        return needs(rule) if rule else (frozenset([pattern.text]),)
    if pattern.operator in ("sequence", "capture", "&"):
        return tuple(dict.fromkeys(one for operand in pattern.operands for one in needs(operand)))
    options = [needs(operand) for operand in pattern.operands]
    if pattern.operator != "choice" or not all(options):
        return ()
    return (frozenset().union(*(min(option, key=len) for option in options)),)


@cache
def _beginnings(pattern: Pattern) -> tuple[frozenset[str], bool]:
    """Give the terminals that may begin a match, and whether it can do without them."""
    if pattern.operator == "symbol":
        rule = rules().get(pattern.text)
        return _beginnings(rule) if rule else (frozenset([pattern.text]), False)
    terminals: frozenset[str] = frozenset()
    optional = pattern.operator in ("?", "*", "!", "cost", "sequence")
    for operand in () if pattern.operator == "!" else pattern.operands:
        more, may_be_empty = _beginnings(operand)
        terminals, optional = terminals | more, optional or may_be_empty
        if pattern.operator == "sequence" and not may_be_empty:
            return terminals, False
    return terminals, optional


def terminal_names() -> set[str]:
    """List the symbols that the grammar uses and has no rule for."""
    return {symbol for rule in rules().values() for symbol in _symbols(rule)} - set(rules())


def _symbols(pattern: Pattern) -> Iterator[str]:
    if pattern.operator == "symbol":
        yield pattern.text
    for operand in pattern.operands:
        yield from _symbols(operand)


def _grammar_text() -> str:
    return re.sub("#.*", "", (files(__package__) / "grammar.txt").read_text(encoding="utf-8"))


@cache
def rules() -> dict[str, Pattern]:
    pieces = re.split(r"^(\w+) *=", _grammar_text(), flags=re.MULTILINE)[1:]
    words = (re.findall(r"\w+:?|~-?[\d.]+|\S", body)[::-1] for body in pieces[1::2])
    return dict(zip(pieces[::2], map(_choice, words), strict=True))


def _choice(stack: list[str]) -> Pattern:
    options = [_group("sequence", tuple(_items(stack)))]
    while stack and stack.pop() == "|":
        options.append(_group("sequence", tuple(_items(stack))))
    return _group("choice", tuple(options))


def _group(operator: str, operands: tuple[Pattern, ...]) -> Pattern:
    return operands[0] if len(operands) == 1 else pattern_of(operator, "", *operands)


def _items(stack: list[str]) -> Iterator[Pattern]:
    while stack and stack[-1] not in "|)":
        item = _item(stack)
        suffix = stack.pop() if stack and stack[-1] in "?*+" else ""
        if suffix == "+":
            yield item
        yield pattern_of(suffix.replace("+", "*"), "", item) if suffix else item


def _item(stack: list[str]) -> Pattern:
    word = stack.pop()
    if word == "(":
        return _choice(stack)
    if word in "&!":
        return pattern_of(word, "", _item(stack))
    if word.endswith(":"):
        return pattern_of("capture", word[:-1], _item(stack))
    return pattern_of("cost", word[1:]) if word.startswith("~") else pattern_of("symbol", word)
