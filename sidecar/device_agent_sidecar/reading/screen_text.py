"""The text of one scene, read lazily."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from device_agent_protos.geometry import Box
from device_agent_sidecar.reading.folding import fold, is_wide
from device_agent_sidecar.reading.line import Line
from device_agent_sidecar.reading.match import Match, matches_in
from device_agent_sidecar.reading.reader import Reader

if TYPE_CHECKING:
    from device_agent_sidecar.scene import Scene


class ScreenText:
    """Reading a line costs about 20 ms, so take from the iterators only what is needed.

    `within` narrows the scene's region. A line is within a box when its centre is.
    """

    def __init__(self, scene: "Scene", reader: Reader) -> None:
        self._scene = scene
        self._reader = reader

    def find(
        self, wanted: str, within: Box | None = None, *, exact: bool = False
    ) -> Iterator[Match]:
        """Occurrences and near misses, likely places first. Running out is a thorough look."""
        aspect = sum(1.0 if is_wide(c) else 0.5 for c in wanted) or 1.0
        boxes = self.boxes(within)
        for box in sorted(boxes, key=lambda b: abs(math.log(b.width / b.height / aspect))):
            yield from matches_in(self.read(box), wanted, exact=exact)

    def find_likely(
        self, wanted: str, within: Box | None = None, *, exact: bool = False
    ) -> Iterator[Match]:
        """Like `find`, but only where the string could be a whole label. Proves no absence."""
        return self.find(wanted, within, exact=exact)

    def boxes(self, within: Box | None = None) -> list[Box]:
        """Where lines seem to be, in reading order, without reading them."""
        scene = self._scene
        scale = min(1.0, math.sqrt(500_000 / scene.frame.area))
        found = scene.memo("text boxes", lambda: self._reader.detector.run(scene.pixels, scale))
        area = scene.region.intersection(within or scene.frame)
        inside = (box for box in found if box.area and area.contains(*box.centre))
        return sorted(inside, key=lambda box: (box.top, box.left))

    def read(self, box: Box) -> Line:
        """Read a box that holds one line, such as one from `boxes`. The text may be empty."""
        return self._scene.memo(("line", box), lambda: self._reader.read(self._scene.pixels, box))

    def lines(self, within: Box | None = None) -> list[Line]:
        """Every line, in reading order."""
        return [line for box in self.boxes(within) if (line := self.read(box)).text]

    def near(self, box: Box, within: Box | None = None) -> Iterator[Line]:
        """Lines by their distance from a box, nearest first."""
        boxes = sorted(self.boxes(within), key=lambda other: math.dist(box.centre, other.centre))
        return (line for other in boxes if (line := self.read(other)).text)

    def unread(self, wanted: str, within: Box | None = None) -> list[Box]:
        """Places that look like text, could hold `wanted`, and could not be read."""
        lines = (self.read(box) for box in self.boxes(within) if box.width >= 1.5 * box.height)
        return [
            line.box
            for line in lines
            if len(line.text) >= len(fold(wanted)) / 2
            and sum(g.probability for g in line.glyphs) < 0.7 * len(line.glyphs)
        ]

    def can_read(self, text: str) -> bool:
        """Whether the recogniser knows every character. It lacks Cyrillic, Arabic and Korean."""
        alphabet = self._reader.recogniser.alphabet
        return all(character in alphabet for character in fold(text))
