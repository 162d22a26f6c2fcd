"""Whether a label is greyed out, from its contrast and colour."""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.colours import Ink, ink_in
from device_agent_sidecar.local.screen.widgets.rows import lines_in

# Toolkits fade disabled text to between 26% and 38%: a contrast of 1.9 to 2.7 on white, and of
# 2.6 to 3.6 on near-black. Live secondary text starts at 2.85 on white (#999), so the middle of
# each curve is doubt. Points are (contrast, probability of being available).
_ON_LIGHT = (
    (1.9, 0.01),
    (2.45, 0.025),
    (2.75, 0.055),
    (3.0, 0.4),
    (4.5, 0.9),
    (6.0, 0.985),
    (9, 0.995),
)
_ON_DARK = (
    (2.3, 0.01),
    (3.0, 0.025),
    (3.7, 0.055),
    (4.2, 0.3),
    (6.0, 0.7),
    (8.0, 0.985),
    (11, 0.995),
)
_VIVID, _PASTEL, _NEUTRAL = 27, 17, 13
# Thinner strokes never reach their full colour.
_LEGIBLE_PX = 9


def availability(scene: Scene, label: Box) -> float:
    """The probability that the label is drawn as available, not greyed out."""
    ink = ink_in(scene, label)
    if ink.colour.distance(ink.ground) < 3:
        return 0.5
    if ink.colour.lightness > 96 and ink.ground.chroma >= _VIVID and _page_is_dark(scene, ink):
        return 0.975  # fading would have dimmed the white
    if (coloured := _by_colour(ink)) is not None:
        return coloured
    contrasts, chances = zip(*(_ON_LIGHT if ink.ground.lightness > 55 else _ON_DARK), strict=True)
    chance = float(np.interp(ink.contrast, contrasts, chances))
    if ink.colour.lightness > 96 and ink.ground.lightness < 55:
        return max(chance, 0.975)  # pure white on a mid-grey button
    if chance < 0.5 and not (ink.box.height >= _LEGIBLE_PX and _stronger_text_nearby(scene, ink)):
        return max(chance, 0.3)
    return chance


def _by_colour(ink: Ink) -> float | None:
    """Accent colours are often low in contrast while perfectly live; fading drains them."""
    colour, ground = ink.colour, ink.ground
    if ground.chroma >= _VIVID:
        full = colour.lightness > 93 or colour.lightness < 22
        if full and ink.strength >= 30:
            return 0.99
        if ink.contrast >= 4.5 or (full and ground.chroma > 45):
            return 0.975
        return 0.95 if ink.strength >= 35 else 0.5
    if colour.chroma >= _VIVID and colour.distance(ground) >= 50:
        return 0.99
    if colour.chroma >= ground.chroma + _PASTEL and ink.contrast >= 4.5:
        return 0.985
    if max(colour.chroma, ground.chroma) > _NEUTRAL and ink.contrast < 4.5:
        return 0.055 if ink.contrast < 1.7 and colour.chroma < _VIVID else 0.5
    return None


def _page_is_dark(scene: Scene, ink: Ink) -> bool:
    around = scene.grey[ink.box.grown(8 * ink.box.height, 6 * ink.box.height).slices]
    return bool(np.median(around[[0, -1]]) < 80)


def _stronger_text_nearby(scene: Scene, ink: Ink) -> bool:
    """Faint means disabled only beside strong text; a scrim or a dull photograph fades it all."""
    size = ink.box.height
    return any(
        other.ground.distance(ink.ground) < 25
        and other.colour.distance(other.ground) > 1.5 * ink.colour.distance(ink.ground)
        for other in lines_in(scene, ink.box.grown(40 * size, 20 * size))
    )
