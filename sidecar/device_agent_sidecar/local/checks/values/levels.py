"""Claims about how far along a slider or a progress bar stands."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, HasValue, Subject
from device_agent_sidecar.claims.vocabulary import Comparison, Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, POSSIBLE, UNCLEAR, graded
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.checks.basics.comparing import holds
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import agreed, labels_of
from device_agent_sidecar.local.checks.search.sliders import marked_as, track_labelled
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.terms import Kind
from device_agent_sidecar.local.screen.tracks import Track, other_bars, tracks_of

LEVEL = "level"
_AIMS = {"minimum": 0.0, "half": 0.5, "maximum": 1.0}
# Shares of a track: within the first a thumb is at a place, and beyond the second it is not.
_AT, _AWAY = 0.015, 0.07
# In heights of the usual text.
_LEAST_THUMB = 0.7


def check_level(finder: Finder, claim: HasValue) -> Finding:
    """Check a level on the bar that a claim names, or on every bar that it may mean."""
    scene = finder.scene
    tracks, named = _tracks_for(finder, claim.label)
    if not tracks or scene.photographed or covering(scene, scene.region):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no bar was made out for {claim.label}")
    if scene.page.mirrored > UNCLEAR:
        return Finding.doubt(Cause.AMBIGUOUS, "the page may run from right to left")
    finding = agreed([_on_track(scene, track, claim) for track in tracks])
    return replace(finding, fails_only=not named)


def _on_track(scene: Scene, track: Track, claim: HasValue) -> Finding:
    seen = f"the bar at {scene.where(track.box)} stands at {track.level:.0%}"
    offset = track.level - _AIMS[claim.value.name]
    there = abs(offset) <= _AT and claim.comparison is Comparison.EQUAL
    if not (there or abs(offset) >= _AWAY) or not _is_seen_whole(scene, track):
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, (track.box,))
    answer = there or holds(1 if offset > 0 else -1, claim.comparison, [0])
    return Finding(truth=graded(answer, GOOD), seen=seen, boxes=(track.box,))


def _is_seen_whole(scene: Scene, track: Track) -> bool:
    """Tell whether both ends of a bar are sure. Its empty part may be too faint to find."""
    box = track.box
    if track.level < _AWAY:
        return track.has_thumb and box.height > _LEAST_THUMB * text_height(scene)
    ends = [one.box.right for one in scene.page.of_kind(Kind.SLIDER) if one.box.overlaps(box)]
    return track.level < 1 - _AWAY or (bool(ends) and max(ends) < box.right + box.height / 2)


def _tracks_for(finder: Finder, label: Subject) -> tuple[list[Track], bool]:
    """Return the bars that a subject may mean, and whether it surely means these."""
    scene = finder.scene
    zones = [finder.zone(place) for place in label.places]
    tracks = [t for t in tracks_of(scene) if all(z.admits(t.box) > POSSIBLE for z in zones)]
    placed = not label.rank and all(z.admits(t.box) >= SURE for z in zones for t in tracks)
    name = label.name if label.form is Form.TEXT else label.sort
    labels = labels_of(finder, replace(label, noun=""))[1] if label.form is Form.TEXT else []
    boxes = [] if isinstance(labels, Finding) else [one.box for one in labels]
    texts = filter(None, (scene.page.at(box, Kind.TEXT) for box in boxes))
    if own := [track for text in texts if (track := track_labelled(scene, text)) in tracks]:
        return list(filter(None, own)), placed
    sort = "" if lexicon().has("OF_A_TRACK", name) else name
    strays = [
        bar for bar in other_bars(scene) if not any(t.box.overlaps(bar) for t in tracks_of(scene))
    ]
    if sort and (marked := [t for t in tracks if marked_as(scene, t, sort) >= GOOD]):
        return marked, placed
    # A bar that was not made out, or a label that has none, may be the one.
    alone = len(tracks) == 1 and not (name or strays)
    return ([] if boxes or (strays and name) else tracks), alone and placed and _is_of_its_kind(
        tracks[0], label
    )


def _is_of_its_kind(track: Track, label: Subject) -> bool:
    return track.has_thumb == (label.noun != Role.PROGRESS)
