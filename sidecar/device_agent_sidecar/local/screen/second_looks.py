"""Gives a second opinion on the icons that the classifier is seldom quite sure of."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Lamp
from device_agent_sidecar.evidence.calibration import pooled
from device_agent_sidecar.evidence.grades import STRONG, UNCLEAR
from device_agent_sidecar.local.screen.networks.namer import LAMPS, name_carefully, name_stencil
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.stencils import stencil_of

_KNOWN_AS_LAMPS = {"battery": "charge", "fuel": Lamp.FUEL, "seatbelt": Lamp.SEAT_BELT}
# No other icon has the bare shape of one of these. A sun has that of a gear, and is not here.
_SHAPES = """
add close check menu search home person edit eye lock cloud rain battery location music shuffle
globe share camera folder notification navigation fuel car phone pause thumb_up mail thumb_down
bluetooth info apps seat seatbelt wrench download refresh repeat volume thermometer message
alarm keyboard compass book drop cart delete microphone heart star"""
_KNOWN_BY_SHAPE = frozenset(_SHAPES.split())
# From this chance the two looks together named every such icon rightly, on some 700 screens.
_AGREED = 0.93


def seconded(scene: Scene, box: Box, classes: tuple[str, ...], chance: float) -> float:
    """Raise the chance of an icon that the network for lamps sees too, or that its stencil is."""
    name, upright = classes[0], box.height > box.width
    if name in _KNOWN_AS_LAMPS and chance > UNCLEAR:
        as_a_lamp = name_carefully(scene, box, LAMPS).chance(_KNOWN_AS_LAMPS[name])
        chance = max(chance, pooled(chance, as_a_lamp))
    if UNCLEAR < chance < STRONG and (name in _KNOWN_BY_SHAPE or (name == "more" and upright)):
        bare = name_stencil(stencil_of(scene, box)).chance(*classes)
        return STRONG if pooled(chance, bare) >= _AGREED else chance
    return chance
