"""Numbers with no label: a speed is known by its unit, and a clock by its colon."""

import re
from dataclasses import replace
from typing import NamedTuple

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import HasValue, Subject
from device_agent_sidecar.claims.quantity import Quantity, plain_form, quantities_in
from device_agent_sidecar.claims.vocabulary import Comparison
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks import neighbours
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.checks.comparing import satisfies
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.labels import agreed
from device_agent_sidecar.local.checks.readings import reading_confidence, with_unit
from device_agent_sidecar.local.checks.target_search import SURE
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.screen.scene import Scene

_FAMILIES = {
    "speed": "speed",
    "time": "time",
    "temperature": "temperature",
    "revolutions": "revolutions",
    "battery": "share",
}
# How near the top or bottom edge a status bar's clock and battery level are.
_EDGE_SHARE = 0.1


class Readout(NamedTuple):
    quantity: Quantity
    box: Box
    confidence: float
    # No word in its line could make it something else, such as a limit.
    alone: bool


def check_unlabelled(finder: Finder, claim: HasValue) -> Finding | None:
    scene = finder.scene
    zones = [finder.zone(place) for place in claim.label.places]
    readouts = _readouts(scene)
    placed = [r for r in readouts if all(zone.admits(r.box) >= SURE for zone in zones)]
    gauges = [] if claim.label.rank else _gauges(scene, claim.gauge, placed)
    if gauges:
        finding = agreed([_compared(scene, claim, gauge) for gauge in gauges])
        # Another reading, hidden or passed over, might be the one that the claim means.
        rival = finding.truth < NO_IDEA and _may_satisfy(claim, readouts)
        if not finding.cause and not rival:
            doubt = absence_doubt(scene, scene.region)
            return (
                replace(doubt, seen=f"{finding.seen}, but {doubt.seen}")
                if doubt and not scene.photographed
                else finding
            )
        if finding.cause is Cause.AMBIGUOUS:
            return finding
    return _nowhere(finder, claim, readouts)


def _readouts(scene: Scene) -> list[Readout]:
    found = []
    for line in scene.text.lines():
        text, box = with_unit(scene, line)
        rest = plain_form(text)
        quantities = list(quantities_in(text))
        for quantity in quantities:
            rest = rest.replace(quantity.text, " ")
        alone = not re.search(r"[^\W\d]{2}", rest)
        found += [Readout(q, box, _confidence_of(q, line), alone) for q in quantities]
    return found


def _confidence_of(quantity: Quantity, line: Line) -> float:
    """A status bar's icons run into its clock's line, and read as shaky digits."""
    start = line.text.find(quantity.text)
    if start < 0:
        return reading_confidence(line)
    return reading_confidence(line, max(0, start - 1), start + len(quantity.text) + 1)


def _gauges(scene: Scene, gauge: str, readouts: list[Readout]) -> list[Readout]:
    """The readings that may be the gauge. All must agree for a verdict."""
    readouts = [r for r in readouts if gauge in _FAMILIES and r.quantity.family == _FAMILIES[gauge]]
    at_edge = [
        r
        for r in readouts
        if not _EDGE_SHARE < r.box.centre[1] / scene.frame.height < 1 - _EDGE_SHARE
    ]
    if gauge == "battery":
        return [r for r in at_edge if r.box.centre[1] < scene.frame.centre[1]]
    if gauge == "time" and at_edge:
        return at_edge
    if any(not r.alone or _is_captioned(scene, r.box) for r in readouts):
        return []
    return readouts


def _is_captioned(scene: Scene, box: Box) -> bool:
    """Words right beside a reading name it, and they are not the claim's label."""
    boxes = scene.text.boxes()
    near = [
        b for b in neighbours.to_the_left(box, boxes)[:1] if neighbours.gap_x(b, box) < 8 * b.height
    ]
    for column in (neighbours.overhead(box, boxes), neighbours.underneath(box, boxes)):
        near += [b for b in column[:1] if neighbours.gap_y(b, box) < 1.3 * b.height]
    texts = (scene.text.read(other).text for other in near)
    return any(re.search(r"[^\W\d]{2}", text) and not re.search(r"\d", text) for text in texts)


def _compared(scene: Scene, claim: HasValue, readout: Readout) -> Finding:
    seen = f'the {claim.gauge} reads "{readout.quantity.text}" at {scene.where(readout.box)}'
    answer = satisfies(readout.quantity, claim.comparison, claim.amounts)
    if answer is None:
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (readout.box,))
    truth = readout.confidence if answer else 1 - readout.confidence
    return Finding(truth=truth, seen=seen, boxes=(readout.box,))


def _may_satisfy(claim: HasValue, readouts: list[Readout]) -> bool:
    family = claim.amounts[-1].family or _FAMILIES.get(claim.gauge, "")
    equal = claim.comparison is Comparison.EQUAL
    return any(
        satisfies(r.quantity, claim.comparison, claim.amounts) is not False
        for r in readouts
        if r.quantity.family == family or (equal and (not family or not r.quantity.family))
    )


def _nowhere(finder: Finder, claim: HasValue, readouts: list[Readout]) -> Finding | None:
    """The screen shows such values as numbers, and none of them is the wanted one."""
    wanted = claim.amounts[-1]
    alike = [r for r in readouts if r.quantity.family == wanted.family]
    if not alike or _may_satisfy(claim, readouts):
        return None
    if claim.comparison is not Comparison.EQUAL and not wanted.family:
        return None
    digits = re.search(r"\d(?:[\d.,:]*\d)?", wanted.text)
    assert digits is not None
    search = finder.search_for(Subject(name=digits[0]))
    if (
        search.first()
        and claim.comparison is Comparison.EQUAL
        and not _is_known(search.seen[-1].box, readouts)
    ):
        return None
    if doubt := absence_doubt(finder.scene, finder.scene.region):
        return doubt
    others = ", ".join(f'"{r.quantity.text}" at {finder.scene.where(r.box)}' for r in alike[:3])
    truth = max(0.03, *(1 - r.confidence for r in alike[:3])) if wanted.family else 0.05
    return Finding(
        truth=truth,
        seen=f"no such value is on the screen; it has {others}",
        from_absence=True,
        fails_only=True,
    )


def _is_known(box: Box, readouts: list[Readout]) -> bool:
    return any(readout.box.overlaps(box) for readout in readouts)
