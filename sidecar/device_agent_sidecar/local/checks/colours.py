"""Names the colour that a text or an icon is drawn in."""

import colorsys

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.grades import STRONG, UNCLEAR
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene

Colour = tuple[float, float, float]
"""Hue in degrees; saturation and value from 0 to 1."""

# For each name, the hues that everyone calls so, and those that some would.
HUES = {
    "red": ((-14, 12), (-30, 24)),
    "orange": ((20, 38), (8, 50)),
    "amber": ((32, 48), (20, 60)),
    "yellow": ((49, 63), (36, 75)),
    "green": ((85, 155), (62, 182)),
    "cyan": ((170, 190), (155, 208)),
    "blue": ((200, 240), (178, 262)),
    "purple": ((264, 292), (242, 320)),
    "pink": ((310, 338), (290, 372)),
}
# These are called by the colour that they are filled with.
PLATED = (Role.BUTTON, Role.ITEM, Role.TAB, Role.ALERT)
# In levels, and as a share of the screen.
_SAME_GROUND, _PLATE = 12, 0.2


def colours_in(scene: Scene, box: Box) -> tuple[Colour, Colour]:
    """Return the colour of the ink in a box, and that of its ground."""
    ink, ground = ink_and_ground(scene, box)
    return _hsv(*ink), _hsv(*ground)


def has_colour(scene: Scene, box: Box, name: str, noun: str = "") -> float:
    """Return the chance that a thing has a colour. A button has that of its plate; an icon may."""
    as_ink, as_ground = (is_called(colour, name) for colour in colours_in(scene, box))
    if noun in PLATED and name in HUES and as_ground > UNCLEAR and is_on_a_plate(scene, box):
        return as_ground
    return max(as_ink, min(as_ground, UNCLEAR) * (name in HUES))


def is_on_a_plate(scene: Scene, box: Box) -> bool:
    """Tell whether a text's ground is not that of the page, which most of the screen has."""
    ground = ink_and_ground(scene, box)[1]
    return bool(np.mean(abs(scene.pixels[::8, ::8] - ground).max(axis=2) < _SAME_GROUND) < _PLATE)


def _hsv(blue: float, green: float, red: float) -> Colour:
    hue, saturation, value = colorsys.rgb_to_hsv(red / 255, green / 255, blue / 255)
    return 360 * float(hue), float(saturation), float(value)


def is_called(colour: Colour, name: str) -> float:
    """Return the chance that people call a colour by a name."""
    hue, saturation, value = colour
    if name in HUES:
        core, fringe = (
            any(low <= hue + turn <= high for turn in (-360, 0, 360)) for low, high in HUES[name]
        )
        sure, maybe = (
            core and saturation > 0.45 and value > 0.45,
            fringe and saturation > 0.12 and value > 0.12,
        )
    elif name == "white":
        sure, maybe = saturation < 0.08 and value > 0.9, saturation < 0.25 and value > 0.7
    elif name == "black":
        sure, maybe = value < 0.14, value < 0.2 or (value < 0.38 and saturation < 0.4)
    else:
        sure, maybe = (
            saturation < 0.1 and 0.35 < value < 0.72,
            saturation < 0.35 and 0.1 < value < 0.94,
        )
    return STRONG if sure else UNCLEAR if maybe else 1 - STRONG


def name_of(colour: Colour) -> str:
    """Return the name that fits a colour best."""
    return max(("white", "black", "grey", *HUES), key=lambda name: is_called(colour, name))
