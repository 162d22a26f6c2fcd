"""Claims about how many of something there are."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Among, Counted, Form, InState
from device_agent_sidecar.claims.targets import CONTROLS, TOGGLES
from device_agent_sidecar.claims.vocabulary import Comparison, Control, Role
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import CERTAIN, FAIR, GOOD
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.comparing import holds
from device_agent_sidecar.local.checks.counts.controls import count_buttons, fill_their_column
from device_agent_sidecar.local.checks.counts.icon_rows import count_icon_row
from device_agent_sidecar.local.checks.counts.plain_counts import (
    count_beside,
    count_cards,
    count_in_a_grid,
    count_steps,
)
from device_agent_sidecar.local.checks.counts.tally_check import check_tally, may_come_to
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.roles import may_be_a_button
from device_agent_sidecar.local.checks.search.target_search import (
    NEGLIGIBLE,
    SURE,
    TargetCandidate,
    TargetSearch,
)
from device_agent_sidecar.local.checks.states.state_check import state_at
from device_agent_sidecar.local.checks.structure.lists import (
    may_be_only_some,
    names_entries,
    open_tab_about,
    shows_what_it_lists,
)
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

_FOUND_ONE_BY_ONE = (Role.FIELD, Role.SLIDER)


def check_count(finder: Finder, claim: Counted) -> Finding:
    if longer := finder.literally(claim.target):
        return longer.found(longer.seen[-1])
    if told := _told_in_words(finder.scene, claim):
        return Finding.doubt(Cause.AMBIGUOUS, f'"{told}" may be what is meant')
    if among := next((p for p in claim.target.places if isinstance(p, Among)), None):
        return _among(finder, claim, among)
    if in_a_grid := count_in_a_grid(finder.scene, claim):
        return in_a_grid
    search = finder.search_for(claim.target)
    by_role = claim.target.form is Form.ELEMENT
    finding = (_by_role if by_role else _by_sightings)(finder, search, claim)
    return replace(finding, fails_only=True) if _may_be_others(search) else finding


def _by_role(finder: Finder, search: TargetSearch, claim: Counted) -> Finding:
    for count in (count_cards, count_steps, count_buttons):
        if plain := count(search, claim):
            return plain
    finding = _by_sightings(finder, search, claim)
    refuted = finding.truth <= 1 - FAIR and not finding.cause
    links = claim.target.name == Role.BUTTON and claim.count
    if refuted and (links or may_come_to(search, claim)):
        finding = Finding.doubt(
            Cause.AMBIGUOUS, f"{finding.seen}, but they may be counted otherwise"
        )
    if finding.cause or 1 - FAIR < finding.truth < SURE:
        return check_tally(search, claim) or count_icon_row(search, claim) or finding
    return finding


def _may_be_others(search: TargetSearch) -> bool:
    """Tell whether what was counted may not be of the sort that the claim names."""
    scene, target, sort = search.scene, search.target, search.target.sort
    if target.form is Form.TEXT and target.noun == Role.BUTTON:
        return any(may_be_a_button(scene, it.box) < SURE for it in search.every())
    if target.form is Form.TEXT and target.noun in TOGGLES:
        # Only the label was looked for.
        return True
    # The open entry of a side menu names the list beside it, and not that menu.
    tab = open_tab_about(scene, sort)
    if tab and any(one.box.overlaps(tab.box) for one in search.every()):
        return True
    known = names_entries(sort) or lexicon().covers(sort, "NUMBERED", "ANY_ENTRY", "CARDS")
    misfit = lexicon().has("LISTED_WITH", sort) and bool(scene.page.of_kind(Kind.SWITCH))
    return (misfit or (" " in sort and not known)) and not shows_what_it_lists(scene, sort)


def _among(finder: Finder, claim: Counted, among: Among) -> Finding:
    """Where the named entries' own list is not made out, any other count can only fail."""
    named = [[it.box for it in finder.search_for(one).every()] for one in among.members]
    if not (finding := count_beside(finder.scene, claim, named)).cause:
        return finding
    places = tuple(place for place in claim.target.places if place != among)
    anywhere = replace(claim, target=replace(claim.target, places=places))
    return replace(check_count(finder, anywhere), fails_only=True)


def _told_in_words(scene: Scene, claim: Counted) -> str:
    """Return a text that gives the number itself, as "5 new messages" does."""
    if not claim.target.sort or not claim.target.literal[:1].isdigit():
        return ""
    wanted = gist_of(claim.target.literal)
    return next((one.text for one in passages_of(scene) if not one.gist.lacks(wanted)), "")


def _by_sightings(finder: Finder, search: TargetSearch, claim: Counted) -> Finding:
    sure = search.every(thorough=True)
    most = sum(candidate.strength > 2 * NEGLIGIBLE for candidate in search.seen)
    # However unsure they or their place are, two fields are not three.
    one_by_one = claim.target.form is Form.CONTROL or claim.target.name in _FOUND_ONE_BY_ONE
    too_few = one_by_one and 0 < most < claim.count
    if not sure and not too_few and (absent := search.not_found()).cause:
        return absent
    if claim.state:
        states = [_is_counted(finder, claim, candidate) for candidate in sure]
        most -= sum(state <= NEGLIGIBLE for state in states)
        sure = [one for one, state in zip(sure, states, strict=True) if state >= SURE]
    places = ", ".join(finder.scene.where(candidate.box) for candidate in sure)
    seen = f"{len(sure)} of {claim.target}" + (f", at {places}" if sure else "")
    answers = {
        holds(count, claim.comparison, [claim.count]) for count in range(len(sure), most + 1)
    }
    if len(answers) > 1:
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen}, and perhaps {most - len(sure)} more")
    answer = answers.pop()
    if claim.target.form is Form.ELEMENT and not sure and not too_few:
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no {claim.target} was made out")
    # Whether one more, unseen, would change the answer.
    needs_all = any(
        holds(most + extra, claim.comparison, [claim.count]) != answer for extra in (1, 2, 99)
    )
    needs_all = needs_all or (not answer and most < claim.count)
    if needs_all and (doubt := absence_doubt(finder.scene, search.area) or search.unread()):
        return replace(doubt, seen=f"{seen}, but {doubt.seen}")
    thorough = max(1 - search.chance_of_missing, GOOD * fill_their_column(search))
    # Too few are too few whether or not each of them is there.
    strengths = [] if too_few and not answer else [one.strength for one in sure]
    confidence = min([*strengths, thorough if needs_all else CERTAIN])
    if not answer and may_be_only_some(finder.scene, claim.target):
        return Finding.doubt(Cause.AMBIGUOUS, f"{seen}, but only some of the rows may be meant")
    return Finding(
        truth=confidence if answer else 1 - confidence,
        seen=seen,
        from_absence=needs_all,
        # Nothing shows that the rows are "songs", unless their very number does.
        fails_only=bool(claim.target.sort)
        and not (answer and claim.comparison is Comparison.EQUAL),
    )


def _is_counted(finder: Finder, claim: Counted, candidate: TargetCandidate) -> float:
    """Return the chance that a candidate is in the state that a count asks for."""
    assert claim.state is not None
    control = CONTROLS.get(claim.target.noun, Control.UNNAMED)
    in_state = InState(claim.target, control, claim.state)
    finding = state_at(finder.scene, in_state, candidate, several=False)
    return NO_IDEA if finding.cause else finding.truth if claim.in_state else 1 - finding.truth
