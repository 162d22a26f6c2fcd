"""Whether an overlay is showing, with the title and in the place that the claim gives."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Showing, Subject, Wording
from device_agent_sidecar.claims.vocabulary import Control, Overlay
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.checks.target_search import SURE, TargetSearch
from device_agent_sidecar.local.checks.text_search import find_text
from device_agent_sidecar.local.checks.zones import Zone, overlay_zone
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.checks import WidgetChecks


def check_overlay(
    scene: Scene, widgets: WidgetChecks, claim: Showing, zones: list[Zone]
) -> Finding:
    showing = widgets.overlay(scene, claim.overlay)
    if showing.truth < NO_IDEA:
        return _doubt_of_absence(scene, claim.overlay) or replace(showing, from_absence=True)
    if showing.cause or not (claim.about or zones or scene.region != scene.frame):
        return showing
    if not showing.boxes or not showing.boxes[0].overlaps(scene.region):
        return Finding.doubt(
            Cause.LOW_CONFIDENCE, f"{showing.seen}, perhaps not where the claim looks"
        )
    for zone, place in zip(zones, claim.places, strict=True):
        if zone.admits(showing.boxes[0]) < SURE:
            return Finding.doubt(Cause.LOW_CONFIDENCE, f"{showing.seen}, perhaps not {place}")
    if claim.about is None:
        return showing
    topic = _is_about(scene, widgets, claim.about, showing)
    return replace(
        topic,
        truth=topic.truth * showing.truth,
        seen=f"{showing.seen}; {topic.seen}",
        boxes=showing.boxes,
    )


def _doubt_of_absence(scene: Scene, kind: Overlay) -> Finding | None:
    """Glare or a redaction can hide a spinner, but not a whole dialog or keyboard."""
    doubt = absence_doubt(scene, scene.region)
    hidden = sum(box.area for box in (*scene.redacted, *scene.unreadable))
    if doubt and doubt.boxes and kind is not Overlay.SPINNER and hidden < 0.05 * scene.frame.area:
        return None
    return doubt


def _is_about(scene: Scene, widgets: WidgetChecks, about: Subject, showing: Finding) -> Finding:
    panel = showing.boxes[0]
    if about.wording is Wording.DESCRIPTION:
        return _fits_description(scene, widgets, about.name, panel)
    search = TargetSearch(
        scene, widgets, about, [replace(overlay_zone(scene, showing), admits=lambda _: 1.0)]
    )
    if not (title := search.first()):
        return search.not_found()
    if not _is_at_the_top(scene, title.box, panel):
        return Finding.doubt(
            Cause.LOW_CONFIDENCE, f"{search.account(title)}, which may not be its title"
        )
    return search.found(title)


def _fits_description(scene: Scene, widgets: WidgetChecks, words: str, panel: Box) -> Finding:
    """A "theme selection" dialog has the word in its title, and offers a choice."""
    doubt = Finding.doubt(
        Cause.UNPARSED_CLAIM, f'the pre-check cannot tell if it is a "{words}" one'
    )
    topic = words
    for cut in range(len(words)):
        if lexicon().has("DIALOG_SORT", words[cut:]):
            radios = widgets.controls(scene, Control.RADIO).sightings
            if sum(r.probability > 0.9 and panel.contains(*r.box.centre) for r in radios) < 2:
                return doubt
            if not (topic := words[:cut].strip()):
                return Finding(truth=0.99, seen="it offers radio buttons")
            break
    for found in find_text(scene, topic, panel):
        if found.probability >= SURE and _is_at_the_top(scene, found.match.line.box, panel):
            return Finding(truth=found.probability, seen=f"its title is {found.name}")
    return doubt


def _is_at_the_top(scene: Scene, box: Box, panel: Box) -> bool:
    return not any(
        other.bottom <= box.top and other.width > 2 * other.height
        for other in scene.text.boxes(panel)
    )
