"""Claims that a text, a button or an icon has a named colour."""

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.model import Coloured, Form
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.colours import HUES, colours_in, is_called, name_of
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.labels import agreed, labels_of, resting_on
from device_agent_sidecar.local.checks.target_search import TargetCandidate
from device_agent_sidecar.local.screen.scene import Scene


def check_colour(finder: Finder, claim: Coloured) -> Finding:
    _, labels = labels_of(finder, claim.target)
    if isinstance(labels, Finding):
        return labels
    return agreed([resting_on(_colour_at(finder.scene, claim, label), label) for label in labels])


def _colour_at(scene: Scene, claim: Coloured, label: TargetCandidate) -> Finding:
    ink, ground = colours_in(scene, label.sighting.box)
    seen = (
        f"{label.sighting.name} at {scene.where(label.box)} is {name_of(ink)} on {name_of(ground)}"
    )
    as_ink, as_ground = (is_called(colour, claim.colour) for colour in (ink, ground))
    target = claim.target
    truth = as_ink
    if target.form is Form.TEXT and target.noun in ("button", "item", "tab"):
        # A filled button has the colour of its fill; a flat one that of its text.
        filled = ground[1] > 0.3 and ground[2] > 0.3
        if filled:
            truth = as_ground if as_ground > UNCLEAR or as_ink < UNCLEAR else UNCLEAR
        elif claim.colour not in HUES or target.noun != "button":
            truth = (
                min(max(as_ink, as_ground), UNCLEAR)
                if claim.colour not in HUES
                else max(as_ink, UNCLEAR)
            )
    elif target.noun != "text" and as_ink < UNCLEAR <= as_ground:
        truth = UNCLEAR
    # A camera shifts hues and washes them out.
    unclear = truth == UNCLEAR or (
        scene.photographed and (claim.colour not in HUES or ink[1] < 0.3)
    )
    return Finding(truth=truth, seen=seen, cause=Cause.LOW_CONFIDENCE if unclear else None)
