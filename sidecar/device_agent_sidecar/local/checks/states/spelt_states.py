"""Reads a state that is given in words: "Night Mode" with "OFF" beside it, or with "Off | On"."""

import numpy as np

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.glossary import translations_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, InState
from device_agent_sidecar.claims.vocabulary import Control, State
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, UNCLEAR, graded, weakened
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.label_values import values_of
from device_agent_sidecar.local.checks.finding.labels import agreed, resting_on
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Role, Tie
from device_agent_sidecar.local.screen.toggles import toggles_at

# Levels between the channels of a colour, and of a grey.
_VIVID, _GREY = 70, 28


def spelt_state(finder: Finder, claim: InState) -> Finding | None:
    """Check the word that a label has for its state. Return None if it has none."""
    on_or_off = claim.state in (State.ON, State.ENABLED) and claim.control is not Control.BUTTON
    if not on_or_off or claim.target.form is not Form.TEXT or claim.target.rank:
        return None
    findings = []
    for label, values in values_of(finder, claim.target)[1]:
        spelt = [it for it in values if _state_in(it) and not it.flaw and it.role is not Role.HINT]
        sure = [it for it in spelt if it.belongs >= GOOD]
        for value in sure or _ending_the_row(finder.scene, label.box) or spelt:
            truth = weakened(graded(_state_in(value) == "on", value.confidence), value.belongs)
            seen = f'{claim.target.called} reads "{value.text}" at {finder.scene.where(value.box)}'
            findings.append(resting_on(Finding(truth=truth, seen=seen, boxes=(value.box,)), label))
    return agreed(findings) if findings else None


def _state_in(value: Shown) -> str | None:
    return lexicon().meaning("SPELT_STATE", value.text.rstrip(".。"))


def _ending_the_row(scene: Scene, label: Box) -> list[Shown]:
    """Return the "ON" or "OFF" that is all the rest of a row. Of both, one must be lit."""
    rest = label._replace(left=label.right, right=scene.frame.right).grown(0, label.height)
    lines = (it for it in scene.text.lines(rest) if same_row(it.box, label))
    words = [
        Shown(text=it.text, box=it.box, confidence=it.confidence)
        for it in lines
        if it.box.left >= label.right and len(it.text) > it.text.isascii()
    ]
    if not all(lexicon().has("ON_A_SWITCH", it.text) for it in words):
        return []
    if len(words) != 2:
        return words * (len(words) == 1)
    tints = [np.ptp(ink_and_ground(scene, it.box)[1]) for it in words]
    return [words[np.argmax(tints)]] if min(tints) < _GREY < _VIVID < max(tints) else []


def stated(scene: Scene, claim: InState) -> Finding | None:
    """Check a sentence that tells the state: "Bluetooth is turned off"."""
    target = claim.target
    on_or_off = claim.state in (State.ON, State.ENABLED) and claim.control is Control.UNNAMED
    if not on_or_off or target.form is not Form.TEXT or target.rank or target.places:
        return None
    findings = [
        Finding(truth=graded(told == "on", GOOD), seen=f'it says "{one.text}"', boxes=(one.box,))
        for one in passages_of(scene)
        if one.first.chance(Flag.COVERED, Role.BUTTON, Role.OPTION) < UNCLEAR
        and len(scene.page.tied(one.first, Tie.SIBLING)) < 3
        and not toggles_at(scene, one.first)
        and (told := _told_of(target.name, one.sentences[0].rstrip(".。!！")))
    ]
    return agreed(findings) if findings else None


def _told_of(name: str, sentence: str) -> str | None:
    subject = lexicon().trimmed(sentence, before="DET", after="TOLD_STATE")
    spellings = (fold(it) for it in (name, *translations_of(name)))
    return lexicon().ending("TOLD_STATE", sentence) if fold(subject) in spellings else None
