"""Finds maps, pictures, covers, camera views and QR codes."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.icon_words import icon_pictured
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Subject
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.calibration import PASS_THRESHOLD
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.artwork import artwork_of
from device_agent_sidecar.local.screen.covers import covers_of
from device_agent_sidecar.local.screen.icon_names import MARKS
from device_agent_sidecar.local.screen.icons import icons_among
from device_agent_sidecar.local.screen.maps import maps_of
from device_agent_sidecar.local.screen.qr_codes import qr_codes_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import icon_shapes
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.terms import Kind

# The share of the screen that detail covers in the least that may be called so.
_LEAST_DETAIL = {Role.PICTURE: 0.0045, Role.COVER: 0.0045, Role.CAMERA_VIEW: 0.02}
# The share of the screen that a picture has at least, if it is to pass as one.
_LEAST_SIZE = 0.02
# In heights of the usual text, and as a share of the screen's shorter side.
_LARGE_ICON, _LARGE_SHARE = 3.5, 0.12
PICTURED = (Role.MAP, Role.QR_CODE, *_LEAST_DETAIL)


def find_pictured(scene: Scene, target: Subject) -> Search:
    """Find a kind of picture. A page with no artwork of that size fails a claim that it has one."""
    role = Role(target.name)
    icon = icon_pictured(target.sort) if target.sort else None
    if icon and (large := _large_icons(scene, icon, target.sort)):
        return Search(sightings=large, thoroughness=LEANING)
    # Nothing else here can tell what a picture shows.
    most = UNCLEAR if target.sort and not lexicon().has("ANY_PICTURE", target.sort) else 1.0
    found = sorted(_candidates(scene, role), key=lambda one: -one[1])
    sightings = [
        Sighting(
            box=box,
            probability=min(chance, most),
            name=f"{'what may be ' * (min(chance, most) < GOOD)}a {role}",
        )
        for box, chance in found
    ]
    # A logo may be as small as an icon.
    sure = not scene.photographed and not lexicon().occurs("EMBLEM", target.sort)
    return Search(sightings=tuple(sightings), thoroughness=FAIR if sure else LEANING)


def is_large(scene: Scene, box: Box) -> bool:
    """Tell whether a thing is far larger than the icon of a button."""
    least = max(_LARGE_ICON * text_height(scene), min(scene.grey.shape) * _LARGE_SHARE)
    return min(box.width, box.height) > LEANING * least and max(box.width, box.height) > least


def _large_icons(scene: Scene, icon: str, description: str) -> tuple[Sighting, ...]:
    """Find an icon that is drawn too large for a button. A firm's mark is its logo at any size."""
    is_a_mark = icon in MARKS and lexicon().occurs("EMBLEM", description)
    whole = [box for box, _ in _candidates(scene, Role.PICTURE)]
    return tuple(
        one
        for one in icons_among(scene, icon, [*whole, *icon_shapes(scene, scene.region)])
        if one.probability >= PASS_THRESHOLD and (is_a_mark or is_large(scene, one.box))
    )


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
