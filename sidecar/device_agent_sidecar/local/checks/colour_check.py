"""Claims that a text, a button or an icon has a named colour."""

import colorsys

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.model import Coloured, Form
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.ink import ink_and_ground
from device_agent_sidecar.local.checks.labels import agreed, labels_of, resting_on
from device_agent_sidecar.local.checks.target_search import TargetCandidate
from device_agent_sidecar.local.screen.scene import Scene

Colour = tuple[float, float, float]
"""Hue in degrees; saturation and value from 0 to 1."""

# For each name, the hues that everyone calls so, and those that some would.
_HUES = {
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
_SURE, _UNCLEAR = 0.99, 0.5


def check_colour(finder: Finder, claim: Coloured) -> Finding:
    _, labels = labels_of(finder, claim.target)
    if isinstance(labels, Finding):
        return labels
    return agreed([resting_on(_colour_at(finder.scene, claim, label), label) for label in labels])


def _colour_at(scene: Scene, claim: Coloured, label: TargetCandidate) -> Finding:
    ink, ground = (_hsv(*colour) for colour in ink_and_ground(scene, label.sighting.box))
    seen = f"{label.sighting.name} at {scene.where(label.box)} is {_name(ink)} on {_name(ground)}"
    as_ink, as_ground = (_is_called(colour, claim.colour) for colour in (ink, ground))
    target = claim.target
    truth = as_ink
    if target.form is Form.TEXT and target.noun in ("button", "item", "tab"):
        # A filled button has the colour of its fill; a flat one that of its text.
        filled = ground[1] > 0.3 and ground[2] > 0.3
        if filled:
            truth = as_ground if as_ground > _UNCLEAR or as_ink < _UNCLEAR else _UNCLEAR
        elif claim.colour not in _HUES or target.noun != "button":
            truth = (
                min(max(as_ink, as_ground), _UNCLEAR)
                if claim.colour not in _HUES
                else max(as_ink, _UNCLEAR)
            )
    elif target.noun != "text" and as_ink < _UNCLEAR <= as_ground:
        truth = _UNCLEAR
    # A camera shifts hues and washes them out.
    unclear = truth == _UNCLEAR or (
        scene.photographed and (claim.colour not in _HUES or ink[1] < 0.3)
    )
    return Finding(truth=truth, seen=seen, cause=Cause.LOW_CONFIDENCE if unclear else None)


def _hsv(blue: float, green: float, red: float) -> Colour:
    hue, saturation, value = colorsys.rgb_to_hsv(red / 255, green / 255, blue / 255)
    return 360 * float(hue), float(saturation), float(value)


def _is_called(colour: Colour, name: str) -> float:
    hue, saturation, value = colour
    if name in _HUES:
        core, fringe = (
            any(low <= hue + turn <= high for turn in (-360, 0, 360)) for low, high in _HUES[name]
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
    return _SURE if sure else _UNCLEAR if maybe else 1 - _SURE


def _name(colour: Colour) -> str:
    return max(("white", "black", "grey", *_HUES), key=lambda name: _is_called(colour, name))
