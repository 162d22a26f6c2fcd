"""Claims that something is there."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Form,
    Present,
    Subject,
    Wording,
)
from device_agent_sidecar.claims.targets import CONTROLS, REQUEST, TOGGLES
from device_agent_sidecar.claims.vocabulary import Role, State
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import POSSIBLE
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import labels_of
from device_agent_sidecar.local.checks.looks.badge_check import check_badge
from device_agent_sidecar.local.checks.looks.every_entry import EVERY_ENTRY, in_every_entry
from device_agent_sidecar.local.checks.looks.missing_controls import no_such_control
from device_agent_sidecar.local.checks.overlays.messages import is_a_statement, sentences_that_say
from device_agent_sidecar.local.checks.overlays.silence import is_hinted_at, not_raised, unsaid
from device_agent_sidecar.local.checks.search.roles import may_be_a_button
from device_agent_sidecar.local.checks.search.target_search import (
    SURE,
    TargetCandidate,
    TargetSearch,
)
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.states import LabelledControl
from device_agent_sidecar.local.screen.terms import Bar, Kind

# In letters. "GPS" is in capitals wherever it stands.
_ACRONYM = 3


def check_present(finder: Finder, claim: Present) -> Finding:
    target = claim.target
    if target.form is Form.ELEMENT and target.name in (Role.BADGE, Role.COUNT_BADGE, Role.RED_DOT):
        return check_badge(finder, target)
    if target.rank or (target.form is Form.TEXT and target.noun in TOGGLES):
        return _picked_out(finder, target)
    if EVERY_ENTRY in target.places:
        return in_every_entry(finder, target)
    search = finder.search_for(target)
    if candidate := search.first():
        if target.form is Form.TEXT and target.noun == Role.BUTTON:
            return _as_a_button(search, candidate)
        if (
            target.form is Form.CONTROL
            and target.places
            and len(search.every()) < _plausible(search.seen)
        ):
            return Finding.doubt(Cause.AMBIGUOUS, f"only some {target.called} controls are there")
        return search.found(candidate)
    if longer := finder.literally(target):
        return longer.found(longer.seen[-1])
    if listed := search.in_longer_label():
        return search.found(listed)
    if translated := finder.translated(target):
        found = translated.found(translated.seen[-1])
        # "The text Settings" may be what a localisation test is about.
        is_a_control = target.noun not in ("", Role.TEXT, Role.TITLE)
        return found if is_a_control else Finding.doubt(Cause.AMBIGUOUS, found.seen, found.boxes)
    if shaped := finder.by_role(target):
        if candidate := shaped.first():
            return shaped.found(candidate)
        if not (absent := shaped.not_found()).cause and absent.truth < POSSIBLE:
            return absent
    if target.noun == Role.NOTICE and target.wording is not Wording.QUOTED:
        return _in_other_words(finder, search) or search.not_found()
    return _as_an_icon(finder, target, search.not_found()) if target.icon else search.not_found()


def _as_a_button(search: TargetSearch, first: TargetCandidate) -> Finding:
    """A title that reads "Save" is no Save button, but one may stand further down."""
    if may_be_a_button(search.scene, first.box) >= SURE or lexicon().has(
        "BACK", search.target.name
    ):
        return search.found(first)
    for one in search.every():
        if may_be_a_button(search.scene, one.box) >= SURE:
            return search.found(one)
    return Finding.doubt(Cause.AMBIGUOUS, f"{search.account(first)}, but as a title or a heading")


def _plausible(seen: list[TargetCandidate]) -> int:
    return sum(candidate.sighting.probability > NO_IDEA for candidate in seen)


def _picked_out(finder: Finder, target: Subject) -> Finding:
    """Find the one of several that a claim means.

    "The second OK" needs a second one, and "the Wi-Fi switch" a switch beside its label.
    """
    search, labels = labels_of(finder, target)
    if isinstance(labels, Finding):
        absent = no_such_control(finder, target) if labels.cause else None
        return absent or replace(labels, target_missing=False)
    for label in labels:
        if target.noun not in TOGGLES or target.form is not Form.TEXT:
            return search.found(label)
        control = LabelledControl(finder.scene, label.box, target, CONTROLS[target.noun])
        state = control.finding(State.ON)
        if not state.cause and abs(state.truth - NO_IDEA) > SURE - NO_IDEA:
            return replace(state, truth=max(state.truth, 1 - state.truth) * label.strength)
    seen = f"{search.account(labels[0])}, but no {CONTROLS[target.noun]} was made out beside it"
    return Finding.doubt(Cause.TARGET_NOT_FOUND, seen)


def _in_other_words(finder: Finder, search: TargetSearch) -> Finding | None:
    """Check a message of which the claim gives only the sense."""
    scene, target = finder.scene, search.target
    for sentence in sentences_that_say(scene, target.name, target.sort):
        quoted = replace(target, name=sentence, wording=Wording.QUOTED)
        plain = replace(quoted, noun=Role.TEXT, raised=False)
        told = target.sort == REQUEST and not target.raised
        spelt = finder.search_for(plain if told or is_a_statement(sentence) else quoted)
        if candidate := spelt.first():
            return spelt.found(candidate)
    missing = next((zone.missing for zone in search.zones if zone.missing), None)
    if missing and not missing.cause and not is_hinted_at(scene, target.name):
        return replace(missing, fails_only=True)
    there = [p for p in passages_of(scene) if all(z.admits(p.box) > POSSIBLE for z in search.zones)]
    silent = unsaid(scene, target.name, own=there if search.zones else None)
    return silent or (not_raised(scene, target.name) if target.raised else None)


def _as_an_icon(finder: Finder, target: Subject, as_text: Finding) -> Finding:
    """A "Back" button may be an arrow. Quotation marks, or no noun, leave that open to doubt."""
    icon = Subject(form=Form.ICON, name=target.icon, places=target.places)
    search = finder.search_for(icon)
    if candidate := search.first():
        drawn = finder.scene.page.at(candidate.box, Kind.ICON)
        in_status_bar = drawn is not None and drawn.bar is Bar.STATUS
        if target.noun == "button" and target.wording is not Wording.QUOTED and not in_status_bar:
            return search.found(candidate)
        return Finding.doubt(
            Cause.LOW_CONFIDENCE, f"no {target.called} in words, but {search.account(candidate)}"
        )
    as_icon = search.not_found()
    if target.noun == "button" and target.wording is Wording.DESCRIPTION:
        as_text = _spelt_out(finder, target)
    if as_text.cause or as_icon.truth <= as_text.truth:
        return as_text
    # Without "button", only an icon that was glimpsed stands in the way of a text's absence.
    glimpsed = any(candidate.strength > NO_IDEA for candidate in search.seen)
    may_be_drawn = target.noun == "button" and target.wording is not Wording.QUOTED
    if may_be_drawn and not glimpsed and _is_surely_a_label(search, target):
        return replace(as_text, fails_only=True)
    if glimpsed or may_be_drawn:
        return replace(as_icon, seen=f"{as_text.seen}; {as_icon.seen}")
    return as_text


def _is_surely_a_label(icons: TargetSearch, target: Subject) -> bool:
    """Tell whether a button's name is copied in capitals, or its place has no icon at all."""
    drawn = (one.box for one in icons.scene.page.elements if is_a_symbol(one))
    there = (box for box in drawn if all(zone.admits(box) > POSSIBLE for zone in icons.zones))
    copied = target.name.isupper() and target.name.isascii() and len(target.name) > _ACRONYM
    return copied or not any(there)


def _spelt_out(finder: Finder, target: Subject) -> Finding:
    """The name of an icon is a label and no description, though it be in lower case."""
    search = finder.search_for(replace(target, wording=Wording.NAME))
    return search.found(candidate) if (candidate := search.first()) else search.not_found()
