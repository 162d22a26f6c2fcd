"""The label that a claim about a state, a value, a colour or a position speaks of."""

import re
from collections.abc import Sequence
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.glossary import synonyms_of, translations_of
from device_agent_sidecar.claims.model import Form, Near, Subject, Wording
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Relation, Role
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.neighbours import gap_y
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.target_search import (
    NEGLIGIBLE,
    SURE,
    TargetCandidate,
    TargetSearch,
)
from device_agent_sidecar.local.screen.passages import labels_like, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Flag
from device_agent_sidecar.local.screen.toggles import toggles_at

_CONTROLS = (Role.SWITCH, Role.CHECKBOX, Role.RADIO, Role.BUTTON, Role.TAB)
# In words. Nobody gives all of a label that is as long as this.
_A_SENTENCE = 5


def labels_of(
    finder: Finder, target: Subject
) -> tuple[TargetSearch, list[TargetCandidate] | Finding]:
    """Each label that the target may mean, or else what follows from there being none."""
    search = finder.search_for(target)
    labels = search.every(thorough=bool(target.rank) or target.every)
    # "Third PiP" may be a label, and not the third of several.
    if (target.rank or not labels) and (longer := finder.literally(target)):
        return longer, longer.every()
    if not labels and (listed := search.in_longer_label()):
        return search, [listed]
    if not labels and (shaped := finder.by_role(target)) and (found := shaped.every()):
        return shaped, shaped.ranked() if target.rank else found
    for name in () if labels else _other_spellings(finder.scene, target):
        other = finder.search_for(replace(target, name=name, wording=Wording.DESCRIPTION))
        if found := other.every():
            return other, found
    if not labels:
        return search, _perhaps_elsewhere(search) or _in_part(finder, target) or _no_label(search)
    if target.rank:
        return search, search.ranked()
    headings = [
        box
        for zone, place in zip(search.zones, target.places, strict=True)
        if isinstance(place, Near) and place.relation is Relation.WITH
        for box in zone.landmarks
    ]
    if len(headings) == 1 and not target.every:
        in_view = in_front(finder.scene, labels)
        return search, [min(in_view, key=lambda label: gap_y(label.box, headings[0]))]
    return search, labels


def agreed(findings: Sequence[Finding]) -> Finding:
    """The answer that several candidates share. Two that disagree make the claim ambiguous."""
    weakest = min(findings, key=lambda finding: (not finding.cause, abs(finding.truth - NO_IDEA)))
    plain = [
        finding
        for finding in findings
        if not finding.cause and abs(finding.truth - NO_IDEA) > LEANING - NO_IDEA
    ]
    yes, no = ([f for f in plain if (f.truth > NO_IDEA) == side] for side in (True, False))
    boxes = tuple(box for finding in findings for box in finding.boxes)
    if yes and no:
        return Finding.doubt(
            Cause.AMBIGUOUS, f"two candidates: {yes[0].seen}, and {no[0].seen}", boxes
        )
    return replace(weakest, boxes=boxes, fails_only=any(f.fails_only for f in findings))


def resting_on(finding: Finding, label: TargetCandidate) -> Finding:
    """No answer about a label is surer than the label."""
    if label.fit < SURE:
        finding = replace(finding, fails_only=True, seen=f"{finding.seen}, {label.remark}")
        label = replace(label, fit=1.0)
    truth = NO_IDEA + (finding.truth - NO_IDEA) * (1 + label.strength) / 2
    return replace(finding, truth=truth, boxes=(*finding.boxes, label.box))


def _other_spellings(scene: Scene, target: Subject) -> list[str]:
    """List the texts on the screen that spell a label otherwise.

    "夜间模式（Night Mode）" gives one label twice, and Android calls a main switch "Use X".
    """
    if target.form is not Form.TEXT or target.wording is Wording.QUOTED or target.rank:
        return []
    gloss = re.fullmatch(r"(.+?) ?[(（](.+)[)）]", target.name)
    if gloss and has_han(gloss[1]) != has_han(gloss[2]):
        return [gloss[2], gloss[1]]
    main_switch = [] if has_han(target.name) else [f"Use {target.name}"]
    others = translations_of if target.noun == "button" else synonyms_of
    return (
        []
        if target.every
        else [*main_switch, *others(target.name), *labels_like(scene, target.name)]
    )


def _perhaps_elsewhere(search: TargetSearch) -> list[TargetCandidate]:
    """The labels whose place is in doubt: what is false of them all fails wherever they are."""
    if search.target.rank or search.target.every or absence_doubt(search.scene, search.area):
        return []
    likely = [seen for seen in search.seen if seen.strength > NEGLIGIBLE]
    whole = [seen for seen in likely if getattr(seen.sighting, "whole", True)]
    return whole if all(seen.sighting.probability >= SURE for seen in whole) else []


def _in_part(finder: Finder, target: Subject) -> list[TargetCandidate]:
    """The one longer label that has a control's words. It may be another's, so it can only fail."""
    if target.form is not Form.TEXT or target.noun not in _CONTROLS or target.rank or target.every:
        return []
    wanted = gist_of(target.name)
    longer = [p for p in passages_of(finder.scene) if wanted.words and not p.gist.lacks(wanted)]
    if len(longer) > 1:
        longer = [one for one in longer if toggles_at(finder.scene, one.first)]
    if len(longer) != 1 or longer[0].gist.moods != wanted.moods or target.wording is Wording.QUOTED:
        return []
    found = finder.search_for(replace(target, name=longer[0].text)).every()
    if target.noun == Role.CHECKBOX and len(longer[0].gist.words) >= _A_SENTENCE:
        return found
    return [replace(one, fit=NO_IDEA, remark="whose label has more words") for one in found]


def _no_label(search: TargetSearch) -> Finding:
    target, absent = search.target, search.not_found()
    if absent.cause or absent.truth > 2 * NEGLIGIBLE:
        return replace(absent, truth=NO_IDEA, cause=absent.cause or Cause.LOW_CONFIDENCE)
    # "Bluetooth is on" may be true of a screen that has only an icon for it.
    spelt = target.wording is Wording.QUOTED or (target.noun and not target.literal.islower())
    loose = target.form is Form.TEXT and (not spelt or (target.icon and target.noun == "button"))
    if loose or target.form in (Form.CONTROL, Form.ELEMENT, Form.ICON):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, absent.seen)
    return replace(absent, target_missing=True)


def in_front(scene: Scene, labels: list[TargetCandidate]) -> list[TargetCandidate]:
    """A dialog's choices often repeat the words of the page that it dims."""
    elements = [scene.page.at(label.box, *SMALL_KINDS) for label in labels]
    behind = [element and element.chance(Flag.COVERED) > UNCLEAR for element in elements]
    return [label for label, dimmed in zip(labels, behind, strict=True) if not dimmed] or labels
