"""Checks a value by the text that adjoins its label, where the screen model is not sure of it."""

import re
from dataclasses import replace

from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.glossary import synonyms_of
from device_agent_sidecar.claims.model import Form, HasValue
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.checks.basics.neighbours import (
    gap_y,
    overhead,
    same_row,
    to_the_left,
    to_the_right,
    underneath,
)
from device_agent_sidecar.local.checks.basics.shown_values import shown_by, shown_in
from device_agent_sidecar.local.checks.finding.label_values import Labelled
from device_agent_sidecar.local.checks.finding.labels import agreed, resting_on
from device_agent_sidecar.local.checks.structure.columns import (
    adjoins,
    is_in_a_table,
    is_out_of_step,
)
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import differ_in_ink
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Flag, Kind, Role, Tie

# In heights of a label: how far under it a value may stand.
_REACH = 3
# How many times as far from other lines a label and its value are as from each other.
_SET_APART = 1.4
_NO_VALUE = (Role.OPTION, Role.SCALE, Role.KEY, Role.HINT, Role.TITLE, Role.HEADING)


def at_what_adjoins(scene: Scene, claim: HasValue, labelled: Labelled) -> Finding | None:
    """Check the texts beside and under each occurrence of a label. All must give one answer."""
    if claim.label.form is not Form.TEXT or claim.tally or covering(scene, scene.region):
        return None
    findings = []
    for candidate, _ in labelled:
        label = scene.page.at(candidate.box, Kind.TEXT)
        if not label or not (finding := _at_label(scene, claim, label)):
            return None
        findings.append(resting_on(finding, candidate))
    return agreed(findings) if findings else None


def _at_label(scene: Scene, claim: HasValue, label: Element) -> Finding | None:
    page, findings = scene.page, []
    for text in (one for one in page.of_kind(Kind.TEXT) if _may_be_its_value(page, label, one)):
        # The screen model may take a value for the second line of its label.
        wraps = text in page.lines_of(label)
        if wraps and not differ_in_ink(scene, label.box, text.box):
            continue
        shown = shown_in(scene, text.box) if wraps else shown_by(scene, text)
        finding = compare(scene, claim, [replace(shown, belongs=GOOD)])
        if finding and finding.truth > NO_IDEA:
            placed = not (claim.underneath and same_row(label.box, text.box))
            return finding if placed and _make_a_pair(scene, label, text) else None
        findings += [finding] if finding else []
    if not findings or _is_spelt_near(scene, claim, label):
        return None
    finding = agreed(findings)
    return finding if finding.cause else replace(finding, truth=1 - FAIR, fails_only=True)


def _may_be_its_value(page: Page, label: Element, text: Element) -> bool:
    owner, chance = page.owner(text)
    anothers = owner not in (None, label) and chance > UNCLEAR
    onward = same_row(label.box, text.box) or text.box.top - label.box.top > 0
    near = gap_y(label.box, text.box) < _REACH * label.box.height
    free = text.chance(*_NO_VALUE, Flag.COVERED) < UNCLEAR and text is not label
    controls = any(one.kind in TOGGLES and own > UNCLEAR for one, own in page.belongings(text))
    return onward and near and free and not (anothers or controls) and adjoins(page, label, text)


def _make_a_pair(scene: Scene, label: Element, text: Element) -> bool:
    """Tell whether two texts pair off in their row, or are much nearer each other than the rest."""
    page, texts = scene.page, [one.box for one in scene.page.of_kind(Kind.TEXT)]
    # Two labels of one grid or form are no pair.
    tied = page.belongs(text, label) > POSSIBLE or text.has_digit > LEANING
    if page.tie(label, Tie.SIBLING, text) > UNCLEAR and not tied:
        return False
    if same_row(label.box, text.box):
        alone = not (to_the_left(label.box, texts) or to_the_right(text.box, texts))
        return (alone or is_in_a_table(page, label, text)) and text.chance(Role.BUTTON) < POSSIBLE
    gaps = [gap_y(label.box, one) for one in overhead(label.box, texts)]
    gaps += [gap_y(text.box, one) for one in underneath(text.box, texts)]
    apart = all(gap > _SET_APART * gap_y(label.box, text.box) for gap in gaps)
    heads = label.chance(Role.TITLE, Role.HEADING) > LEANING
    unlike = text.has_digit > LEANING or differ_in_ink(scene, label.box, text.box)
    return apart and unlike and not heads and not is_out_of_step(page, label)


def _is_spelt_near(scene: Scene, claim: HasValue, label: Element) -> bool:
    """Tell whether the wanted value is in the label's row or close by, and no other label's."""
    digits = re.findall(r"[1-9]+", claim.value.name)[:1] if claim.amounts else []
    names = [fold(name) for name in (claim.value.name, *digits, *synonyms_of(claim.value.name))]
    texts = [one.box for one in passages_of(scene)]
    return any(
        any(name in fold(one.text) for name in names)
        for one in passages_of(scene)
        if gap_y(one.box, label.box) < _REACH * label.box.height or label.role is Role.HEADING
        # In another row, it is the value of the text before it.
        if same_row(one.box, label.box)
        or one.first.role is Role.OPTION
        or not to_the_left(one.box, texts)
    )
