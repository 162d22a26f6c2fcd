"""Whether the switch, checkbox or radio button that belongs to a label is drawn as on."""

import unicodedata

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Control
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.screen.widgets.pairing import Pairing, pairings
from device_agent_sidecar.local.screen.widgets.survey import Survey, share_inside
from device_agent_sidecar.local.screen.widgets.toggles import KINDS, Toggle, is_lit, toggles_in

_WORDS = {
    Control.SWITCH: ("on", "off"),
    Control.CHECKBOX: ("checked", "unchecked"),
    Control.RADIO: ("selected", "not selected"),
}
# The most that is believed of a knob that its colour contradicts.
_KNOB_ALONE = 0.8


def toggle_of(survey: Survey, label: Box, name: str, control: Control) -> Finding | None:
    """None where the label has no such control. The last box is the control's."""
    found = _of_kind(pairings(survey, label, right_to_left=_right_to_left(name)), control)
    found = [p for p in found if p.certain] or found
    findings = [
        read_toggle(survey, p.toggle, label, f"the {p.toggle.kind} {p.side} {name}") for p in found
    ]
    if not findings:
        return None
    boxes = tuple(box for finding in findings for box in finding.boxes)
    if not found[0].certain:
        seen = f"{findings[0].seen}, but it may belong to the label on its other side"
        return Finding.doubt(Cause.AMBIGUOUS, seen, boxes)
    if len({finding.truth > 0.5 for finding in findings}) > 1:
        return Finding.doubt(Cause.AMBIGUOUS, " and ".join(f.seen for f in findings), boxes)
    return findings[0]


def toggle_at(survey: Survey, box: Box, name: str) -> Finding | None:
    """Where the claim points at a control itself, as "the third switch" does."""
    found = toggles_in(survey, box.grown(box.height, box.height), box.height * 0.7)
    own = next((t for t in found if share_inside(box, t.box.grown(3, 3)) > 0.7), None)
    return None if own is None else read_toggle(survey, own, box, name)


def read_toggle(survey: Survey, toggle: Toggle, label: Box, subject: str) -> Finding:
    on = toggle.on
    if toggle.kind is Control.SWITCH:
        mirrored = _right_to_left(subject) and toggle.box.left < label.left
        on = _checked_by_colour(survey, toggle, 1 - on if mirrored else on)
    # Being a control at all is the lesser question once it sits where a control would.
    truth = 0.5 + (on - 0.5) * min(1.0, 0.5 + toggle.presence * 0.55)
    where = survey.scene.where(toggle.box)
    return Finding(
        truth=truth,
        seen=f"{subject} is {_WORDS[toggle.kind][truth < 0.5]}",
        boxes=(label, toggle.box),
        steps=(f"{toggle.kind} at {where}: control {toggle.presence:.3f}, on {on:.3f}",),
    )


def _checked_by_colour(survey: Survey, switch: Toggle, on: float) -> float:
    """A right-to-left layout mirrors its switches, and puts them at the left edge."""
    if is_lit(survey, switch):
        return max(on, 1 - _KNOB_ALONE)
    at_left_edge = switch.box.left < 2 * switch.box.width
    return min(on, _KNOB_ALONE) if at_left_edge else on


def _of_kind(found: list[Pairing], control: Control) -> list[Pairing]:
    if control not in KINDS:
        return found
    if (named := [p for p in found if p.toggle.kind is control]) or control is Control.SWITCH:
        return named
    # Round checkboxes and ticked radio buttons are common.
    return [p for p in found if p.toggle.kind is not Control.SWITCH]


def _right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
