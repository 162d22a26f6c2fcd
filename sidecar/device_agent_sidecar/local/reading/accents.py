"""Counts the marks over and under a line's letters, which recognisers drop and invent."""

import re
import unicodedata

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.strip import INKED, Strip, gap, pieces_of

# Characters that are drawn with a piece above or below the rest, and how many such pieces.
_LOOSE_PIECES = dict.fromkeys("ijіј!?:;ญฐ\u0e4d", 1) | dict.fromkeys("Ξ\u0308\u030b", 2)
# The horn of ơ and ư, a cedilla and an ogonek are joined to their letter.
_JOINED = "\u031b\u0327\u0328"
# Unicode's class of the marks that stand above a letter.
_ABOVE = 230
# How far down a line the marks under its letters begin.
_LOW = 0.7
# How far under its letter a mark hangs at the most, in heights of the letter.
_DROP = 0.3
# The least side of an accent, in heights of its line.
_SMALLEST = 0.07
# The share of the ink's strength that an accent reaches.
_AS_STRONG = 0.7


def accents_in(text: str) -> int:
    """Return how many loose marks a text is drawn with."""
    parts = unicodedata.normalize("NFKD", text)
    count = 0
    for part, following in zip(parts, f"{parts[1:]} ", strict=False):
        if part in "iі" and unicodedata.combining(following) == _ABOVE:
            continue
        is_mark = unicodedata.category(part) == "Mn" and part not in _JOINED
        count += _LOOSE_PIECES.get(part, int(is_mark))
    return count


def accents_on(strip: Strip, span: Box) -> list[Box]:
    """Return the small pieces of ink that lie wholly over or under a larger one in a span."""
    area = span.grown(2, 2)
    # The tips of the next row's letters run on out of the area.
    pieces = pieces_of(strip.strength > INKED, *strip.window[:2])
    pieces = [piece for piece in pieces if piece.intersection(area) == piece]
    tallest = max((piece.height for piece in pieces), default=0)
    letters = [piece for piece in pieces if piece.height > tallest / 2]
    return [
        piece
        for piece in pieces
        if piece.height <= tallest / 2 and any(_stands_on(piece, letter) for letter in letters)
    ]


def has_more_accents(strip: Strip, text: str, span: Box) -> bool:
    """Tell whether a span of a line has more marks than the text that was read there."""
    # A speck is smaller than any accent, and a piece of an underline is flatter.
    least = max(2, _SMALLEST * strip.line.height)
    marks = accents_on(strip, strip.line)
    accents = [one for one in marks if least <= one.height and least <= one.width < 3 * one.height]
    # A pattern in the ground is fainter than the type.
    accents = [one for one in accents if strip.cut(strip.strength, one).max() > _AS_STRONG]
    own = [one for one in accents if span.left <= one.centre[0] < span.right]
    # In small type a dot runs into its i, which would hide a dot too many under another letter.
    below = [one for one in own if one.top > strip.line.top + _LOW * strip.line.height]
    expects_below = re.search("[\u0323\u0326-\u0328!?:;.,]", unicodedata.normalize("NFD", text))
    return len(own) > accents_in(text) or (bool(below) and not expects_below)


def _stands_on(mark: Box, letter: Box) -> bool:
    clear = not letter.top <= mark.centre[1] < letter.bottom
    # Further down, it is the dot of an i on the next row.
    near = mark.top - letter.bottom < _DROP * letter.height
    # The dots of ï stand to either side of its stem.
    return clear and near and gap(mark, letter) < mark.width
