"""A line of text taken as a value: how far to trust it, and the unit that belongs to it."""

from collections.abc import Iterable, Iterator

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.local.checks import neighbours
from device_agent_sidecar.local.checks.neighbours import gap_x, gap_y
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.screen.scene import Scene


def reading_confidence(line: Line, start: int = 0, end: int | None = None) -> float:
    """A wrong digit, sign or point changes a value; a shaky letter seldom does."""
    glyphs = [g for g in line.glyphs[start:end] if g.character != " "]
    telling = [g.probability for g in glyphs if g.character in "0123456789.,-"]
    doubt = 1 - min(telling or [g.probability for g in glyphs], default=0.0)
    return max(0.5, 0.997 - 0.06 * doubt - 0.6 * doubt**2)


def with_unit(scene: Scene, line: Line) -> tuple[str, Box]:
    """A number's text, joined with a unit that is set apart from it in smaller type."""
    quantity = quantity_of(line.text)
    if quantity is None or quantity.unit:
        return line.text, line.box
    number, boxes = line.box, scene.text.boxes()
    right, under = neighbours.to_the_right(number, boxes), neighbours.underneath(number, boxes)
    near = [b for b in right[:1] if gap_x(b, number) < 1.5 * number.height]
    near += [b for b in under[:1] if gap_y(b, number) < number.height]
    for box in near:
        unit = scene.text.read(box).text
        if lexicon().has("UNIT", unit) or unit.casefold() in ("am", "pm"):
            return f"{line.text} {unit}", Box.around([number, box])
    return line.text, number


def legible(scene: Scene, boxes: Iterable[Box]) -> Iterator[Line]:
    """Without the chevrons and icons that the detector takes for text."""
    for line in map(scene.text.read, boxes):
        letters = sum(map(str.isalnum, line.text))
        if letters > 1 or (letters and line.confidence > 0.8):
            yield line
