"""Finds a speedometer or a rev counter by its unit, and a road sign by its ring."""

import re

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.scene import Scene

# A dial has at least so many numbers within this share of the screen's shorter side of its unit.
_FEWEST_NUMBERS, _RADIUS = 4, 0.45
# Levels by which a ring is redder than it is green or blue, and by which ink differs from a disc.
_REDDER, _INKED = 70, 110
_LEAST_RADIUS_PX, _ROUND = 10, 0.85
# The half width and half height, in radii, of what fits inside a ring.
_BAND = (0.82, 0.5)


def find_dials(scene: Scene, family: str) -> Search:
    """Find where a family's unit stands among the numbers of a scale."""
    passages = passages_of(scene)
    units = [one for one in passages if _family_in(one.text) == family]
    units = [
        unit
        for unit in units
        if sum(_is_on_its_scale(scene, one, unit) for one in passages) >= _FEWEST_NUMBERS
    ]
    # A unit may be written twice on one dial, but two dials leave it open which is meant.
    apart = any(not _is_near(scene, one, units[0]) for one in units)
    found = [
        Sighting(box=one.box, probability=UNCLEAR if apart else GOOD, name=f'the "{one.text}" dial')
        for one in units[:1]
    ]
    return Search(sightings=tuple(found), thoroughness=LEANING)


def road_signs(scene: Scene) -> list[Box]:
    """Return the dark marks on each white disc that a red ring runs round."""
    blue, green, red = cv2.split(scene.pixels)
    reds = (cv2.subtract(red, cv2.max(blue, green)) > _REDDER).astype(np.uint8)
    outlines, tree = cv2.findContours(reds, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    signs = []
    for hole in (outline for at, outline in enumerate(outlines) if tree[0, at, 3] >= 0):
        (x, y), radius = cv2.minEnclosingCircle(hole)
        if radius < _LEAST_RADIUS_PX or cv2.contourArea(hole) < _ROUND * np.pi * radius**2:
            continue
        band = Box(*(round(edge) for edge in (x, y, x, y))).grown(
            round(_BAND[0] * radius), round(_BAND[1] * radius)
        )
        colours = scene.pixels[band.slices].astype(int)
        disc = np.median(colours.reshape(-1, 3), axis=0)
        dark = abs(colours - disc).max(axis=2) > _INKED
        left, top, width, height = cv2.boundingRect(dark.astype(np.uint8))
        if width and dark.mean() < UNCLEAR and disc.min() > _INKED:
            signs.append(
                Box(
                    band.left + left,
                    band.top + top,
                    band.left + left + width,
                    band.top + top + height,
                )
            )
    return signs


def _family_in(text: str) -> str:
    unit = re.sub(r"^[\d.,]+ ?(?=[^/\d])| ?[x×] ?\d+$", "", text, flags=re.IGNORECASE)
    return (lexicon().meaning("UNIT", unit) or "").partition(" ")[0]


def _is_on_its_scale(scene: Scene, one: Passage, unit: Passage) -> bool:
    return one.text.isdigit() and _is_near(scene, one, unit)


def _is_near(scene: Scene, one: Passage, other: Passage) -> bool:
    reach = _RADIUS * min(scene.frame.width, scene.frame.height)
    return all(abs(a - b) < reach for a, b in zip(one.box.centre, other.box.centre, strict=True))
