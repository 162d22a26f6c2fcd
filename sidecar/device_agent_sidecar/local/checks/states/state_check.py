"""Claims that a control is on, selected, enabled or empty, or that a lamp is lit."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.icon_words import icon_named
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, InState, Subject, Unchecked, Wording
from device_agent_sidecar.claims.vocabulary import Control, State
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.checks.basics.colours import PLATED
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import agreed, in_front, labels_of, resting_on
from device_agent_sidecar.local.checks.search.dot_check import check_dot
from device_agent_sidecar.local.checks.search.roles import may_be_a_button
from device_agent_sidecar.local.checks.search.target_search import SURE, TargetCandidate
from device_agent_sidecar.local.checks.states.control_names import IN_A_FIELD, other_names_of
from device_agent_sidecar.local.checks.states.emptiness import check_empty, of_any_field
from device_agent_sidecar.local.checks.states.empty_lists import check_empty_list
from device_agent_sidecar.local.checks.states.focus import by_its_caret
from device_agent_sidecar.local.checks.states.lamp_check import check_lit
from device_agent_sidecar.local.checks.states.spelt_states import spelt_state, stated
from device_agent_sidecar.local.checks.states.unlabelled_states import (
    faded,
    of_an_alarm,
    of_any_such,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.states import LabelledControl
from device_agent_sidecar.local.screen.stencils import is_hollow
from device_agent_sidecar.local.screen.terms import Bar, Kind, Tie

# A player has these as icons that light up.
_TOGGLING = ("shuffle", "repeat")


def check_state(finder: Finder, claim: InState) -> Finding:
    """Check the state of what a claim names."""
    if claim.state is State.LIT:
        return check_lit(finder, claim.target)
    a_list = claim.state is State.EMPTY and claim.target.noun == Noun.LIST
    if a_list and (empty := check_empty_list(finder.scene, claim.target)):
        return empty
    finding = _at_its_label(finder, claim)
    unfound = finding.cause or finding.target_missing or finding.fails_only
    if not unfound:
        return finding
    other = _by_another_name(finder, claim) or _at_its_icon(finder, claim)
    other = other or stated(finder.scene, claim)
    a_field = claim.target.noun == Noun.FIELD or IN_A_FIELD in claim.target.places
    if not other and finding.cause and claim.state is State.EMPTY and a_field:
        other = of_any_field(finder.scene)
    return other or _whatever_it_holds(finder, claim) or finding


def _whatever_it_holds(finder: Finder, claim: InState) -> Finding | None:
    """Fail a claim about the sort of thing in a field, if the field is empty."""
    places = tuple(it for it in claim.target.places if not isinstance(it, Unchecked))
    if claim.state is not State.EMPTY or places == claim.target.places:
        return None
    plain = replace(claim, target=replace(claim.target, places=places))
    return replace(check_state(finder, plain), fails_only=True)


def _by_another_name(finder: Finder, claim: InState) -> Finding | None:
    for target in other_names_of(finder.scene, claim):
        finding = _at_its_label(finder, replace(claim, target=target))
        if not (finding.cause or finding.target_missing):
            return finding
    return None


def _at_its_icon(finder: Finder, claim: InState) -> Finding | None:
    """A "Home tab" or a "Repeat button" may be an icon with no label."""
    scene, target = finder.scene, claim.target
    bare = target.form is Form.TEXT and target.wording is not Wording.QUOTED and not target.rank
    name = icon_named(target.name) if bare and not target.every else None
    a_button = claim.control is Control.BUTTON or (name in _TOGGLING and not target.noun)
    chosen = claim.state in (State.SELECTED, State.HIGHLIGHTED) and target.noun in PLATED
    if not (name and (a_button or chosen)):
        return None
    if claim.state is State.ENABLED and name in _TOGGLING:
        claim = replace(claim, state=State.ON)
    icon = Subject(form=Form.ICON, name=name, places=target.places)
    found = [one for one in finder.search_for(icon).every() if _is_bare(scene, one.box, a_button)]
    return (
        state_at(scene, replace(claim, target=icon), found[0], several=False)
        if len(found) == 1
        else None
    )


def _is_bare(scene: Scene, box: Box, a_button: bool) -> bool:
    icon = scene.page.at(box, Kind.ICON)
    alone = icon is not None and len(scene.page.tied(icon, Tie.ITEM)) == 1
    return bool(
        icon
        and alone
        and icon.bar is not Bar.STATUS
        and (a_button or icon.chance(Bar.TABS, Bar.SIDE) > UNCLEAR)
    )


def _at_its_label(finder: Finder, claim: InState) -> Finding:
    scene, target = finder.scene, claim.target
    search, labels = labels_of(finder, target)
    if isinstance(labels, Finding):
        other = faded(search, claim) or spelt_state(finder, claim) or of_an_alarm(scene, claim)
        return other or of_any_such(finder, claim, labels) or labels
    if target.every and len(labels) < 2:
        seen = f"only one was found: {search.account(labels[0])}"
        return Finding.doubt(Cause.TARGET_NOT_FOUND, seen)
    labels = labels if target.every else in_front(scene, labels)
    if claim.control is Control.BUTTON and not target.every:
        buttons = [one for one in labels if may_be_a_button(scene, one.box) >= SURE]
        buttons = buttons or labels * lexicon().has("COMMAND", target.name)
        labels = buttons or [
            replace(it, fit=UNCLEAR, remark="but may be no button") for it in labels
        ]
    findings = [state_at(scene, claim, label, several=len(labels) > 1) for label in labels]
    # A label that also stands as a title has no control there.
    with_control = [f for f in findings if f.cause is not Cause.TARGET_NOT_FOUND or target.every]
    if not with_control:
        return spelt_state(finder, claim) or of_an_alarm(scene, claim) or findings[0]
    finding = agreed(with_control)
    if 1 - FAIR < finding.truth < SURE and not finding.cause and not target.every:
        # A switch that is hard to read may have its state written beside it.
        spelt = spelt_state(finder, claim)
        if spelt and (spelt.truth - UNCLEAR) * (finding.truth - UNCLEAR) > 0:
            return max(finding, spelt, key=lambda one: abs(one.truth - UNCLEAR))
    if target.every and finding.cause is Cause.AMBIGUOUS:
        # Some are and some are not, so neither "all are on" nor "all are off" is true.
        doubt = max(min(f.truth for f in findings), 1 - max(f.truth for f in findings))
        return replace(finding, truth=doubt, cause=None, by_pixels=True, target_missing=True)
    if target.every and len(labels) < sum(seen.strength > UNCLEAR / 2 for seen in search.seen):
        return replace(finding, fails_only=True, seen=f"{finding.seen}, and there may be more")
    return finding


def state_at(scene: Scene, claim: InState, label: TargetCandidate, *, several: bool) -> Finding:
    """Check the state at one place where the target was found."""
    name = claim.target.called
    if claim.state is State.EMPTY and claim.target.form is Form.ICON:
        truth = is_hollow(scene, label.box)
        look = "an outline" if truth > UNCLEAR else "filled" if truth < UNCLEAR else "hard to tell"
        finding = Finding(truth=truth, seen=f"{name} is {look}", boxes=(label.box,))
    elif claim.state is State.EMPTY:
        finding = check_empty(scene, claim.target, label.box)
    elif claim.target.noun == Noun.PAGE_DOT:
        finding = check_dot(scene, label.box, claim.state)
    else:
        control = LabelledControl(scene, label.box, claim.target, claim.control)
        finding = control.finding(claim.state)
    if claim.state is State.FOCUSED and finding.cause and claim.target.noun == Noun.FIELD:
        finding = by_its_caret(scene, label.box) or finding
    if several:
        placed = f"{name} at {scene.where(label.box)}"
        finding = replace(finding, seen=finding.seen.replace(name, placed, 1))
    hidden = (covering(scene, box) for box in finding.boxes)
    return next(filter(None, hidden), None) or resting_on(finding, label)
