"""Claims that a tell-tale is lit."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.model import Form, Subject, Wording
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import STRONG, UNCLEAR
from device_agent_sidecar.local.checks.colours import Colour, colours_in, name_of
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.labels import agreed, resting_on
from device_agent_sidecar.local.checks.target_search import TargetCandidate
from device_agent_sidecar.local.screen.scene import Scene

# A lit lamp has at least this saturation and brightness. A dark one has at most the third.
_SATURATED, _BRIGHT, _DARK = 0.5, 0.65, 0.42


def check_lit(finder: Finder, target: Subject) -> Finding:
    """Check that a lamp is drawn in a bright colour. One that is not drawn is not lit."""
    search = finder.search_for(target)
    lamps = search.every()
    if not lamps and target.form is Form.ICON:
        # Some clusters spell a lamp's name.
        spelt = Subject(name=target.name.replace("_", " "), wording=Wording.DESCRIPTION)
        lamps = finder.search_for(replace(spelt, places=target.places)).every()
    if not lamps:
        return search.not_found()
    return agreed([resting_on(_is_lit(finder.scene, lamp), lamp) for lamp in lamps])


def _is_lit(scene: Scene, lamp: TargetCandidate) -> Finding:
    ink, ground = colours_in(scene, lamp.sighting.box)
    seen = f"{lamp.sighting.name} at {scene.where(lamp.box)} is {name_of(ink)} on {name_of(ground)}"
    # A coloured plate may be a lamp that is lit, or one that is always so.
    if _glows(ink) and not _glows(ground):
        return Finding(truth=STRONG, seen=seen)
    if ink[2] < _DARK and ground[2] < ink[2]:
        return Finding(truth=1 - STRONG, seen=seen)
    return Finding(truth=UNCLEAR, seen=f"{seen}, which may be lit or not", cause=Cause.AMBIGUOUS)


def _glows(colour: Colour) -> bool:
    return colour[1] >= _SATURATED and colour[2] >= _BRIGHT
