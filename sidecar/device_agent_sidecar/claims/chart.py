"""A small chart parser: the cheapest reading of all the tokens under grammar.txt."""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from device_agent_sidecar.claims.patterns import Pattern, needs, openers, pattern_of, rules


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


class Chart:
    """The readings of one sentence. `possible` names the terminals that may begin at each token."""

    def __init__(self, terminals: Terminals, possible: Sequence[Set[str]]) -> None:
        self._terminals = terminals
        self._possible = [*possible, frozenset()]
        self._ahead = [frozenset().union(*self._possible[at:]) for at in range(len(self._possible))]
        self._known: list[dict[Pattern, Readings]] = [{} for _ in self._possible]

    def readings(self, symbol: str, start: int) -> Readings:
        return self._match(pattern_of("symbol", symbol), start)

    def _match(self, pattern: Pattern, start: int) -> Readings:
        known = self._known[start]
        if (found := known.get(pattern)) is None:
            found = known[pattern] = (
                self._work_out(pattern, start) if self._may_match(pattern, start) else {}
            )
        return found

    def _may_match(self, pattern: Pattern, start: int) -> bool:
        """Rule out most patterns at once, by their first word or by one that is nowhere ahead."""
        first = openers(pattern)
        if first and first.isdisjoint(self._possible[start]):
            return False
        return not any(map(self._ahead[start].isdisjoint, needs(pattern)))

    def _work_out(self, pattern: Pattern, start: int) -> Readings:
        nothing: Readings = {start: (0.0, ())}
        match pattern.operator:
            case "symbol":
                rule = rules().get(pattern.text)
                return self._match(rule, start) if rule else self._terminals(pattern.text, start)
            case "sequence":
                reached = nothing
                for operand in pattern.operands:
                    if not (reached := self._continue(reached, operand)):
                        break
                return reached
            case "choice":
                return _cheapest(*[self._match(operand, start) for operand in pattern.operands])
            case "cost":
                return {start: (float(pattern.text), ())}
        inner = self._match(pattern.operands[0], start)
        match pattern.operator:
            case "capture":
                return {
                    end: (cost, (Phrase(pattern.text, start, end, _meaning(parts), parts),))
                    for end, (cost, parts) in inner.items()
                }
            case "?":
                return _cheapest(nothing, inner) if inner else nothing
            case "*":
                reached = nothing
                while inner:
                    reached = _cheapest(reached, inner)
                    inner = self._continue(inner, pattern.operands[0])
                return reached
        return nothing if bool(inner) == (pattern.operator == "&") else {}

    def _continue(self, reached: Readings, pattern: Pattern) -> Readings:
        best: Readings = {}
        for middle, (cost, parts) in reached.items():
            for end, (extra, more) in self._match(pattern, middle).items():
                if end not in best or cost + extra < best[end][0]:
                    best[end] = (cost + extra, parts + more)
        return best


def _meaning(parts: tuple[Phrase, ...]) -> str:
    """A word keeps its meaning under another name."""
    return parts[0].meaning if len(parts) == 1 else ""


def _cheapest(*options: Readings) -> Readings:
    """Among equals the earlier option wins."""
    best: Readings = {}
    for option in options:
        for end, reading in option.items():
            if end not in best or reading[0] < best[end][0]:
                best[end] = reading
    return best
