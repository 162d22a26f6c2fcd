"""Claims about a state that two reference pictures have taught."""

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import HasLook
from device_agent_sidecar.evidence.finding import Finding, Sighting
from device_agent_sidecar.evidence.grades import POSSIBLE, STRONG, graded
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.screen.scene import Scene

# The search for a picture forgives another ground or a faint glow, which may be the state itself.
# So the other look must also be this many times as far from the pixels, and more than noise.
_TIMES_FARTHER = 3.0
_NOISE_LEVELS = 1.0


def check_look(scene: Scene, claim: HasLook) -> Finding:
    """Find the thing by either picture, and say which of the two it looks like."""
    sighted = {name: _sightings(scene, name) for name in (claim.picture, claim.opposite)}
    boxes = tuple(one.box for found in sighted.values() for one in found)
    if hidden := covering(scene, Box.around(boxes) if boxes else scene.region):
        return hidden
    if not boxes:
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f'neither look of "{claim.name}" was found')
    if not all(box.overlaps(boxes[0]) for box in boxes):
        seen = f'"{claim.name}" may be in several places; give a region'
        return Finding.doubt(Cause.AMBIGUOUS, seen, boxes)
    place = f'"{claim.name}" at {scene.where(boxes[0])}'
    for name, other in ((claim.picture, claim.opposite), (claim.opposite, claim.picture)):
        best = next(iter(sighted[name]), None)
        if best and best.probability >= STRONG and _is_nearer(scene, best.box, name, other):
            seen = f'{place} looks like the picture "{name}", and not like "{other}"'
            return Finding(truth=graded(name == claim.picture, STRONG), seen=seen, boxes=boxes)
    return Finding.doubt(Cause.LOW_CONFIDENCE, f"{place} has neither look clearly", boxes)


def _sightings(scene: Scene, name: str) -> list[Sighting]:
    from device_agent_sidecar.local.matching import find_reference

    search = find_reference(scene, scene.references[name], scene.region)
    return [one for one in search.sightings if one.probability > POSSIBLE]


def _is_nearer(scene: Scene, box: Box, name: str, other: str) -> bool:
    from device_agent_sidecar.local.matching.looks import distance_to, scale_of

    scale = scale_of(scene.references[name], box)
    near, far = (distance_to(scene, scene.references[one], box, scale) for one in (name, other))
    return far > _TIMES_FARTHER * (near + _NOISE_LEVELS)
