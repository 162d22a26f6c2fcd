"""Claims that a tell-tale is lit."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Form, Subject
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, POSSIBLE, STRONG
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.colours import has_colour
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.screen.ink import contrast_in
from device_agent_sidecar.local.screen.lamp_names import LOOKS
from device_agent_sidecar.local.screen.lamps import find_lamps
from device_agent_sidecar.local.screen.scene import Scene

# In levels: the most contrast that the letters of an unlit sign have.
_DIM = 60


def check_lit(finder: Finder, target: Subject) -> Finding:
    """Check that a lamp shines in its own colour. One that is dark, or not drawn, is not lit."""
    if target.form is Form.ICON and target.name.startswith('"') and not target.every:
        # A sign of letters is found only where it is lit.
        sign = finder.search_for(target)
        if lit := sign.first():
            return sign.found(lit)
        if sign.seen and all(_is_dim(finder.scene, one.box) for one in sign.seen):
            seen = f"{sign.account(sign.seen[0])}, and is dim"
            return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
        return sign.not_found()
    if target.form is not Form.ICON or target.name not in LOOKS or target.rank or target.every:
        return Finding.doubt(Cause.UNSUPPORTED, f"it takes a model to tell whether {target} is lit")
    scene, placed = finder.scene, finder.search_for(target)
    search = find_lamps(scene, target.name, placed.area)
    # A dark fuel pump or arrow may be a legend or a button, and the lamp somewhere else.
    drawn_dark = bool(search.dark) and not LOOKS[target.name].shared and not placed.zones
    likely = [lamp for lamp in search.sightings if lamp.probability >= POSSIBLE]
    for lamp in likely:
        if drawn_dark and lamp.probability < SURE:
            continue
        seen = f"{lamp.name} is at {scene.where(lamp.box)}"
        fits = [zone.admits(lamp.box) for zone in placed.zones]
        fits += [has_colour(scene, lamp.box, target.colour)] if target.colour else []
        if min([lamp.probability, *fits]) < SURE:
            return Finding.doubt(Cause.AMBIGUOUS, seen, (lamp.box,))
        seen = f"{lamp.name} at {scene.where(lamp.box)} is lit"
        return Finding(truth=lamp.probability, seen=seen, boxes=(lamp.box,))

    seen = f"no {target.called} is lit"
    if search.dark:
        seen = f"the {target.called} at {scene.where(search.dark[0])} is dark"
    if doubt := absence_doubt(scene, placed.area):
        return replace(doubt, seen=f"{seen}, but {doubt.seen}")
    if search.thoroughness < FAIR and not drawn_dark:
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{seen}, but {search.note}")
    # Marked as an absence, so that a lamp that blinks is watched for.
    return Finding(
        truth=1 - (STRONG if drawn_dark else search.thoroughness),
        seen=seen,
        from_absence=True,
        fails_only=bool(likely) or any(zone.missing for zone in placed.zones),
    )


def _is_dim(scene: Scene, letters: Box) -> bool:
    return contrast_in(scene, letters) < _DIM and not scene.photographed
