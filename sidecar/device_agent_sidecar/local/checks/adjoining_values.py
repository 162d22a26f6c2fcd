"""Checks a value by the text that adjoins its label, where the screen model is not sure of it."""

from dataclasses import replace

from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.glossary import synonyms_of
from device_agent_sidecar.claims.model import Form, HasValue
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.absence import covering
from device_agent_sidecar.local.checks.columns import adjoins, is_out_of_step
from device_agent_sidecar.local.checks.labels import agreed, resting_on
from device_agent_sidecar.local.checks.matching_values import compare
from device_agent_sidecar.local.checks.neighbours import (
    aligned,
    gap_y,
    like_sized,
    overhead,
    same_row,
    to_the_left,
    to_the_right,
    underneath,
)
from device_agent_sidecar.local.checks.shown_values import Labelled, shown_by, shown_in
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import differ_in_ink
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Flag, Kind, Role

# In heights of a label: how far under it a value may stand.
_REACH = 3
# How many times as far from other lines a label and its value are as from each other.
_SET_APART = 1.4
_FEWEST_ROWS = 3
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
        if wraps and not _begins_anew(scene, label, text):
            continue
        shown = shown_in(scene, text.box) if wraps else shown_by(scene, text)
        finding = compare(scene, claim, [replace(shown, belongs=GOOD)])
        if finding and finding.truth > NO_IDEA:
            return finding if _make_a_pair(page, label, text) and not claim.underneath else None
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


def _begins_anew(scene: Scene, label: Element, line: Element) -> bool:
    """Tell whether a line is in another colour than the one above, or has a capital after it."""
    above, words = (scene.text.read(one.box).text.split() or [""] for one in (label, line))
    capital = above[-1].islower() and words[0].istitle()
    return capital or differ_in_ink(scene, label.box, line.box)


def _make_a_pair(page: Page, label: Element, text: Element) -> bool:
    """Tell whether two texts are alone in their row, or much nearer each other than the rest."""
    texts = [one.box for one in page.of_kind(Kind.TEXT)]
    tied = page.belongs(text, label) > POSSIBLE
    if same_row(label.box, text.box):
        alone = not (to_the_left(label.box, texts) or to_the_right(text.box, texts))
        return (alone or _is_in_a_table(page, label, text)) and (
            tied or text.chance(Role.BUTTON) < POSSIBLE
        )
    gap = _SET_APART * gap_y(label.box, text.box)
    apart = all(gap_y(label.box, one) > gap for one in overhead(label.box, texts))
    apart = apart and all(gap_y(text.box, one) > gap for one in underneath(text.box, texts))
    heads = label.chance(Role.TITLE, Role.HEADING) > LEANING
    return apart and not heads and not is_out_of_step(page, label)


def _is_in_a_table(page: Page, label: Element, text: Element) -> bool:
    """Tell whether other rows have such a pair too, and no number could lead its label."""
    texts = {one.box: one for one in page.of_kind(Kind.TEXT)}
    rows = [box for box in texts if aligned(box, label.box) and like_sized(box, label.box)]
    paired = [
        row for row in rows if any(aligned(b, text.box) for b in to_the_right(row, texts)[:1])
    ]
    leading = (texts[box] for box in to_the_left(label.box, texts)[:1])
    return len(paired) >= _FEWEST_ROWS and not any(
        one.has_digit > UNCLEAR and text.has_digit > UNCLEAR for one in leading
    )


def _is_spelt_near(scene: Scene, claim: HasValue, label: Element) -> bool:
    """Tell whether the wanted value is in the label's row or close by, and no other label's."""
    digits = [str(one.amounts[0].copy_abs().normalize()).partition("E")[0] for one in claim.amounts]
    names = [fold(name) for name in (claim.value.name, *digits, *synonyms_of(claim.value.name))]
    return any(
        any(name in fold(one.text) for name in names)
        and not _is_anothers(scene.page, one.first, label)
        for one in passages_of(scene)
        if gap_y(one.box, label.box) < _REACH * label.box.height or label.role is Role.HEADING
    )


def _is_anothers(page: Page, text: Element, label: Element) -> bool:
    """Tell whether a text follows another label in a row of its own, or is tied to one."""
    texts = [one.box for one in page.of_kind(Kind.TEXT)]
    owner, chance = page.owner(text)
    in_a_row = not same_row(text.box, label.box) and bool(to_the_left(text.box, texts))
    return text.role is not Role.OPTION and (
        in_a_row or (owner not in (None, label) and chance > FAIR)
    )
