"""Reads a text of the screen as a value, with its further lines or its unit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.evidence.calibration import RECOGNISER, calibrated
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import gap_x, to_the_left, to_the_right
from device_agent_sidecar.local.reading.flaws import Flaw
from device_agent_sidecar.local.reading.value_reading import read_value
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.passages import rows_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Role

# A value that only its place makes the wanted one can fail a claim, but is never passed or read.
ONLY_FAILS = 0.92
_FACTOR = re.compile(r" ?[x×] ?1000? ?", re.IGNORECASE)
_LEAST_RPM = 300
# In heights of a number: how far after it its unit may stand.
_UNIT_GAP = 2.2


@dataclass(frozen=True, kw_only=True)
class Shown:
    """A text that may be a value."""

    text: str
    box: Box
    # That it was read right, and that it is the value.
    confidence: float
    belongs: float = 1.0
    # A detail may be a mere remark, and a hint means that nothing is entered.
    role: Role = Role.VALUE
    # Why the text cannot be relied on; it completes "the text is …".
    flaw: str = ""


def shown_by(scene: Scene, text: Element) -> Shown:
    """Read an element as a value, with its further lines or the unit that stands under it."""
    if len(rows := rows_of(scene.page, text)) > 1:
        parts = [scene.text.read(row) for row in rows]
        words = " ".join(part.text for part in parts)
        sure = believed(min(part.confidence for part in parts))
        return Shown(text=words, box=Box.around(rows), confidence=sure)
    shown = shown_in(scene, rows[0])
    # An icon between two pieces of a line spoils the reading of the whole.
    shown = shown_in(scene, text.box) if shown.flaw is Flaw.ILLEGIBLE else shown
    number = quantity_of(shown.text)
    plain = quantity_of(scene.text.read(rows[0]).text)
    if number and plain and not number.unit and plain.unit and number.amounts == plain.amounts:
        # A unit in segments is legible only together with its digits.
        return replace(shown, text=plain.text)
    near = list(_units_of(scene, text)) if number and not number.unit else []
    beside = {scene.text.read(one.box).text for one in near}
    if number and number.amounts[0] >= _LEAST_RPM:
        # Such a factor is for the dial's scale, and the readout is in whole revolutions.
        beside = {_FACTOR.sub("", word) for word in beside}
    # A stepper's arrow reads as a V.
    beside -= {"V", "v"} if any(one.box.top > text.box.bottom for one in near) else set()
    # In a column of numbers over their units, the unit above is another number's.
    units = [word for word in beside if lexicon().has("UNIT", word)]
    return replace(shown, text=f"{shown.text} {units[0]}") if len(units) == 1 else shown


def _units_of(scene: Scene, number: Element) -> Iterator[Element]:
    """Yield the texts that belong to a number, and the one that the model took for its label."""
    page = scene.page
    near = [one for one, chance in page.belongings(number) if chance > UNCLEAR]
    owner, chance = page.owner(number)
    near += [owner] if owner and chance > UNCLEAR else []
    # Only the name of a unit will be taken, so the next line down is worth reading too.
    reach = number.box._replace(top=number.box.bottom).grown(0, number.box.height)
    under = (one for one in page.elements if reach.contains(one.box.centre[0], one.box.top))
    near += [one for one in under if one.box.top > number.box.centre[1]][:2]
    # The unit at the end of a row of numbers is a scale's, and one letter may name a zone.
    texts = {one.box: one for one in page.of_kind(Kind.TEXT)}
    if not any(texts[box].has_digit > UNCLEAR for box in to_the_left(number.box, texts)[:1]):
        after = (box for box in to_the_right(number.box, texts)[:1] if box.width > box.height)
        near += [texts[b] for b in after if gap_x(b, number.box) < _UNIT_GAP * number.box.height]
    return (one for one in near if one.kind is Kind.TEXT)


def believed(least_probability: float) -> float:
    """Calibrate the recogniser, which is right more often than its least sure character says."""
    return calibrated(RECOGNISER, least_probability)


def shown_in(scene: Scene, box: Box) -> Shown:
    """Read a box as a value."""
    reading = read_value(scene, scene.reader, box)
    return Shown(
        text=reading.text or scene.text.read(box).text,
        box=reading.box,
        confidence=believed(reading.confidence),
        flaw=reading.flaw or "",
    )
