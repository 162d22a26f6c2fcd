"""Finds the places where a label's value may stand: after it, beside it, under it or over it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Subject
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.checks import neighbours
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.ink import differ_in_ink
from device_agent_sidecar.local.checks.labels import labels_of
from device_agent_sidecar.local.checks.neighbours import gap_x, gap_y
from device_agent_sidecar.local.checks.readings import legible, reading_confidence, with_unit
from device_agent_sidecar.local.checks.target_search import SURE, TargetCandidate
from device_agent_sidecar.local.checks.text_search import TextSighting, find_text
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.screen.scene import Scene

_LINK = re.compile(r"\s*(?:(?P<mark>[:：=]|is\b|为|是)\s*)?")
# Gaps, in heights of a line.
_SUBTITLE_GAP = 1.5
_CAPTION_GAP = 3.0


class SlotSide(Enum):
    INLINE = auto()
    RIGHT = auto()
    BELOW = auto()
    ABOVE = auto()


@dataclass(frozen=True, kw_only=True)
class Slot:
    side: SlotSide
    text: str
    box: Box
    # That the text was read right.
    confidence: float
    # From the label, in heights of the label.
    gap: float = 0.0
    # Tied to the label by a colon, its row, or a subtitle's spacing and style.
    close: bool = True
    # One of several texts in a row, which may be options to choose from.
    has_rivals: bool = False


Labelled = list[tuple[TargetCandidate, list[Slot]]]


def slots_of(finder: Finder, target: Subject) -> tuple[Finding | None, Labelled]:
    """What follows if the label is not there, and each occurrence of it with its slots."""
    search, labels = labels_of(finder, target)
    if isinstance(labels, Finding):
        missing, found = labels, Labelled()
    else:
        missing, found = None, [(c, list(slots_around(finder.scene, c.box))) for c in labels]
    if not target.rank and not any(_is_tied(slot) for _, slots in found for slot in slots):
        # A heading "Speed" does not speak for a line "Speed: 50" elsewhere.
        for sighting in find_text(finder.scene, target.name, search.area):
            fits = all(zone.admits(sighting.box) >= SURE for zone in search.zones)
            inline = _inline(sighting) if fits else None
            if inline and (inline[1][0].close or missing):
                found.append(inline)
    return missing, found


def _is_tied(slot: Slot) -> bool:
    """Beyond doubt a value, so that no other line need be read."""
    return slot.close and not slot.has_rivals and any(map(str.isdigit, slot.text))


def slots_around(scene: Scene, label: Box) -> Iterator[Slot]:
    """Yield the texts around a label that may be its value."""
    boxes = scene.text.boxes()
    below = _stacked(scene, label, SlotSide.BELOW, neighbours.underneath(label, boxes))
    above = _stacked(scene, label, SlotSide.ABOVE, neighbours.overhead(label, boxes))
    right = neighbours.to_the_right(label, boxes)
    if below and below.close:
        right = sorted({*right, *_right_of_both(label, below.box, boxes)})
    yield from filter(None, (_beside(scene, label, right), below, above))


def _inline(found: TextSighting) -> tuple[TargetCandidate, list[Slot]] | None:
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
        side=SlotSide.INLINE,
        text=text,
        box=match.line.span_box(start, len(match.line.text)),
        confidence=reading_confidence(match.line, start),
        # Without a colon the rest may be more of a longer label: "Speed limit 50".
        close=bool(link["mark"] or quantity_of(text) or lexicon().has("SPELT_STATE", text)),
    )
    return TargetCandidate(replace(found, probability=found.spelling)), [slot]


def _right_of_both(label: Box, subtitle: Box, boxes: list[Box]) -> list[Box]:
    """A row of two lines has its value half-way between them."""
    both = Box.around([label, subtitle])
    middle = both.centre[1]
    row = neighbours.to_the_right(both, boxes)
    return [box for box in row if abs(box.centre[1] - middle) < 0.4 * box.height]


def _beside(scene: Scene, label: Box, row: list[Box]) -> Slot | None:
    lines = list(legible(scene, row[:3]))
    if not lines:
        return None
    gap = gap_x(label, lines[0].box)
    rivals = any(
        gap_x(lines[0].box, other.box) < 2 * gap and other.box.height < 2 * lines[0].box.height
        for other in lines[1:2]
    )
    return _slot(scene, SlotSide.RIGHT, lines[0], gap=gap / label.height, close=True, rivals=rivals)


def _stacked(scene: Scene, label: Box, side: SlotSide, column: list[Box]) -> Slot | None:
    # The nearest may be the value's icon.
    row = [box for box in column[:2] if neighbours.same_row(box, column[0])]
    near = [b for b in row if gap_y(b, label) < _CAPTION_GAP * max(b.height, label.height)]
    line = next(legible(scene, near), None)
    # A number over its caption is the larger of the two; a small one ends the row before.
    if line is None or (side is SlotSide.ABOVE and line.box.height < 0.9 * label.height):
        return None
    box, boxes = line.box, scene.text.boxes()
    rivals = any(
        gap_x(b, box) < 5 * b.height and neighbours.like_sized(b, box)
        for b in neighbours.to_the_right(box, boxes)[:1]
        # In a row of tiles, the next caption has a label of its own.
        if not any(neighbours.aligned(b, other) for other in neighbours.to_the_right(label, boxes))
    )
    close = neighbours.aligned(box, label) and _is_a_pair(scene, label, box)
    return _slot(
        scene, side, line, gap=gap_y(box, label) / label.height, close=close, rivals=rivals
    )


def _is_a_pair(scene: Scene, label: Box, box: Box) -> bool:
    """Two rows of one list are evenly spaced and look alike. A label and its value are not."""
    gap = gap_y(box, label)
    both = Box.around([label, box])
    boxes = scene.text.boxes()
    outside = (*neighbours.overhead(both, boxes)[:1], *neighbours.underneath(both, boxes)[:1])
    room = min((gap_y(other, both) for other in outside), default=math.inf)
    styled = not neighbours.like_sized(box, label) or differ_in_ink(scene, box, label)
    if gap < _SUBTITLE_GAP * max(label.height, box.height):
        return (styled and gap < 1.5 * room) or gap < 0.7 * min(room, 1.5 * label.height)
    # A small caption may stand well clear of its field.
    return styled and box.height > label.height and gap < 0.9 * room


def _slot(
    scene: Scene, side: SlotSide, line: Line, *, gap: float, close: bool, rivals: bool
) -> Slot:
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
