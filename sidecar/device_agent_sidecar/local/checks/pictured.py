"""Finds maps, pictures, covers, camera views and QR codes."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Subject
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.artwork import artwork_of
from device_agent_sidecar.local.screen.covers import covers_of
from device_agent_sidecar.local.screen.maps import maps_of
from device_agent_sidecar.local.screen.qr_codes import qr_codes_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

# The share of the screen that detail covers in the least that may be called so.
_LEAST_DETAIL = {Role.PICTURE: 0.0045, Role.COVER: 0.0045, Role.CAMERA_VIEW: 0.02}
# The share of the screen that a picture has at least, if it is to pass as one.
_LEAST_SIZE = 0.02
PICTURED = (Role.MAP, Role.QR_CODE, *_LEAST_DETAIL)


def find_pictured(scene: Scene, target: Subject) -> Search:
    """Find a kind of picture. A page with no artwork of that size fails a claim that it has one."""
    role = Role(target.name)
    # Nothing here can tell what a picture shows.
    most = UNCLEAR if target.sort else 1.0
    found = sorted(_candidates(scene, role), key=lambda one: -one[1])
    sightings = [
        Sighting(
            box=box,
            probability=min(chance, most),
            name=f"{'what may be ' * (min(chance, most) < GOOD)}a {role}",
        )
        for box, chance in found
    ]
    return Search(sightings=tuple(sightings), thoroughness=LEANING if scene.photographed else FAIR)


def _candidates(scene: Scene, role: Role) -> list[tuple[Box, float]]:
    if role is Role.MAP:
        return maps_of(scene)
    if role is Role.QR_CODE:
        return qr_codes_of(scene)
    found = [] if role is Role.CAMERA_VIEW else [(box, GOOD) for box in covers_of(scene)]
    for one in scene.page.of_kind(Kind.PICTURE):
        is_meant = role is Role.PICTURE and one.box.area > _LEAST_SIZE * scene.frame.area
        found.append((one.box, one.chance(Kind.PICTURE) if is_meant else UNCLEAR))
    patches = (one for one in artwork_of(scene).patches if one.share >= _LEAST_DETAIL[role])
    found += [(one.box, UNCLEAR) for one in patches]
    return [
        (box, chance)
        for index, (box, chance) in enumerate(found)
        if not any(earlier.contains(*box.centre) for earlier, _ in found[:index])
    ]
