"""How wide a text is for its height, which tells the likely lines before any is read."""

import math
from functools import lru_cache
from typing import NamedTuple

from device_agent_protos.common.folding import is_wide

# In ems, for a usual sans-serif.
_NARROW, _BROAD = frozenset("iljI.,:;!|'()[]ftr /-"), frozenset("mwMW@%…")
_DESCENDING = frozenset("gjpqy,;()[]/")
# From a condensed font to a spaced one with an icon before it.
_NARROWEST, _WIDEST = 0.55, 1.5
_ICON_ASPECT = 1.2


class Proportions(NamedTuple):
    """Widths over heights of a text as written, and in capitals."""

    aspects: tuple[float, ...]

    def misfit(self, aspect: float) -> float:
        return min(abs(math.log(aspect / own)) for own in self.aspects)

    def could_be(self, aspect: float) -> bool:
        return self.could_be_in(aspect) and aspect <= _WIDEST * max(self.aspects) + _ICON_ASPECT

    def could_be_in(self, aspect: float) -> bool:
        """Generous, since an absence rests on it: a box may be far taller than its text."""
        return aspect >= _NARROWEST * min(self.aspects) - 0.5


@lru_cache(maxsize=256)
def proportions_of(text: str) -> Proportions:
    # A detected box is a little larger than the ink on every side.
    sizes = (_size(form) for form in (text, text.upper()))
    return Proportions(tuple((width + 0.2) / (height + 0.2) for width, height in sizes))


def _size(text: str) -> tuple[float, float]:
    tall = any(c in _DESCENDING or is_wide(c) for c in text)
    return sum(map(_width, text)), 0.95 if tall else 0.75


def _width(character: str) -> float:
    if is_wide(character):
        return 1.0
    if character in _NARROW:
        return 0.28
    return 0.85 if character in _BROAD else 0.64 if character.isupper() else 0.55
