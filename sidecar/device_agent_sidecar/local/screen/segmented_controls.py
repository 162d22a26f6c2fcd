"""Finds the chosen one of two segments by its thumb, which lies over their track."""

import numpy as np

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import LEANING
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import surfaces_under
from device_agent_sidecar.local.screen.terms import Flag, Kind

# In heights of a thumb: how far its round end reaches into the track at least.
_ROUND_END = 1 / 6
# How many times taller, and how many times wider, a track is than its thumb at most.
_TALLER, _WIDER = 1.5, 2.8


def thumb_beside(scene: Scene, text: Element) -> Element | None:
    """Return the text that is on the thumb, if this one and one other share a track."""
    level = (
        it
        for it in scene.page.of_kind(Kind.TEXT)
        if it.box.top < text.box.centre[1] < it.box.bottom
    )
    found = [(it, on) for it in level if it is not text and (on := _thumb_of(scene, text, it))]
    return found[0][1] if len(found) == 1 and not are_commands(scene, [text, found[0][0]]) else None


def are_commands(scene: Scene, pair: list[Element]) -> bool:
    """Tell "Cancel" and "Continue" from two options, however they are drawn."""
    words = (scene.text.read(it.box).text for it in pair if it.kind is Kind.TEXT)
    return any(lexicon().has("NO_OPTION", it) for it in words)


def _thumb_of(scene: Scene, *pair: Element) -> Element | None:
    plates = [plate for it in pair for plate in surfaces_under(scene, it.box)[:1]]
    if len(set(plates)) < 2:
        return None
    widths, heights = (
        sorted(sides)
        for sides in zip(*((it.box.width, it.box.height) for it in plates), strict=True)
    )
    shared = plates[0].box.intersection(plates[1].box)
    alike = heights[1] < _TALLER * heights[0] and widths[1] < _WIDER * widths[0]
    if not (alike and shared.area and shared.width > _ROUND_END * heights[0]):
        return None
    if inset := [it for it in pair if shared.contains(*it.box.centre)]:
        # A row with a button in it is drawn so too.
        return inset[0] if inset[0].chance(Flag.SELECTED) > LEANING else None
    # Where the two meet, the one with the round end is on top.
    meeting = scene.pixels[shared.centre[::-1]]
    return pair[int(np.argmin([np.linalg.norm(meeting - it.colour) for it in plates]))]
