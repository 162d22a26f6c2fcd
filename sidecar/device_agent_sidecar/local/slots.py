"""The places where a label's value may stand: after it, beside it, under it or over it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Target
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.local import neighbours
from device_agent_sidecar.local.finder import Finder
from device_agent_sidecar.local.finding import Finding
from device_agent_sidecar.local.hunt import SURE, Candidate
from device_agent_sidecar.local.labels import labels_of
from device_agent_sidecar.local.neighbours import gap_x, gap_y
from device_agent_sidecar.local.text_search import TextSighting, find_text
from device_agent_sidecar.reading.line import Line
from device_agent_sidecar.scene import Scene

_LINK = re.compile(r"\s*(?:(?P<mark>[:：=]|is\b|为|是)\s*)?")


class Side(Enum):
    INLINE = auto()
    RIGHT = auto()
    BELOW = auto()
    ABOVE = auto()


@dataclass(frozen=True, kw_only=True)
class Slot:
    side: Side
    text: str
    box: Box
    # That the text was read right.
    confidence: float
    # From the label, in heights of the label.
    gap: float = 0.0
    # Tied to the label by a colon, its row, or a subtitle's tight spacing.
    close: bool = True
    # One of several texts in a row, which may be options to choose from.
    has_rivals: bool = False


def slots_of(
    finder: Finder, target: Target
) -> tuple[Finding | None, list[tuple[Candidate, list[Slot]]]]:
    """Each occurrence of the label with its slots, and what follows if there is none."""
    hunt, labels = labels_of(finder, target)
    found = (
        []
        if isinstance(labels, Finding)
        else [(c, list(_around(finder.scene, c.box))) for c in labels]
    )
    if not target.rank and not any(slots for _, slots in found):
        for sighting in find_text(finder.scene, target.name, hunt.area):
            fits = all(zone.admits(sighting.box) >= SURE for zone in hunt.zones)
            if fits and (inline := _inline(sighting)):
                found.append(inline)
    return (labels if isinstance(labels, Finding) else None), found


def reading_confidence(line: Line, start: int = 0) -> float:
    """A wrong digit, sign or point changes a value; a shaky letter seldom does."""
    glyphs = [g for g in line.glyphs[start:] if g.character != " "]
    telling = [g.probability for g in glyphs if g.character in "0123456789.,-"]
    doubt = 1 - min(telling or [g.probability for g in glyphs], default=0.0)
    return max(0.5, 0.997 - 0.06 * doubt - 0.6 * doubt**2)


def with_unit(scene: Scene, line: Line) -> tuple[str, Box]:
    """A number's text, joined with a unit that is set apart from it in smaller type."""
    quantity = quantity_of(line.text)
    if quantity is None or quantity.unit:
        return line.text, line.box
    boxes = scene.text.boxes()
    beside = [
        b
        for b in neighbours.to_the_right(line.box, boxes)[:1]
        if gap_x(b, line.box) < 1.5 * line.box.height
    ]
    under = [
        b
        for b in neighbours.underneath(line.box, boxes)[:1]
        if gap_y(b, line.box) < line.box.height
    ]
    for box in beside + under:
        unit = scene.text.read(box).text
        if lexicon().has("UNIT", unit) or unit.casefold() in ("am", "pm"):
            return f"{line.text} {unit}", Box.around([line.box, box])
    return line.text, line.box


def _inline(found: TextSighting) -> tuple[Candidate, list[Slot]] | None:
    match = found.match
    link = _LINK.match(match.after)
    assert link is not None
    text = match.after[link.end() :].strip()
    if match.edits or found.spelling < SURE or any(map(str.isalnum, match.before)) or not text:
        return None
    glued = not link[0] and match.text[-1].isascii() and text[0].isalpha()
    if glued or (match.text[-1].isdigit() and not link["mark"]):
        return None
    start = match.end + link.end()
    slot = Slot(
        side=Side.INLINE,
        text=text,
        box=match.line.span_box(start, len(match.line.text)),
        confidence=reading_confidence(match.line, start),
        # Without a colon the rest may be more of a longer label: "Speed limit 50".
        close=bool(link["mark"] or quantity_of(text) or lexicon().has("SPELT_STATE", text)),
    )
    return Candidate(replace(found, probability=found.spelling)), [slot]


def _around(scene: Scene, label: Box) -> Iterator[Slot]:
    boxes = scene.text.boxes()
    right = list(_legible(scene, neighbours.to_the_right(label, boxes)[:3]))
    if right:
        rivals = (
            len(right) > 1 and gap_x(right[0].box, right[1].box) < gap_x(label, right[0].box) * 2
        )
        yield _slot(
            scene, Side.RIGHT, right[0], gap_x(label, right[0].box) / label.height, True, rivals
        )
    for side, column in (
        (Side.BELOW, neighbours.underneath(label, boxes)),
        (Side.ABOVE, neighbours.overhead(label, boxes)),
    ):
        near = [
            box for box in column[:1] if gap_y(box, label) < 2.2 * max(box.height, label.height)
        ]
        for line in _legible(scene, near):
            gap = gap_y(line.box, label) / label.height
            beside = neighbours.to_the_right(line.box, boxes)[:1]
            rivals = any(
                gap_x(b, line.box) < 5 * b.height and neighbours.like_sized(b, line.box)
                for b in beside
            )
            close = gap < 1.25 and neighbours.aligned(line.box, label)
            yield _slot(scene, side, line, gap, close, rivals)


def _slot(scene: Scene, side: Side, line: Line, gap: float, close: bool, rivals: bool) -> Slot:
    text, box = with_unit(scene, line)
    return Slot(
        side=side,
        text=text.strip(),
        box=box,
        confidence=reading_confidence(line),
        gap=gap,
        close=close,
        has_rivals=rivals and box == line.box,
    )


def _legible(scene: Scene, boxes: list[Box]) -> Iterator[Line]:
    """Without the chevrons and icons that the detector takes for text."""
    for line in map(scene.text.read, boxes):
        letters = sum(map(str.isalnum, line.text))
        if letters > 1 or (letters and line.confidence > 0.8):
            yield line
