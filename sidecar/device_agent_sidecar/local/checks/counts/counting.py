"""Claims about how many of something there are."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.model import Among, Counted, Form, InState
from device_agent_sidecar.claims.targets import CONTROLS
from device_agent_sidecar.claims.vocabulary import Comparison, Control
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import FAIR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.comparing import holds
from device_agent_sidecar.local.checks.counts.icon_rows import count_icon_row
from device_agent_sidecar.local.checks.counts.plain_counts import (
    count_beside,
    count_cards,
    count_in_a_grid,
    count_like_labels,
)
from device_agent_sidecar.local.checks.counts.tally_check import check_tally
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
    shows_what_it_lists,
)
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene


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
    if by_role and (plain := count_cards(search, claim) or count_like_labels(finder, claim)):
        return plain
    finding = _by_sightings(finder, search, claim)
    if finding.cause or 1 - FAIR < finding.truth < SURE:
        tallied = by_role and (check_tally(search, claim) or count_icon_row(search, claim))
        finding = (tallied if by_role else count_like_labels(finder, claim)) or finding
    # Four rows are not surely four "numbered features".
    sort = claim.target.sort
    narrowed = " " in sort and not (names_entries(sort) or shows_what_it_lists(finder.scene, sort))
    if claim.target.form is Form.TEXT and claim.target.noun == "button":
        narrowed = any(may_be_a_button(finder.scene, it.box) < SURE for it in search.every())
    return replace(finding, fails_only=True) if narrowed else finding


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
    if not sure and (absent := search.not_found()).cause:
        return absent
    most = sum(candidate.strength > 2 * NEGLIGIBLE for candidate in search.seen)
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
    if claim.target.form is Form.ELEMENT and not sure:
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no {claim.target} was made out")
    # Whether one more, unseen, would change the answer.
    needs_all = any(
        holds(most + extra, claim.comparison, [claim.count]) != answer for extra in (1, 2, 99)
    )
    needs_all = needs_all or (not answer and most < claim.count)
    if needs_all and (doubt := absence_doubt(finder.scene, search.area) or search.unread()):
        return replace(doubt, seen=f"{seen}, but {doubt.seen}")
    confidence = min(
        [c.strength for c in sure] + [1 - search.chance_of_missing if needs_all else 1.0]
    )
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
