"""Whether a rough reading keeps enough of a wanted text to stand in the way of its absence."""

from collections.abc import Sequence

from device_agent_protos.common.folding import fold
from device_agent_sidecar.local.reading.line import Line

_TRACE = 0.02
# The share of a text's characters that a rough reading of it keeps.
_MOST = 0.7
# The fewest characters that tell a piece of a text from chance.
PIECE = 3
# Alone, with no word round it, a letter reads as the digit that it looks like.
_ONE_SHAPE = str.maketrans("0158l|", "oisbii")


def trace_of(wanted: str, line: Line) -> float:
    """The share of the wanted characters that the line may have, in their order."""
    options = [{fold(c) for c, p in step.items() if p > _TRACE} for step in line.steps]
    letters, longest = fold(wanted), [0] * (len(options) + 1)
    for letter in letters:
        before = longest.copy()
        for at, option in enumerate(options):
            longest[at + 1] = max(longest[at], before[at + 1], before[at] + (letter in option))
    return longest[-1] / max(1, len(letters))


def has_most_of(line: Line, wanted: str) -> bool:
    """Noise, of which next to nothing is read, has a faint trace of every character."""
    return 2 * len(line.text) >= len(fold(wanted)) and trace_of(wanted, line) > _MOST


def is_a_piece(line: Line, wanted: str) -> bool:
    """The detector breaks curved text into pieces, each of which it sees as straight."""
    return len(fold(line.text)) >= PIECE and fold(line.text) in fold(wanted)


def spell(characters: Sequence[Line], wanted: str, *, whole: bool = False) -> bool:
    """Whether characters that were read one by one make the wanted text."""
    seen = fold("".join(line.text for line in characters)).translate(_ONE_SHAPE)
    shapes = fold(wanted).translate(_ONE_SHAPE)
    return shapes == seen if whole else shapes in seen
