"""Defines one thing on a screen, as the screen model sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role

Term = Kind | Role | Layer | Bar | Flag


@dataclass(frozen=True, eq=False)
class Element:
    """A line of text, an icon, a control, a field or a picture. Its text is not yet read."""

    index: int
    box: Box
    kind: Kind
    role: Role
    layer: Layer
    bar: Bar
    # The chance that a text has a digit in it.
    has_digit: float
    chances: Mapping[Term, float] = field(repr=False)

    def chance(self, *terms: Term) -> float:
        """Return the chance of a state, or of one of several kinds, roles, layers or bars."""
        return min(1.0, sum(self.chances.get(term, 0.0) for term in terms))


def share_inside(box: Box, other: Box) -> float:
    """Return how much of `box` lies in `other`."""
    return box.intersection(other).area / max(1, box.area)
