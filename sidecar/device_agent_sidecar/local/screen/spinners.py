"""Says whether a spinner is turning."""

import cv2
import numpy as np

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.calibration import pooled
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CONFIRMED, FAIR, GOOD, UNCLEAR
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.listing import bounds
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind

# How far ink may stray from its circle, in radii: in an arc, and in a wheel of spokes or dots.
_ON_AN_ARC, _ON_A_WHEEL = 0.28, 0.5
_FEWEST_SPOKES, _SECTORS = 4, 24
# The sectors that an arc covers. A ring with no gap is a radio button.
_ARC = range(9, 23)
# Shares of the strongest ink: what is ink, and what is still clear ground.
_INK, _CLEAR = 0.45, 0.3


def spinner_on(scene: Scene) -> Finding:
    """Check whether a spinner is showing."""
    # At one angle, a spinner is the letter C.
    letters = [one for one in scene.page.of_kind(Kind.TEXT) if one.box.width < 1.5 * one.box.height]
    chances = {
        one.box: pooled(one.chance(Kind.SPINNER), name_carefully(scene, one.box).chance("spinner"))
        for one in (*scene.page.of_kind(Kind.SPINNER, Kind.ICON, Kind.RADIO), *letters)
    }
    box = max(chances, key=chances.__getitem__, default=None)
    chance = chances[box] if box else 0.0
    bars = [bounds(n) for n in scene.nodes if n.visible and n.class_name.endswith("ProgressBar")]
    if box and chance >= UNCLEAR:
        listed = any(box.overlaps(bar) for bar in bars)
        truth = CONFIRMED if listed or any(box.overlaps(live) for live in scene.live) else chance
        if (
            truth < GOOD
            and box not in (one.box for one in letters)
            and _is_an_open_ring(scene, box)
        ):
            truth = GOOD
        seen = f"a spinner is showing at {scene.where(box)}"
        return Finding(truth=truth, seen=seen, boxes=(box,), by_hierarchy=listed)
    if round_ones := [b for b in (*scene.live, *bars) if b.height / 2 < b.width < 2 * b.height]:
        seen = f"something at {scene.where(round_ones[0])} may be a spinner"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, tuple(round_ones))
    truth = max(chance / 2, (1 - FAIR) * bool(scene.photographed or scene.live))
    return Finding(truth=truth, seen="no spinner is showing", from_absence=True)


def _is_an_open_ring(scene: Scene, box: Box) -> bool:
    """Tell whether a mark is a part of a circle, with no arrowhead and nothing in or near it."""
    side = max(box.width, box.height)
    patch = scene.pixels[box.grown(side // 2, side // 2).intersection(scene.frame).slices]
    strength = abs(patch - ink_and_ground(scene, box)[1]).max(axis=2)
    ink = strength > _INK * strength.max()
    if not ink.any():
        return False
    points = np.argwhere(ink).astype(float)
    terms = np.column_stack([2 * points, np.ones(len(points))])
    centre = np.linalg.lstsq(terms, (points**2).sum(axis=1), rcond=None)[0][:2]
    radius = np.hypot(*(points - centre).T).mean()
    strays = abs(np.hypot(*(np.argwhere(strength > _CLEAR * strength.max()) - centre).T) - radius)
    spoked = cv2.connectedComponents(ink.view(np.uint8))[0] > _FEWEST_SPOKES
    sectors = set(
        (np.arctan2(*(points - centre).T) * _SECTORS / (2 * np.pi) % _SECTORS).astype(int)
    )
    # The letter C opens to the right, and a smile upwards.
    gap = np.exp(2j * np.pi * (np.array([*{*range(_SECTORS)} - sectors]) + 0.5) / _SECTORS).sum()
    upright = any(abs(np.angle(gap * turn)) < 2 * np.pi / _SECTORS for turn in (1, 1j))
    on_it = strays.max() < (_ON_A_WHEEL if spoked else _ON_AN_ARC) * radius
    return bool(on_it and len(sectors) in _ARC and not upright)
