"""Claims that no text is cut off, and that no glyph is missing."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.model import Intact, Subject
from device_agent_sidecar.claims.vocabulary import Defect
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.target_search import NEGLIGIBLE, SURE
from device_agent_sidecar.local.reading.flaws import Flaw, flaw_of
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

_FLAWS = {
    Defect.TRUNCATION: (Flaw.ELLIPSIS, Flaw.CLIPPED),
    Defect.MISSING_GLYPH: (Flaw.MISSING_GLYPH,),
}
# Half a letter is read as a letter, but less surely than this.
_WHOLE_LETTER = 0.9
# So many characters must be left of a text for it to be known.
_LEAST_STUMP = 4


def check_intact(finder: Finder, claim: Intact) -> Finding:
    """Check that one text, or every text in some places, is free of a defect."""
    if claim.target:
        return _one_text(finder, claim.target, claim.defect)
    scene = finder.scene
    zones = [finder.zone(place) for place in claim.places]
    doubts = []
    for line in scene.text.lines():
        fit = min((zone.admits(line.box) for zone in zones), default=1.0)
        if fit <= NEGLIGIBLE or not scene.page.at(line.box, Kind.TEXT):
            continue
        flaw = flaw_of(scene, line)
        if flaw in _FLAWS[claim.defect] and fit >= SURE:
            # "Loading…" ends so on purpose, which only a reader can tell.
            return replace(_spoilt(scene, line, flaw), truth=1 - FAIR, fails_only=True)
        if flaw or line.confidence < _WHOLE_LETTER:
            doubts.append(line)
    if doubts:
        seen = f'"{doubts[0].text}" at {scene.where(doubts[0].box)} is not plainly whole'
        return Finding.doubt(Cause.UNREADABLE, seen, tuple(line.box for line in doubts))
    whole = Finding(truth=GOOD, seen=f"no text shows a {claim.defect}", from_absence=True)
    return absence_doubt(scene, scene.region) or whole


def _one_text(finder: Finder, target: Subject, defect: Defect) -> Finding:
    scene, search = finder.scene, finder.search_for(target)
    found = search.first()
    for line in scene.text.lines(search.area):
        stump = fold(line.text.rstrip(".… "))[:-1]
        begins = len(stump) >= _LEAST_STUMP and fold(target.name).startswith(stump)
        near = not found and any(seen.box.overlaps(line.box) for seen in search.seen)
        if (begins or near) and (flaw := flaw_of(scene, line)) in _FLAWS[defect]:
            return _spoilt(scene, line, flaw)
    if found:
        return search.found(found)
    absent = search.not_found()
    return replace(absent, target_missing=absent.truth < UNCLEAR)


def _spoilt(scene: Scene, line: Line, flaw: Flaw | None) -> Finding:
    seen = f'"{line.text}" at {scene.where(line.box)} is {flaw}'
    return Finding(truth=1 - GOOD, seen=seen, boxes=(line.box,))
