"""Finds a wanted string, or something close to it, in a line."""

from collections.abc import Iterator
from dataclasses import dataclass

from device_agent_protos.common.folding import fold, fold_character
from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.line import Line


@dataclass(frozen=True)
class TextMatch:
    """`line.text[start:end]` is the wanted string, or within a few edits of it."""

    line: Line
    start: int
    end: int
    edits: int
    """Characters to change to get the wanted string; 0 when it was read as wanted."""
    probability: float
    """That these pixels spell the wanted string rather than any other."""

    @property
    def text(self) -> str:
        """The matched characters, as they were read."""
        return self.line.text[self.start : self.end]

    @property
    def before(self) -> str:
        """The line up to the match."""
        return self.line.text[: self.start]

    @property
    def after(self) -> str:
        """The line after the match."""
        return self.line.text[self.end :]

    @property
    def box(self) -> Box:
        """Where the matched characters are."""
        return self.line.span_box(self.start, self.end)

    @property
    def whole(self) -> bool:
        """The line holds no other letter or digit."""
        return not any(character.isalnum() for character in self.before + self.after)


def matches_in(line: Line, wanted: str) -> Iterator[TextMatch]:
    """Every occurrence; failing that, the closest stretch if it is within a third of the string."""
    target = fold(wanted)
    pieces = [fold_character(character) for character in line.text]
    owners = [index for index, piece in enumerate(pieces) for _ in piece]
    for first, stop, edits in _stretches("".join(pieces), target):
        start, end = owners[first], owners[stop - 1] + 1
        yield TextMatch(line, start, end, edits, line.probability(wanted, start, end))


def _stretches(text: str, target: str) -> Iterator[tuple[int, int, int]]:
    if not text or not target:
        return
    found = [at for at in range(len(text)) if text.startswith(target, at)]
    yield from ((at, at + len(target), 0) for at in found)
    if found:
        return
    if len(text) == len(target) == 1:
        yield 0, 1, 1
        return
    allowed = max(1, len(target) // 3)
    if sum(character not in text for character in target) <= allowed:
        first, stop, edits = _closest_stretch(text, target)
        if edits <= allowed and edits < len(target) and stop > first:
            yield first, stop, edits


def _closest_stretch(text: str, target: str) -> tuple[int, int, int]:
    """Edit distance with a free start and end. Among equals, the longest stretch wins."""
    row = [(0, at) for at in range(len(text) + 1)]
    for done, wanted in enumerate(target, 1):
        above, row = row, [(done, 0)]
        for at, seen in enumerate(text):
            row.append(
                min(
                    (above[at][0] + (seen != wanted), above[at][1]),
                    (above[at + 1][0] + 1, above[at + 1][1]),
                    (row[at][0] + 1, row[at][1]),
                )
            )
    stop = min(range(len(row)), key=lambda at: (row[at][0], row[at][1] - at))
    return row[stop][1], stop, row[stop][0]
