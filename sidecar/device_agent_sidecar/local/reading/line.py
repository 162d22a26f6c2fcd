"""A line of text as the recogniser read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from device_agent_protos.common.folding import fold, fold_character
from device_agent_protos.geometry import Box

Step = Mapping[str, float]
"""The probability of each plausible character in one narrow slice of a line; "" is none."""


class Glyph(NamedTuple):
    character: str
    probability: float
    first_step: int
    last_step: int
    left: int
    right: int
    centre: int


@dataclass(frozen=True)
class Line:
    """Text on one row with no wide gap in it. The box hugs the ink."""

    box: Box
    glyphs: tuple[Glyph, ...] = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False, compare=False)
    text: str
    # The detected lines that a wrapped text was joined from.
    parts: tuple[Box, ...] = ()
    # False for a text that was put together from the marks themselves.
    recognised: bool = True

    @classmethod
    def spelling(cls, text: str, box: Box, probability: float) -> "Line":
        """A line for a text that did not come from the recogniser, spread evenly over its box."""
        xs = [box.left + box.width * at // max(1, 2 * len(text)) for at in range(2 * len(text) + 1)]
        glyphs = tuple(
            Glyph(
                character, probability, 2 * at, 2 * at, xs[2 * at], xs[2 * at + 2], xs[2 * at + 1]
            )
            for at, character in enumerate(text)
        )
        steps = tuple(step for character in text for step in ({character: 1.0}, {"": 1.0}))
        return cls(box, glyphs, steps, text, recognised=False)

    @property
    def confidence(self) -> float:
        """The probability of the least certain character."""
        return min((g.probability for g in self.glyphs if g.character != " "), default=0.0)

    def span_box(self, start: int, end: int) -> Box:
        """Where `text[start:end]` is."""
        if self.parts:
            return self.box
        left = self.glyphs[start].left if start > 0 else self.box.left
        right = self.glyphs[end - 1].right if end < len(self.glyphs) else self.box.right
        return Box(left, self.box.top, max(right, left + 1), self.box.bottom)

    def probability(self, wanted: str, start: int = 0, end: int | None = None) -> float:
        """How likely it is that the pixels of `text[start:end]` spell `wanted` and nothing else.

        All possible strings share a total of 1, so this is `wanted` against its near misses.
        """
        end = len(self.glyphs) if end is None else end
        first = self.glyphs[start - 1].last_step + 1 if start > 0 else 0
        stop = self.glyphs[end].first_step if end < len(self.glyphs) else len(self.steps)
        return _spelling_probability(self.steps[first:stop], fold(wanted))


def _spelling_probability(steps: Sequence[Step], wanted: str) -> float:
    """The CTC forward pass, summed over every raw spelling that folds to `wanted`."""
    paths = {(0, ""): 1.0}
    for step in steps:
        following: dict[tuple[int, str], float] = {}
        for (done, previous), weight in paths.items():
            for character, probability in step.items():
                # A character that lasts several steps is written once.
                written = "" if character == previous else fold_character(character)
                if wanted.startswith(written, done):
                    state = (done + len(written), character)
                    following[state] = following.get(state, 0.0) + weight * probability
        paths = following
    return min(1.0, sum(weight for (done, _), weight in paths.items() if done == len(wanted)))
