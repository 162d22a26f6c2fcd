"""Finds the icons that are on round or floating buttons."""

import cv2

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import LEANING
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import (
    surfaces_under,
)
from device_agent_sidecar.local.screen.terms import Bar, Kind

# Shares of the screen: the largest round button, and where its lower right corner begins.
_LARGEST_BUTTON, _CORNER = 0.03, 0.7
_SQUARE = 1.15
# The distance between the colours of a disc and of what is round it, in levels.
_ANOTHER_GROUND = 20


def round_plate(scene: Scene, one: Element) -> Box | None:
    """Return the disc that an icon is alone on."""
    for plate in (it.box for it in surfaces_under(scene, one.box)):
        square = max(plate.width, plate.height) < _SQUARE * min(plate.width, plate.height)
        corner = scene.pixels[plate.top + plate.height // 12, plate.left + plate.width // 12]
        beside = scene.pixels[plate.centre[1], plate.left + plate.width // 12]
        if square and plate.area < _LARGEST_BUTTON * scene.frame.area:
            return plate if cv2.norm(corner, beside) > _ANOTHER_GROUND else None
    return None


def floats(scene: Scene, one: Element) -> bool:
    """Tell whether an icon is alone on a disc in the lower right corner of the page."""
    x, y = one.box.centre[0] / scene.frame.width, one.box.centre[1] / scene.frame.height
    level = [it for it in scene.page.of_kind(Kind.ICON) if same_row(it.box, one.box)]
    if min(x, y) < _CORNER or one.chance(Bar.SIDE, Bar.DOCK, Bar.TABS) > LEANING:
        return False
    return [it for it in level if round_plate(scene, it)] == [one]
