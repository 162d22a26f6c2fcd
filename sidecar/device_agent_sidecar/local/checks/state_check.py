"""Claims that a control is on, selected or enabled."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, InState, Showing
from device_agent_sidecar.claims.vocabulary import Control, Overlay, State
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks.absence import covering
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.labels import agreed, labels_of, resting_on
from device_agent_sidecar.local.checks.neighbours import to_the_right
from device_agent_sidecar.local.checks.slots import Slot, slots_of
from device_agent_sidecar.local.checks.target_search import SURE, TargetCandidate


def check_state(finder: Finder, claim: InState) -> Finding:
    target = claim.target
    search, labels = labels_of(finder, target)
    if isinstance(labels, Finding):
        return _spelt_state(finder, claim) or labels
    if target.every and len(labels) < 2:
        return Finding.doubt(
            Cause.TARGET_NOT_FOUND, f"only one was found: {search.account(labels[0])}"
        )
    labels = labels if target.every else _in_front(finder, labels)
    findings = [_state_at(finder, claim, label, several=len(labels) > 1) for label in labels]
    # A label that also stands as a title has no control there.
    with_control = [f for f in findings if f.cause is not Cause.TARGET_NOT_FOUND or target.every]
    if not with_control:
        return _spelt_state(finder, claim) or findings[0]
    finding = agreed(with_control)
    if target.every and finding.cause is Cause.AMBIGUOUS:
        # Some are and some are not, so neither "all are on" nor "all are off" is true.
        doubt = max(min(f.truth for f in findings), 1 - max(f.truth for f in findings))
        return replace(finding, truth=doubt, cause=None, by_pixels=True, target_missing=True)
    return finding


def _state_at(finder: Finder, claim: InState, label: TargetCandidate, *, several: bool) -> Finding:
    scene, name = finder.scene, claim.target.called
    finding = finder.widgets.state(scene, label.box, name, claim.control, claim.state)
    if several:
        placed = f"{name} at {scene.where(label.box)}"
        finding = replace(finding, seen=finding.seen.replace(name, placed, 1))
    hidden = (covering(scene, box) for box in finding.boxes)
    return next(filter(None, hidden), None) or resting_on(finding, label)


def _spelt_state(finder: Finder, claim: InState) -> Finding | None:
    """A state in words: "Night Mode" with "OFF" beside it, or "Wi-Fi is on"."""
    on_or_off = claim.state in (State.ON, State.ENABLED) and claim.control is not Control.BUTTON
    if not on_or_off or claim.target.form is not Form.TEXT or claim.target.rank:
        return None
    findings = [
        finding
        for label, slots in slots_of(finder, claim.target)[1]
        for slot in slots
        if (finding := _state_in(finder, claim, label, slot))
    ]
    return agreed(findings) if findings else None


def _state_in(finder: Finder, claim: InState, label: TargetCandidate, slot: Slot) -> Finding | None:
    word = lexicon().meaning("SPELT_STATE", slot.text.rstrip(".。"))
    if word is None or not slot.close:
        return None
    if slot.has_rivals:
        return _segments(finder, claim, label, slot, is_on=word == "on")
    truth = slot.confidence if word == "on" else 1 - slot.confidence
    seen = f'{claim.target.called} reads "{slot.text}" at {finder.scene.where(slot.box)}'
    return (
        resting_on(Finding(truth=truth, seen=seen, boxes=(slot.box,)), label)
        if truth != NO_IDEA
        else None
    )


def _segments(
    finder: Finder, claim: InState, label: TargetCandidate, slot: Slot, *, is_on: bool
) -> Finding | None:
    """ "Off | On" side by side are two buttons, and the one that stands out is the state."""
    scene = finder.scene
    rivals = map(scene.text.read, to_the_right(slot.box, scene.text.boxes())[:1])
    if [lexicon().meaning("SPELT_STATE", line.text) for line in rivals] != [("on", "off")[is_on]]:
        return None
    name = f'"{slot.text}" beside {claim.target.called}'
    chosen = finder.widgets.state(scene, slot.box, name, Control.TAB, State.HIGHLIGHTED)
    return None if chosen.cause else resting_on(chosen if is_on else chosen.negated(), label)


def _in_front(finder: Finder, labels: list[TargetCandidate]) -> list[TargetCandidate]:
    """A dialog's choices often repeat the words of the page that it dims."""
    if len(labels) < 2 or (popup := finder.overlay(Showing(Overlay.POPUP))).truth < SURE:
        return labels
    return [label for label in labels if popup.boxes[0].contains(*label.box.centre)] or labels
