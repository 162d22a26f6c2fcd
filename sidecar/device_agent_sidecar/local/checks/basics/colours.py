"""Names the colour that a text or an icon is drawn in."""

import colorsys

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Role
from device_agent_sidecar.evidence.grades import STRONG, UNCLEAR
from device_agent_sidecar.local.checks.basics.colour_names import HUES, Colour, is_called
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import (
    surfaces_under,
)
from device_agent_sidecar.local.screen.terms import Kind

# These are called by the colour that they are filled with.
PLATED = (Role.BUTTON, Role.ITEM, Role.TAB, Role.ALERT)
# In levels, and as a share of the screen.
_SAME_GROUND, _PLATE = 12, 0.2
# An icon is sampled on a grid of this side. An app's colour covers this share of it.
_SAMPLES, _MOSTLY = 12, 0.35
# In heights of its text, and in levels from the ground on both sides.
_TALLEST_BUTTON, _A_LINE = 5, 40


def colours_in(scene: Scene, box: Box) -> tuple[Colour, Colour]:
    """Return the colour of the ink in a box, and that of its ground."""
    ink, ground = ink_and_ground(scene, box)
    return hsv_of(*ink), hsv_of(*ground)


def has_colour(scene: Scene, box: Box, name: str, noun: str = "") -> float:
    """Return the chance that a thing has a colour. A button has that of its plate; an icon may."""
    as_ink, as_ground = (is_called(colour, name) for colour in colours_in(scene, box))
    if noun in PLATED and name in HUES and as_ground > UNCLEAR and is_on_a_plate(scene, box):
        return as_ground
    icon = scene.page.at(box, Kind.ICON) if name in HUES and as_ink < STRONG else None
    if icon and is_mostly(scene, icon.box, name):
        return STRONG
    return max(as_ink, min(as_ground, UNCLEAR) * (name in HUES))


def is_mostly(scene: Scene, icon: Box, name: str) -> bool:
    """Tell whether an icon has a colour over much of it and none round it, as an app's has."""
    inside, wider = (
        scene.pixels[box.intersection(scene.frame).slices]
        for box in (icon, icon.grown(icon.width // 2, icon.height // 2))
    )
    samples = cv2.resize(inside, (_SAMPLES, _SAMPLES), interpolation=cv2.INTER_NEAREST)
    called = [is_called(hsv_of(*pixel), name) > UNCLEAR for pixel in samples.reshape(-1, 3)]
    corners = (hsv_of(*wider[y, x]) for y in (0, -1) for x in (0, -1))
    return bool(np.mean(called) > _MOSTLY) and all(is_called(it, name) < UNCLEAR for it in corners)


def border_of(scene: Scene, box: Box) -> Colour | None:
    """Return the colour of the thin line above and below a text, round the plate that it is on."""
    plate = next(iter(surfaces_under(scene, box)), None)
    if plate is None or plate.box.height > _TALLEST_BUTTON * box.height:
        return None
    reach, x = max(4, box.height // 4), box.centre[0]
    lines = []
    for y in (plate.box.top, plate.box.bottom):
        across = scene.pixels[max(0, y - reach) : y + reach + 1, x].astype(np.float32)
        apart = np.minimum(*(abs(across - across[end]).max(axis=1) for end in (0, -1)))
        lines += [across[apart.argmax()]] * bool(apart.max() > _A_LINE)
    alike = len(lines) == 2 and abs(lines[0] - lines[1]).max() < 2 * _A_LINE
    return hsv_of(*max(lines, key=np.ptp)) if alike else None


def is_on_a_plate(scene: Scene, box: Box) -> bool:
    """Tell whether a text's ground is not that of the page, which most of the screen has."""
    ground = ink_and_ground(scene, box)[1]
    return bool(np.mean(abs(scene.pixels[::8, ::8] - ground).max(axis=2) < _SAME_GROUND) < _PLATE)


def hsv_of(blue: float, green: float, red: float) -> Colour:
    hue, saturation, value = colorsys.rgb_to_hsv(red / 255, green / 255, blue / 255)
    return 360 * float(hue), float(saturation), float(value)
