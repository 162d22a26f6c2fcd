"""The pre-check's part of a read: a value where it is sure, and otherwise the doubt."""

import re
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_protos.common.values import READ, in_words, list_value
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult, Value
from device_agent_sidecar.claims.model import Readout, Unparsed
from device_agent_sidecar.claims.parser import parse_wanted
from device_agent_sidecar.claims.terminals import Names
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CONFIRMED, LEANING
from device_agent_sidecar.local.checks.basics.absence import covering, frame_doubt
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.perception.entries import entries_of, names_entries
from device_agent_sidecar.local.perception.readouts import Candidates, candidates_for
from device_agent_sidecar.local.perception.spelling import is_mostly_unread, spelling_flaw
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Role

_PASSING_TROUBLE = (Cause.UNSETTLED, Cause.BLANK_SCREEN, Cause.WITNESSES_DISAGREE)
_NOISE = (Cause.LOW_CONFIDENCE, Cause.UNREADABLE)


def read_out(finder: Finder, text: str, names: Names, threshold: float) -> ClaimResult:
    """Read what a noun phrase names. The verdict is a pass with a value, or inconclusive."""
    scene, wanted = finder.scene, parse_wanted(text, names)
    if doubt := frame_doubt(scene):
        return _in_doubt(scene, doubt)
    if isinstance(wanted, Unparsed):
        return _in_doubt(scene, Finding.doubt(Cause.UNPARSED_CLAIM, f"it needs a model: {wanted}"))
    found = _texts(finder, wanted)
    if isinstance(found, Finding):
        result = _in_doubt(scene, found)
    else:
        doubt = next(filter(None, (_doubt_of(scene, one, threshold) for one in found)), None)
        result = _in_doubt(scene, doubt) if doubt else _sure(scene, wanted, found)
    result.expected = str(wanted)
    result.explanation.append(f"read as: {wanted}")
    result.explanation.extend(
        f'"{one.text}": read {one.confidence:.3f}, the one meant {one.belongs:.3f}'
        for one in (() if isinstance(found, Finding) else found)
    )
    return result


def _texts(finder: Finder, wanted: Readout) -> Candidates:
    """Return a list's entries, or the one text on which all candidates agree."""
    scene, of_a_list = finder.scene, names_entries(wanted.label)
    if wanted.label.every or wanted.label.colour:
        return Finding.doubt(Cause.UNPARSED_CLAIM, "the pre-check reads one thing, by its name")
    found = entries_of(finder, wanted.label) if of_a_list else candidates_for(finder, wanted)
    if isinstance(found, Finding):
        return found
    found = [replace(one, confidence=CONFIRMED) if _is_listed(scene, one) else one for one in found]
    return found if of_a_list else _agreed(scene, found)


def _agreed(scene: Scene, found: list[Shown]) -> Candidates:
    best = max(found, key=lambda one: min(one.belongs, one.confidence))
    rivals = [one for one in found if one.flaw or fold(one.text) != fold(best.text)]
    rival = max(rivals, key=lambda one: one.belongs, default=best)
    if rival is best:
        return [best]
    # A model may see that a doubtful rival is none, but between two sure ones it could only guess.
    both_sure = min(best.belongs, rival.belongs) > LEANING and not rival.flaw
    seen = f"two candidates: {_placed(scene, best)} and {_placed(scene, rival)}"
    cause = Cause.AMBIGUOUS if both_sure else Cause.LOW_CONFIDENCE
    return Finding.doubt(cause, seen, (best.box, rival.box))


def _doubt_of(scene: Scene, one: Shown, threshold: float) -> Finding | None:
    seen, boxes = _placed(scene, one), (one.box,)
    if hidden := covering(scene, one.box.grown(one.box.height, 0)):
        return hidden
    if one.role is not Role.HINT and is_mostly_unread(scene, one):
        reason = f"the text at {scene.where(one.box)} could not be read, and may be in a script"
        return Finding.doubt(Cause.UNREADABLE, f"{reason} that only a model reads", boxes)
    if one.flaw:
        return Finding.doubt(Cause.UNREADABLE, f"{seen} is {one.flaw}", boxes)
    if not scene.region.contains(*one.box.centre):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"{seen} is outside the region", boxes)
    if listed := _contradiction(scene, one):
        reason = f'the pixels show {seen}, but the hierarchy has "{listed}"'
        return Finding.doubt(Cause.WITNESSES_DISAGREE, reason, boxes)
    if one.belongs < threshold:
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen} may not be what is meant", boxes)
    if not _is_listed(scene, one) and (flaw := spelling_flaw(scene, one)):
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen} is {flaw}", boxes)
    if one.confidence < threshold:
        risk = "may have been misread" if one.text else "may hold something after all"
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen} {risk}", boxes)
    return None


def _listed_at(scene: Scene, one: Shown) -> list[str]:
    """Return the hierarchy's texts at a text's place. An empty field lists its hint."""
    return [
        node.text
        for node in scene.nodes
        if one.text and node.text and node.visible and not node.password
        if Box.from_wire(node.bounds).contains(*one.box.centre)
    ]


def _is_listed(scene: Scene, one: Shown) -> bool:
    return any(_is_part(one.text, listed) for listed in _listed_at(scene, one))


def _contradiction(scene: Scene, one: Shown) -> str:
    """A node may hold the label too, or leave the unit to another node."""
    listed = _listed_at(scene, one)
    agrees = any(_is_part(one.text, text) or _is_part(text, one.text) for text in listed)
    return listed[0] if listed and not agrees else ""


def _is_part(part: str, whole: str) -> bool:
    """Numbers match whole: "21" is no part of "21.5" or "-21"."""
    letters = " ?".join(map(re.escape, fold(part)))
    pattern = rf"(?<![-\d])(?<!\d[.,:]){letters}(?![.,:]?\d)"
    return re.search(pattern, fold(whole, exact=True).casefold()) is not None


def _placed(scene: Scene, one: Shown) -> str:
    what = f'"{one.text}"' if one.text else "an empty field"
    return f"{what} at {scene.where(one.box)}"


def _sure(scene: Scene, wanted: Readout, found: list[Shown]) -> ClaimResult:
    texts, of_a_list = [one.text for one in found], names_entries(wanted.label)
    value = list_value(texts) if of_a_list and not wanted.label.rank else Value(text=texts[0])
    seen = f"the list has {in_words(value)}" if value.is_list else _placed(scene, found[0])
    by_hierarchy = all(_is_listed(scene, one) for one in found)
    return ClaimResult(
        verdict=verdict_pb2.VERDICT_PASS,
        confidence=min(min(one.confidence, one.belongs) for one in found),
        decided_by=verdict_pb2.DECIDER_LOCAL,
        reason=seen,
        seen=seen,
        kind=READ,
        value=value,
        # A new entry may appear anywhere.
        relied_on=[] if of_a_list else [found[0].box.to_wire()],
        rests_on_absence=not value.text,
        witnesses=[verdict_pb2.WITNESS_PIXELS, *[verdict_pb2.WITNESS_HIERARCHY] * by_hierarchy],
    )


def _in_doubt(scene: Scene, doubt: Finding) -> ClaimResult:
    assert doubt.cause is not None
    noisy = scene.photographed and doubt.cause in _NOISE
    return ClaimResult(
        verdict=verdict_pb2.VERDICT_INCONCLUSIVE,
        cause=doubt.cause.to_wire(),
        reason=doubt.seen,
        seen=doubt.seen,
        kind=READ,
        relied_on=[box.to_wire() for box in doubt.boxes],
        new_frame_would_help=noisy or scene.unsettled or doubt.cause in _PASSING_TROUBLE,
    )
