"""Finds the icons that are known by letters: their own, as "VPN" is, or those of a caption."""

from collections.abc import Iterator

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.calibration import PASS_THRESHOLD
from device_agent_sidecar.evidence.finding import Sighting
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.glows import Band, glows_of
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.lamp_words import words_of
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import icon_shapes
from device_agent_sidecar.local.screen.terms import Bar, Kind

# In grey levels: the most of a dark screen, and the least of a lit plate on it.
_DARK_SCREEN, _LIT_PLATE = 70, 170
# In the caption's heights: how far under its icon it stands at most.
_CAPTION_GAP = 1.5


def signs_spelt(scene: Scene, letters: str) -> Iterator[Sighting]:
    """Yield each sign that is these capitals. Only one that is plainly lit is sure."""
    name = f'the sign "{letters}"'
    read = {one.box: one.confidence for one in words_of(scene) if one.text == letters}
    read |= {one.box: one.confidence for one in scene.text.lines() if one.text == letters}
    for box, confidence in read.items():
        lit = in_the_status_bar(scene, box) or _shines(scene, box)
        sure = lit and confidence >= PASS_THRESHOLD
        yield Sighting(box=box, probability=GOOD if sure else UNCLEAR, name=name)
    for box in icon_shapes(scene, scene.frame):
        if 1 < box.width / box.height < len(letters) and in_the_status_bar(scene, box):
            # Inside the frame that such a sign has.
            line = scene.text.read(box.grown(-box.width // 10, -box.height // 6))
            if line.text.upper() == letters:
                sure = line.confidence >= LEANING
                yield Sighting(box=box, probability=GOOD if sure else UNCLEAR, name=name)


def icons_captioned(scene: Scene, caption: str) -> Iterator[Sighting]:
    """Yield each icon that stands centred over this caption, as on a launcher or a tab bar."""
    texts = (line for line in scene.text.lines() if line.text.casefold() == caption.casefold())
    for line in (line for line in texts if line.confidence >= PASS_THRESHOLD):
        for one in icons_over(scene, line.box):
            grade = GOOD if one.kind is Kind.ICON else UNCLEAR
            yield Sighting(box=one.box, probability=grade, name=f'the icon of "{line.text}"')


def icons_over(scene: Scene, caption: Box) -> list[Element]:
    """Return the icons and pictures that stand centred and close over a text."""
    return [it for it in scene.page.of_kind(Kind.ICON, Kind.PICTURE) if _is_over(it.box, caption)]


def in_the_status_bar(scene: Scene, box: Box) -> bool:
    """Tell whether a box is level with something that is in the status bar."""
    bar = (one.box for one in scene.page.elements if one.bar is Bar.STATUS)
    return any(one.top <= box.centre[1] <= one.bottom for one in bar)


def _is_over(icon: Box, caption: Box) -> bool:
    centred = abs(icon.centre[0] - caption.centre[0]) < icon.width / 4
    return centred and -2 <= caption.top - icon.bottom < _CAPTION_GAP * caption.height


def _shines(scene: Scene, box: Box) -> bool:
    """Tell whether letters glow on a cluster, or stand on a bright plate on a dark screen."""
    if np.median(scene.grey[::8, ::8]) > _DARK_SCREEN:
        return False
    glowing = any(glows_of(scene).lit_extent(box, band) for band in Band)
    ink, ground = ink_and_ground(scene, box.grown(-2, -2))
    return bool(ground.min() > _LIT_PLATE > ink.max()) or (glowing and is_cluster(scene))
