"""Which number belongs to a label, and whether it is the one that a claim wants."""

import re
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.model import HasValue
from device_agent_sidecar.claims.quantity import Quantity, plain_form, quantities_in, quantity_of
from device_agent_sidecar.claims.vocabulary import Comparison
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks.comparing import satisfies
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.labels import agreed
from device_agent_sidecar.local.checks.neighbours import apart_from, same_row
from device_agent_sidecar.local.checks.slots import Slot, SlotSide
from device_agent_sidecar.local.checks.target_search import TargetCandidate
from device_agent_sidecar.local.checks.word_values import reading_of
from device_agent_sidecar.local.screen.scene import Scene

_STACKED = (SlotSide.ABOVE, SlotSide.BELOW)
_BOUND = re.compile(r"[<>≤≥~≈]=? ?[-+$€£¥]?[0-9]")


def number_at(
    finder: Finder, claim: HasValue, label: TargetCandidate, slots: list[Slot]
) -> Finding | None:
    scene = finder.scene
    if bounded := next((slot for slot in slots if _is_a_bound(slot)), None):
        return reading_of(scene, claim, bounded, None)
    readings = [(slot, q) for slot in slots for q in _quantities(slot, claim.amounts[-1])]
    numbered = [slot for slot, _ in readings]
    findings = [
        _compared(scene, claim, label, slot, quantity)
        for slot, quantity in readings
        if _is_its_own(scene, slot, numbered)
    ]
    if not findings:
        return _another_measure(scene, claim, slots)
    finding = agreed(findings)
    # Which of two numbers is the label's, a model may well see.
    unsure = finding.cause is Cause.AMBIGUOUS
    return replace(finding, cause=Cause.LOW_CONFIDENCE) if unsure else finding


def _is_a_bound(slot: Slot) -> bool:
    """ "<50 km" is not 50 km; "< 22° >" is a stepper."""
    text = plain_form(slot.text).strip()
    is_tied = slot.close or slot.side is SlotSide.RIGHT
    return is_tied and bool(_BOUND.search(text)) and not re.fullmatch(r"<[^<>]*>", text)


def _quantities(slot: Slot, wanted: Quantity) -> list[Quantity]:
    """The slot's one number; among several, those whose unit marks them as the wanted sort."""
    if whole := _whole_quantity(slot):
        return [whole] if whole.family in ("", wanted.family) or not wanted.family else []
    found = list(quantities_in(slot.text))
    if not wanted.family or not slot.close or slot.side is SlotSide.ABOVE:
        return []
    rest = slot.text
    for quantity in found:
        rest = rest.replace(quantity.text, "")
    # Other words may make it another thing's number: "Limit 50 km/h".
    if sum(map(str.isalpha, rest)) > 1:
        return []
    return [quantity for quantity in found if quantity.family == wanted.family]


def _whole_quantity(slot: Slot) -> Quantity | None:
    """Without a chevron, or a rate in brackets: "€12.87 (€0.39/kWh)"."""
    return quantity_of(re.sub(r"[(（][^()]*/[^()]*[)）]$", "", slot.text).strip(" >›"))


def _is_its_own(scene: Scene, slot: Slot, numbered: list[Slot]) -> bool:
    """Rather than the number of the label above, below or beside."""
    gaps = [other.gap for other in numbered if other.side in _STACKED and other.close]
    if slot.side in _STACKED:
        in_row = any(other.side is SlotSide.RIGHT for other in numbered)
        farther = bool(gaps) and slot.gap > 1.5 * min(gaps) + 0.2
        return not farther and (slot.close or (not in_row and slot.gap < 2.2))
    if slot.side is SlotSide.RIGHT and slot.gap > 4 and gaps:
        captions = scene.text.boxes(slot.box.grown(0, 2 * slot.box.height))
        return all(same_row(box, slot.box) for box in captions)
    return slot.close or slot.side is SlotSide.RIGHT


def _compared(
    scene: Scene, claim: HasValue, label: TargetCandidate, slot: Slot, quantity: Quantity
) -> Finding:
    answer = satisfies(quantity, claim.comparison, claim.amounts)
    rivals = {satisfies(q, claim.comparison, claim.amounts) for q in _rivals(scene, label, slot)}
    # That a wrong number is the very one claimed is unlikely; that it is under 90 is not.
    guessable = not answer or claim.comparison is not Comparison.EQUAL
    if guessable and answer is not None and (not answer) in rivals:
        answer = None
    return reading_of(scene, claim, slot, answer)


def _rivals(scene: Scene, label: TargetCandidate, slot: Slot) -> list[Quantity]:
    """Other numbers that may be the label's: the rest of its row, or a much larger one near."""
    box = label.box
    near = []
    if slot.side is SlotSide.RIGHT and slot.has_rivals:
        near = scene.text.boxes(slot.box._replace(right=scene.frame.right))
    elif slot.side in _STACKED:
        reach = box._replace(right=box.right + 12 * box.height).grown(0, 2 * box.height)
        near = [b for b in scene.text.boxes(reach) if b.height > 1.4 * slot.box.height]
    lines = map(scene.text.read, apart_from(slot.box, near))
    return [quantity for line in lines for quantity in quantities_in(line.text)]


def _another_measure(scene: Scene, claim: HasValue, slots: list[Slot]) -> Finding | None:
    """A label whose one value is "15000 mL" does not show "76250 Wh"."""
    tied = [slot for slot in slots if slot.close and slot.side is not SlotSide.ABOVE]
    if len(tied) != 1 or tied[0].has_rivals or claim.comparison is not Comparison.EQUAL:
        return None
    quantity = _whole_quantity(tied[0])
    if quantity is None or quantity.amounts == claim.amounts[0].amounts:
        return None
    finding = reading_of(scene, claim, tied[0], False)
    return replace(finding, truth=min(NO_IDEA, finding.truth + 0.03), fails_only=True)
