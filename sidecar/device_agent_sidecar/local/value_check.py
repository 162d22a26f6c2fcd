"""Claims about the value that a label has."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.model import HasValue, Target, Wording
from device_agent_sidecar.claims.quantity import Quantity, quantities_in, quantity_of
from device_agent_sidecar.claims.vocabulary import Control, State
from device_agent_sidecar.local import text_rules
from device_agent_sidecar.local.absence import covering
from device_agent_sidecar.local.comparing import satisfies
from device_agent_sidecar.local.finder import Finder
from device_agent_sidecar.local.finding import NO_IDEA, Finding
from device_agent_sidecar.local.gauges import check_unlabelled
from device_agent_sidecar.local.hunt import NEGLIGIBLE, SURE, Candidate
from device_agent_sidecar.local.labels import agreed, resting_on
from device_agent_sidecar.local.neighbours import gap_y, same_row
from device_agent_sidecar.local.slots import Side, Slot, slots_of
from device_agent_sidecar.local.text_search import find_text, is_listed
from device_agent_sidecar.reading.folding import fold


def check_value(finder: Finder, claim: HasValue) -> Finding:
    no_label, labelled = slots_of(finder, claim.label)
    read = _number if claim.amounts else _words
    findings = [
        covering(finder.scene, finding.boxes[0].grown(label.box.height, 0))
        or resting_on(finding, label)
        for label, slots in labelled
        if (finding := read(finder, claim, label, slots))
    ]
    if findings:
        return agreed(findings)
    if no_label and no_label.target_missing and claim.label.wording is Wording.QUOTED:
        return no_label
    fallback = check_unlabelled(finder, claim) if claim.amounts else _absent_words(finder, claim)
    return fallback or Finding.doubt(
        no_label.cause or Cause.TARGET_NOT_FOUND if no_label else Cause.TARGET_NOT_FOUND,
        no_label.seen if no_label else f"no value was made out at {claim.label.called}",
    )


def _number(finder: Finder, claim: HasValue, label: Candidate, slots: list[Slot]) -> Finding | None:
    readings = [(slot, q) for slot in slots for q in _quantities(slot, claim.amounts[-1])]
    stacked = [slot.gap for slot, _ in readings if slot.side in (Side.ABOVE, Side.BELOW)]
    in_row = any(slot.side is Side.RIGHT for slot, _ in readings)
    findings = []
    for slot, quantity in readings:
        # Of the numbers over and under a label, the much nearer one is its own.
        farther = slot.side in (Side.ABOVE, Side.BELOW) and slot.gap > 1.5 * min(stacked) + 0.2
        if farther or (not slot.close and in_row):
            continue
        if (
            slot.side is Side.RIGHT
            and slot.gap > 4
            and stacked
            and min(stacked) < 1.25
            and _is_taken(finder, slot)
        ):
            continue
        answer = satisfies(quantity, claim.comparison, claim.amounts)
        finding = _reading(finder, claim, slot, answer)
        findings.append(
            replace(finding, cause=Cause.AMBIGUOUS)
            if slot.side is Side.RIGHT
            and slot.has_rivals
            and answer is False
            and _rival_fits(finder, claim, slot)
            else finding
        )
    return agreed(findings) if findings else None


def _is_taken(finder: Finder, slot: Slot) -> bool:
    """A number far along the row that has a caption of its own."""
    near = finder.scene.text.boxes(slot.box.grown(0, 2 * slot.box.height))
    return any(not same_row(box, slot.box) for box in near)


def _rival_fits(finder: Finder, claim: HasValue, slot: Slot) -> bool:
    row = slot.box._replace(right=finder.scene.frame.right)
    others = (q for line in finder.scene.text.lines(row) for q in quantities_in(line.text))
    return any(satisfies(other, claim.comparison, claim.amounts) for other in others)


def _quantities(slot: Slot, wanted: Quantity) -> list[Quantity]:
    """The slot's one number; among several, those whose unit marks them as the wanted sort."""
    if whole := quantity_of(slot.text.strip(" >›")):
        return [whole] if whole.family in ("", wanted.family) or not wanted.family else []
    found = list(quantities_in(slot.text))
    if not wanted.family or not slot.close or slot.side is Side.ABOVE:
        return []
    rest = slot.text
    for quantity in found:
        rest = rest.replace(quantity.text, "")
    # Other words may make it another thing's number: "Limit 50 km/h".
    if sum(map(str.isalpha, rest)) > 1:
        return []
    return [quantity for quantity in found if quantity.family == wanted.family]


def _reading(finder: Finder, claim: HasValue, slot: Slot, answer: bool | None) -> Finding:
    seen = f'{claim.label.called} reads "{slot.text}" at {finder.scene.where(slot.box)}'
    if answer is None:
        return Finding.doubt(
            Cause.LOW_CONFIDENCE, f"{seen}, which may or may not be that", (slot.box,)
        )
    return Finding(
        truth=slot.confidence if answer else 1 - slot.confidence,
        seen=seen,
        boxes=(slot.box,),
        by_hierarchy=is_listed(finder.scene, slot.text, slot.box),
    )


def _words(finder: Finder, claim: HasValue, label: Candidate, slots: list[Slot]) -> Finding | None:
    if option := _as_an_option(finder, claim, label, slots):
        return option
    slots = [slot for slot in slots if slot.side is not Side.ABOVE]
    answers = [(slot, _spells(finder, claim.value, slot)) for slot in slots]
    for slot, answer in answers:
        if answer and (slot.close or slot.side is Side.INLINE) and not slot.has_rivals:
            return _reading(
                finder, claim, replace(slot, confidence=max(slot.confidence, 0.99)), True
            )
    for slot, answer in answers:
        if answer is not False:
            return _reading(finder, claim, slot, None)
    for slot, _ in answers:
        reversed_ = fold(claim.value.name) in fold(slot.text)
        if (
            slot.close
            and not slot.has_rivals
            and (reversed_ or claim.value.wording is not Wording.DESCRIPTION)
        ):
            # The slot may be a subtitle, with the value shown in some other way.
            return replace(
                _reading(finder, claim, replace(slot, confidence=0.98), False),
                fails_only=len(slots) > 1,
            )
    return None


def _spells(finder: Finder, value: Target, slot: Slot) -> bool | None:
    """None where the slot holds the value among other words, or something very like it."""
    wanted, text = (text_rules.without_edge_marks(t.strip(" >›")) for t in (value.name, slot.text))
    if fold(wanted, exact=value.exact) == fold(text, exact=value.exact):
        return True
    if not finder.scene.text.can_read(value.name):
        return None
    sightings = list(
        find_text(finder.scene, value.name, slot.box.grown(2, slot.box.height), exact=value.exact)
    )
    if any(s.whole and s.probability >= SURE and s.box.overlaps(slot.box) for s in sightings):
        return True
    doubtful = any(s.probability > NEGLIGIBLE for s in sightings) or slot.text.endswith(("..", "…"))
    return None if doubtful else False


def _as_an_option(
    finder: Finder, claim: HasValue, label: Candidate, slots: list[Slot]
) -> Finding | None:
    """ "Theme is Dark" where Dark is one of the choices under or beside "Theme"."""
    if any(slot.side is Side.INLINE for slot in slots):
        return None
    scene, box = finder.scene, label.box
    area = box._replace(
        left=box.left - 4 * box.height, right=scene.frame.right, bottom=box.bottom + 16 * box.height
    )
    for found in find_text(scene, claim.value.name, area, thorough=False):
        if not found.whole or found.probability < SURE or found.box.overlaps(box):
            continue
        state = finder.widgets.state(
            scene, found.match.line.box, claim.value.called, Control.RADIO, State.ON
        )
        if state.cause is not Cause.TARGET_NOT_FOUND:
            # A radio button further down may belong to the next heading.
            own = state.truth < NO_IDEA or gap_y(found.box, box) < 9 * box.height
            return replace(
                state,
                boxes=(found.box, *state.boxes),
                cause=state.cause if own else Cause.AMBIGUOUS,
            )
        if not any(slot.box.overlaps(found.box) for slot in slots) and (
            same_row(found.box, box)
            or any(slot.has_rivals and same_row(slot.box, found.box) for slot in slots)
        ):
            return Finding.doubt(
                Cause.AMBIGUOUS,
                f"{found.name} is one of several texts at {claim.label.called}",
                (found.box,),
            )
    return None


def _absent_words(finder: Finder, claim: HasValue) -> Finding | None:
    """A quoted value that is nowhere on the screen is not the label's either."""
    value = claim.value
    if value.wording is not Wording.QUOTED:
        return None
    hunt = finder.hunt(value)
    if hunt.first():
        return None
    absent = hunt.not_found()
    return replace(absent, fails_only=True) if absent.truth < NO_IDEA else None
