"""Whether the words at a label are the value that a claim wants."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue, Subject, Wording
from device_agent_sidecar.claims.vocabulary import Control, State
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks import text_rules
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.neighbours import gap_y, same_row
from device_agent_sidecar.local.checks.slots import Slot, SlotSide
from device_agent_sidecar.local.checks.target_search import NEGLIGIBLE, SURE, TargetCandidate
from device_agent_sidecar.local.checks.text_search import find_text, is_listed
from device_agent_sidecar.local.screen.scene import Scene

_MATCHED, _DIFFERENT = 0.99, 0.98


def words_at(
    finder: Finder, claim: HasValue, label: TargetCandidate, slots: list[Slot]
) -> Finding | None:
    if option := _as_an_option(finder, claim, label, slots):
        return option
    scene = finder.scene
    answers = [(s, _spells(scene, claim.value, s)) for s in slots if s.side is not SlotSide.ABOVE]
    for slot, answer in answers:
        if answer and slot.close and not slot.has_rivals:
            sure = replace(slot, confidence=max(slot.confidence, _MATCHED))
            return reading_of(scene, claim, sure, True)
    for slot, answer in answers:
        if answer is not False:
            return reading_of(scene, claim, slot, None)
    for slot, _ in answers:
        if slot.close and not slot.has_rivals and _rules_out(claim.value, slot.text):
            finding = reading_of(scene, claim, replace(slot, confidence=_DIFFERENT), False)
            # The slot may be a subtitle, with the value shown in some other way.
            return replace(finding, fails_only=len(answers) > 1)
    return None


def reading_of(scene: Scene, claim: HasValue, slot: Slot, answer: bool | None) -> Finding:
    seen = f'{claim.label.called} reads "{slot.text}" at {scene.where(slot.box)}'
    if answer is None:
        unsure = f"{seen}, which may or may not be that"
        return Finding.doubt(Cause.LOW_CONFIDENCE, unsure, (slot.box,))
    return Finding(
        truth=slot.confidence if answer else 1 - slot.confidence,
        seen=seen,
        boxes=(slot.box,),
        by_hierarchy=is_listed(scene, slot.text, slot.box),
    )


def _rules_out(value: Subject, text: str) -> bool:
    """Bare words such as "fine" may describe a value that is spelt otherwise."""
    if value.wording is not Wording.DESCRIPTION or fold(value.name) in fold(text):
        return True
    wanted, seen = (lexicon().meaning("OPPOSITES", words) for words in (value.name, text))
    return f"not {wanted}" == seen or wanted == f"not {seen}"


def _spells(scene: Scene, value: Subject, slot: Slot) -> bool | None:
    """None where the slot holds the value among other words, or something very like it."""
    wanted, text = (text_rules.without_edge_marks(t.strip(" >›")) for t in (value.name, slot.text))
    if fold(wanted, exact=value.exact) == fold(text, exact=value.exact):
        return True
    if not scene.text.can_read(value.name):
        return None
    area = slot.box.grown(2, slot.box.height)
    sightings = list(find_text(scene, value.name, area, exact=value.exact))
    sure = (s for s in sightings if s.probability >= SURE and s.box.overlaps(slot.box))
    if any(s.whole or value.partial for s in sure):
        return True
    doubtful = any(s.probability > NEGLIGIBLE for s in sightings) or slot.text.endswith(("..", "…"))
    return None if doubtful else False


def _as_an_option(
    finder: Finder, claim: HasValue, label: TargetCandidate, slots: list[Slot]
) -> Finding | None:
    """ "Theme is Dark" where Dark is one of the choices under or beside "Theme"."""
    if any(slot.side is SlotSide.INLINE for slot in slots):
        return None
    scene, box = finder.scene, label.box
    area = box._replace(
        left=box.left - 4 * box.height, right=scene.frame.right, bottom=box.bottom + 16 * box.height
    )
    for found in find_text(scene, claim.value.name, area, thorough=False):
        if not found.whole or found.probability < SURE or found.box.overlaps(box):
            continue
        option = found.match.line.box
        state = finder.widgets.state(scene, option, claim.value.called, Control.RADIO, State.ON)
        if state.cause is not Cause.TARGET_NOT_FOUND:
            # A radio button further down may belong to the next heading.
            own = state.truth < NO_IDEA or gap_y(option, box) < 9 * box.height
            cause = state.cause if own else Cause.LOW_CONFIDENCE
            return replace(state, boxes=(option, *state.boxes), cause=cause)
        in_a_slot = any(slot.box.overlaps(option) for slot in slots)
        rows = [box, *(slot.box for slot in slots if slot.has_rivals)]
        if not in_a_slot and any(same_row(option, row) for row in rows):
            seen = f"{found.name} is one of several texts at {claim.label.called}"
            return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (option,))
    return None
