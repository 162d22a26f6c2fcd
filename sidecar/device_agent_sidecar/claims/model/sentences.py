"""Defines whole claims: statements, denied or joined, and sentences that were not understood."""

from collections.abc import Iterator
from dataclasses import dataclass

from device_agent_sidecar.claims.model.statements import (
    Statement,
)
from device_agent_sidecar.claims.model.subjects import (
    Place,
    Showing,
    Subject,
)


@dataclass(frozen=True)
class Not:
    statement: Statement

    def __str__(self) -> str:
        return f"not ({self.statement})"


@dataclass(frozen=True)
class Joined:
    parts: tuple["Claim", ...]
    # "and" rather than "or".
    needs_all: bool
    # The parts are two readings of the same words, the likelier first.
    as_readings: bool = False

    def __str__(self) -> str:
        parts = (f"({part})" if isinstance(part, Joined) else str(part) for part in self.parts)
        word = " and " if self.needs_all else ", or perhaps " if self.as_readings else " or "
        return word.join(parts)


Claim = Statement | Not | Joined


@dataclass(frozen=True)
class Unparsed:
    """A sentence that the pre-check leaves to a model."""

    why: str
    # It has a word of negation, so a pass may rest on something not being there.
    negative: bool = False
    # How to word it instead, where that is plain.
    remedy: str = ""

    def __str__(self) -> str:
        return self.why


def statements_in(claim: Claim) -> Iterator[Statement]:
    """Yield each statement of a claim, without its negation."""
    if isinstance(claim, Joined):
        for part in claim.parts:
            yield from statements_in(part)
    else:
        yield claim.statement if isinstance(claim, Not) else claim


def parts_of(part: Statement | Subject | Place) -> Iterator[Statement | Subject | Place]:
    """Yield a statement, and every subject, place and overlay inside it."""
    yield part
    for value in vars(part).values():
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Subject | Showing | Place):
                yield from parts_of(inner)


def join(parts: list[Claim], *, needs_all: bool) -> Claim:
    """Join claims with "and" if `needs_all`, else with "or"."""
    return parts[0] if len(parts) == 1 else Joined(tuple(parts), needs_all)
