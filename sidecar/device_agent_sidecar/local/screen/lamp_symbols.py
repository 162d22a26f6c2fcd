"""Finds the shapes that may be tell-tales, and names those that are sure."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Lamp
from device_agent_sidecar.evidence.calibration import PASS_THRESHOLD
from device_agent_sidecar.evidence.grades import GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.glows import glows_of
from device_agent_sidecar.local.screen.lamp_names import LOOKS
from device_agent_sidecar.local.screen.networks.namer import (
    LAMPS,
    NamedBox,
    name_boxes,
    name_carefully,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES, icon_shapes
from device_agent_sidecar.local.screen.terms import Kind

# Below this size the rays of a headlamp run together.
_SMALLEST_PX = 13
# The width of a ring's letters, over its height.
_LETTERS_IN_A_RING = 0.8


def lamp_shapes(scene: Scene) -> list[Box]:
    """Return the shapes that are of a lamp's size."""
    shapes = dict.fromkeys([*icon_shapes(scene, scene.frame), *glows_of(scene).symbols()])
    largest = glows_of(scene).largest_px
    return [box for box in shapes if _SMALLEST_PX <= max(box.width, box.height) <= largest]


def lamp_symbols(scene: Scene, shapes: list[Box]) -> list[NamedBox]:
    """Name the shapes, and look again at those that may be more than "other"."""
    largest_first = sorted(shapes, key=lambda box: -box.area)[:MOST_SHAPES]
    return [
        name_carefully(scene, one.box, LAMPS)
        for one in name_boxes(scene, largest_first, LAMPS)
        if one.chance("other", "text") < 1 - POSSIBLE
    ]


def sure_name(scene: Scene, symbol: NamedBox) -> str | None:
    """Name a symbol, or return None. "Other" is no name: any strange drawing is called so."""
    box = symbol.box
    if symbol.chance(Lamp.ABS, "lettered") >= PASS_THRESHOLD:
        # Three letters in a ring are too small for the network, but not for the reader.
        width = round(_LETTERS_IN_A_RING * box.height)
        line = scene.text.read(box.grown((width - box.width) // 2, -box.height // 4))
        spelt = (lamp for lamp, look in LOOKS.items() if line.text in look.spelt)
        if line.confidence >= PASS_THRESHOLD and (lamp := next(spelt, None)):
            return lamp
    chance = symbol.chance(symbol.name)
    if symbol.name == Lamp.SEAT_BELT:
        # The network for icons knows this one too.
        second = name_carefully(scene, box).chance("seatbelt")
        chance = (
            1 - (1 - chance) * (1 - second) if chance > LEANING and second > UNCLEAR else chance
        )
    sure = chance >= PASS_THRESHOLD
    return symbol.name if sure and symbol.name not in ("other", "text") else None


def looks_like_another(scene: Scene, box: Box, lamp: str) -> bool:
    """Tell whether a shape has nothing of a lamp, and is likely something else. It can fail."""
    symbol, icon = name_carefully(scene, box, LAMPS), name_carefully(scene, box)
    if symbol.chance(lamp, *LOOKS[lamp].akin) > 1 - GOOD:
        return False
    if scene.page.at(box, Kind.ICON, Kind.TEXT) is None:
        # The glow of a picture, or the ticks of a dial.
        return True
    return symbol.chance("other") < UNCLEAR or icon.chance("other") < POSSIBLE
