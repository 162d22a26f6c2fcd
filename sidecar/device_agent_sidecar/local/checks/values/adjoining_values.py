"""Checks a value by the text that adjoins its label, where the screen model is not sure of it."""

import re
from dataclasses import replace

from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.glossary import synonyms_of
from device_agent_sidecar.claims.model import Form, HasValue
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.checks.basics.neighbours import (
    gap_y,
    same_row,
    to_the_left,
)
from device_agent_sidecar.local.checks.basics.shown_values import shown_by, shown_in
from device_agent_sidecar.local.checks.finding.label_values import Labelled
from device_agent_sidecar.local.checks.finding.labels import agreed, resting_on
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.checks.values.pairs import REACH, Label, adjoining, make_a_pair
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Role


def at_what_adjoins(scene: Scene, claim: HasValue, labelled: Labelled) -> Finding | None:
    """Check the texts beside and under each occurrence of a label. All must give one answer."""
    if claim.label.form is not Form.TEXT or claim.tally or covering(scene, scene.region):
        return None
    findings = []
    for candidate, _ in labelled:
        label = scene.page.at(candidate.box, Kind.TEXT)
        if not label or not (finding := _at_label(scene, claim, Label(label, candidate.box))):
            return None
        findings.append(resting_on(finding, candidate))
    return agreed(findings) if findings else None


def _at_label(scene: Scene, claim: HasValue, label: Label) -> Finding | None:
    findings = []
    for text in adjoining(scene, label):
        # The screen model may take a value for the second line of its label.
        wraps = text in scene.page.lines_of(label.first)
        shown = shown_in(scene, text.box) if wraps else shown_by(scene, text)
        finding = compare(scene, claim, [replace(shown, belongs=GOOD)])
        if finding and finding.truth > NO_IDEA:
            placed = not claim.underneath or text.box.top > label.box.centre[1]
            return finding if placed and make_a_pair(scene, label, text) else None
        findings += [finding] if finding else []
    if not findings or _is_spelt_near(scene, claim, label.first):
        return None
    finding = agreed(findings)
    return finding if finding.cause else replace(finding, truth=1 - FAIR, fails_only=True)


def _is_spelt_near(scene: Scene, claim: HasValue, label: Element) -> bool:
    """Tell whether the wanted value is in the label's row or close by, and no other label's."""
    digits = re.findall(r"[1-9]+", claim.value.name)[:1] if claim.amounts else []
    names = [fold(name) for name in (claim.value.name, *digits, *synonyms_of(claim.value.name))]
    texts = [one.box for one in passages_of(scene)]
    return any(
        any(name in fold(one.text) for name in names)
        for one in passages_of(scene)
        if gap_y(one.box, label.box) < REACH * label.box.height or label.role is Role.HEADING
        # In another row, it is the value of the text before it.
        if same_row(one.box, label.box)
        or one.first.role is Role.OPTION
        or not to_the_left(one.box, texts)
    )
