"""Finds a number in a small square, as a browser draws the count of its tabs."""

import re

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.reading.strip import pieces_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

# The share of the height that a toolbar takes, under the status bar or along the bottom.
_STATUS, _TOOLBAR = 0.04, 0.16
# The share of its box that a square with rounded corners fills.
_SQUARE = 0.88


def boxed_numbers(scene: Scene) -> list[Line]:
    """Read each square outline of a toolbar that holds one or two digits."""
    height = scene.frame.height
    boxes = (one.box for one in scene.page.of_kind(Kind.ICON, Kind.CHECKBOX, Kind.TEXT))
    in_a_bar = (
        box
        for box in boxes
        if _STATUS * height < box.centre[1] < _TOOLBAR * height or box.top > (1 - _TOOLBAR) * height
    )
    holes = filter(
        None, (_inside_a_square(scene, box) for box in in_a_bar if box.width < 2 * box.height)
    )
    lines = (scene.text.read(hole) for hole in holes)
    return [line for line in lines if re.fullmatch(r"\d\d?", line.text)]


def _inside_a_square(scene: Scene, box: Box) -> Box | None:
    """Return the ink inside the square outline that a box is round."""
    area = box.grown(4, 4).intersection(scene.frame)
    grey = scene.grey[area.slices]
    ink = cv2.threshold(cv2.absdiff(grey, np.full_like(grey, grey[0, 0])), 0, 1, cv2.THRESH_OTSU)[1]
    outlines = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if len(outlines) != 1:
        return None
    _, _, width, height = cv2.boundingRect(outlines[0])
    square = cv2.contourArea(outlines[0]) > _SQUARE * (width - 1) * (height - 1)
    inner = sorted(pieces_of(ink > 0, area.left, area.top), key=lambda piece: piece.area)[:-1]
    digits = inner and all(piece.height > height / 3 for piece in inner)
    return Box.around(inner) if square and digits and abs(width - height) < height / 4 else None
