"""Lifts an icon off its ground, to see its bare shape and what is cut out of it."""

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR, graded
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.networks.namer import name_stencil
from device_agent_sidecar.local.screen.scene import Scene

_INKED = 127
# The share of a shape that is cut out of it: at most for a solid one, at least for an outline.
_SOLID, _HOLLOW = 0.02, 0.2


def stencil_of(scene: Scene, box: Box) -> Pixels:
    """Return how much ink each pixel in and round a box has, from 0 to 255."""
    ink, ground = ink_and_ground(scene, box)
    patch, step = scene.pixels[box.grown(2, 2).intersection(scene.frame).slices], ink - ground
    shares = (patch - ground) @ step / max(1.0, float(step @ step))
    return np.asarray(255 * shares.clip(0, 1), np.uint8)


def is_hollow(scene: Scene, box: Box) -> float:
    """Return the chance that a star or a heart is only an outline."""
    stencil = stencil_of(scene, box)
    whole = _silhouette(stencil) > 0
    # On a plate, the box holds the plate's shape and not the icon's.
    if name_stencil(_silhouette(stencil)).chance("star", "heart", "bookmark") < LEANING:
        return UNCLEAR
    bare = np.mean(stencil[whole] < _INKED / 4)
    solid = np.mean(stencil[whole] <= _INKED) < _SOLID
    return graded(not solid, GOOD) if solid or bare > _HOLLOW else UNCLEAR


def solidity_of(scene: Scene, box: Box) -> float:
    """Return the share of an icon's convex outline that is ink."""
    inked = stencil_of(scene, box) > _INKED
    points = np.argwhere(inked).astype(np.int32)
    return len(points) / max(1.0, cv2.contourArea(cv2.convexHull(points))) if len(points) else 0.0


def is_charging(scene: Scene, box: Box) -> float:
    """Return the chance that a box holds a battery with a bolt cut out of it."""
    stencil = stencil_of(scene, box)
    whole = _silhouette(stencil)
    inner = cv2.erode(whole, np.ones((3, 3), np.uint8))
    cut_out = np.where(inner > 0, 255 - stencil, 0).astype(np.uint8)
    if np.count_nonzero(cut_out > _INKED) <= _SOLID * np.count_nonzero(whole):
        return 0.0
    least = min(name_stencil(cut_out).chance("bolt"), name_stencil(whole).chance("battery"))
    return GOOD if least > UNCLEAR else least


def _silhouette(stencil: Pixels) -> Pixels:
    """Return the largest inked shape, with its holes filled."""
    inked = (stencil > _INKED).view(np.uint8)
    contours = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    largest = sorted(contours, key=cv2.contourArea)[-1:]
    return np.asarray(cv2.drawContours(np.zeros_like(stencil), largest, -1, 255, cv2.FILLED))
