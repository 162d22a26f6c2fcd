"""Reads the engaged gear: the selected one of several letters, or a letter that stands alone."""

import re
from itertools import pairwise
from statistics import median

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import FAIR, GOOD, POSSIBLE, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.neighbours import gap_x, same_row
from device_agent_sidecar.local.checks.shown_values import Shown
from device_agent_sidecar.local.reading.strip import Strip
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_among
from device_agent_sidecar.local.screen.terms import Role

_GEARS = frozenset("PRNDSBLM")
# Alone, the others are as often a compass point, a unit or a piece of a map.
_TELLING = frozenset("PRD")
_NUMBERED = re.compile("[DSM][1-9]")
_IN_ONE_LINE = re.compile("P?RND[SBLM]?")
# How many times the contrast of every other letter the engaged one has.
_BRIGHTER = 1.5


def gears_among(scene: Scene, texts: list[Element]) -> list[Shown]:
    """Return each letter that may be the engaged gear, with the chance that it is."""
    texts = [text for text in texts if text.role is not Role.KEY]
    lines = {t: scene.text.read(t.box) for t in texts if t.box.width < 9 * t.box.height}
    for line in lines.values():
        if _IN_ONE_LINE.fullmatch(letters_only := line.text.replace(" ", "")):
            return _brightest(scene, line.box, letters_only)
    letters = {text: line.text for text, line in lines.items() if line.text in _GEARS}
    if len(set(letters.values())) > 2:
        chances = selection_among(list(letters))
    elif len(letters) == 1:
        [(text, letter)] = letters.items()
        rival = any(_NUMBERED.fullmatch(line.text) for line in lines.values())
        sure = letter in _TELLING and lines[text].confidence > FAIR and not rival
        chances = {text: STRONG if sure and _stands_alone(scene, text, texts) else UNCLEAR}
    else:
        chances = {}
    return [
        Shown(text=letters[text], box=text.box, confidence=STRONG, belongs=chance)
        for text, chance in chances.items()
        if chance > POSSIBLE
    ]


def _stands_alone(scene: Scene, letter: Element, texts: list[Element]) -> bool:
    """A headlamp reads as a D but has more pieces, and other gears may be too faint to read."""
    box = letter.box
    beside = any(
        same_row(one.box, box) and gap_x(one.box, box) < 3 * box.height
        for one in texts
        if one is not letter and one.box.width < 1.5 * one.box.height
    )
    large = box.height >= median(one.box.height for one in texts)
    return large and not beside and len(Strip(scene.pixels, box).within(box)) == 1


def _brightest(scene: Scene, box: Box, letters: str) -> list[Shown]:
    """Pick the engaged gear from letters that stand at one pitch, as in "PRND"."""
    edges = [box.left + box.width * at // len(letters) for at in range(len(letters) + 1)]
    cells = [box._replace(left=left, right=right) for left, right in pairwise(edges)]
    ground = ink_and_ground(scene, box)[1]
    # The middle of a cell, since the letters differ in width.
    middles = (scene.pixels[cell.grown(-cell.width // 4, 0).slices] for cell in cells)
    contrasts = [float(abs(middle - ground).max(initial=0)) for middle in middles]
    *_, second, first = sorted(contrasts)
    if first < _BRIGHTER * second:
        return []
    at = contrasts.index(first)
    return [Shown(text=letters[at], box=cells[at], confidence=GOOD)]
