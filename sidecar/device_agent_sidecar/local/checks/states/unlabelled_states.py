"""Answers for a control whose label is too faint, is not found, or is not beside it."""

import re
from typing import cast

from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import InState
from device_agent_sidecar.claims.vocabulary import Control, State
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, POSSIBLE, UNCLEAR, graded, weakened
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.target_search import SURE, TargetSearch
from device_agent_sidecar.local.checks.search.text_search import TextSighting
from device_agent_sidecar.local.reading.flaws import Flaw
from device_agent_sidecar.local.screen.greying import is_a_faded_button
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.states import KINDS
from device_agent_sidecar.local.screen.terms import Flag, Kind
from device_agent_sidecar.local.screen.toggles import toggles_of


def faded(search: TargetSearch, claim: InState) -> Finding | None:
    """Check a button by how faint its label is.

    A button whose label is too faint to pass as a text is greyed out.
    """
    found = [one for one in search.seen if isinstance(one.sighting, TextSighting)]
    found = [one for one in found if one.strength > POSSIBLE]
    usable = claim.state is State.AVAILABLE or claim.control is Control.BUTTON
    if len(found) != 1 or not usable or claim.state not in (State.AVAILABLE, State.ENABLED):
        return None
    one, scene = cast(TextSighting, found[0].sighting), search.scene
    faint = one.remark == Flaw.FAINT and one.whole and min(one.spelling, found[0].fit) >= SURE
    if not faint or not is_a_faded_button(scene, one.box):
        return None
    return Finding(truth=1 - GOOD, seen=f"{claim.target.called} is greyed out", boxes=(one.box,))


def of_any_such(finder: Finder, claim: InState, no_label: Finding) -> Finding | None:
    """Whichever of a screen's checkboxes is meant, a claim fails if it is false of them all."""
    scene, kind = finder.scene, KINDS.get(claim.control)
    if not no_label.cause or claim.state not in (State.ON, State.SELECTED) or kind is Kind.RADIO:
        return None
    toggles = [
        one for one in toggles_of(scene) if (one.kind is Kind.SWITCH) == (kind is Kind.SWITCH)
    ]
    states = [one.on for one in toggles if one.element.chance(Flag.COVERED) < UNCLEAR]
    if not kind or not states or absence_doubt(scene, scene.region):
        return None
    if max(states) > 1 - GOOD and min(states) < GOOD:
        return None
    on = states[0] > UNCLEAR
    seen = f"{no_label.seen}; every {kind} on the screen is {'on' if on else 'off'}"
    return Finding(truth=graded(on, FAIR), seen=seen, fails_only=True, from_absence=True)


def of_an_alarm(scene: Scene, claim: InState) -> Finding | None:
    """Check the switch of an alarm.

    The switch of the only alarm stands beside its time, and the page says what it is.
    """
    target, switch = claim.target, claim.control in (Control.SWITCH, Control.UNNAMED)
    if claim.state is not State.ON or not switch or not lexicon().occurs("TIMED", target.name):
        return None
    toggles = [one for one in toggles_of(scene) if one.kind is Kind.SWITCH]
    if len(toggles) != 1 or target.places or target.rank or absence_doubt(scene, scene.region):
        return None
    one, texts = toggles[0], passages_of(scene)
    level = " ".join(it.text for it in texts if same_row(it.first.box, one.box))
    # What has a value of its own, or stands under the time, is another setting.
    heads = (it for it in texts if it.first.box.bottom < one.box.top)
    bare = (it for it in heads if not any(p > UNCLEAR for _, p in scene.page.belongings(it.first)))
    named = any(it.gist.says_the_same(gist_of(target.name)) for it in bare)
    if not (named and re.fullmatch(r"\d\d?:\d\d ?([AP]M)?", level.upper())):
        return None
    seen = f"the only switch, at {scene.where(one.box)}, is {'on' if one.on > UNCLEAR else 'off'}"
    return Finding(truth=weakened(one.on, one.presence), seen=seen, boxes=(one.box,))
