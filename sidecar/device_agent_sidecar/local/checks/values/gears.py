"""Reads the engaged gear: the selected one of several letters, or a letter that stands alone."""

import re
from statistics import median

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import FAIR, GOOD, POSSIBLE, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import (
    gap_x,
    in_reading_order,
    like_sized,
    same_column,
    same_row,
)
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.reading.strip import Strip
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.gear_row import GearLetter, gear_row
from device_agent_sidecar.local.screen.ink import Bgr, ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_among
from device_agent_sidecar.local.screen.terms import Kind, Role

_GEARS = frozenset("PRNDSBLM")
# Alone, the others are as often a compass point, a unit or a piece of a map.
_TELLING = frozenset("PRD")
_NUMBERED = re.compile("[DSM][1-9]")
_OF_A_SELECTOR = re.compile("([PRND] ?){1,4}[SBLM]?")
# How many times the contrast of every other letter the engaged one has.
_BRIGHTER = 1.5
# A square D reads as an O.
_ON_KEYS = re.compile("PRN[DO]")
_WIDEST_KEY = 2
# In heights of a letter: how far over and under it a frame is looked for.
_RIM = 0.6
# In levels of one colour channel.
_SAME_GROUND, _OTHER_GROUND = 45, 90
_SAME_HUE, _OTHER_HUE = 10, 35


def gears_among(scene: Scene, texts: list[Element]) -> list[Shown]:
    """Return each letter that may be the engaged gear, with the chance that it is."""
    texts = [text for text in texts if text.role is not Role.KEY]
    lines = {t: scene.text.read(t.box) for t in texts if t.box.width < 9 * t.box.height}
    seeds = [line.box for line in lines.values() if _OF_A_SELECTOR.fullmatch(line.text)]
    row = next(filter(None, (gear_row(scene, seed) for seed in seeds)), [])
    if brightest := _brightest(scene, row):
        return brightest
    if tiled := _on_a_plate_of_its_own(scene):
        return tiled
    letters = {text: line.text for text, line in lines.items() if line.text in _GEARS}
    if len(set(letters.values())) > 2:
        chances = selection_among(list(letters))
        # The screen model may miss a letter that has a frame.
        chosen = max(chances, key=chances.__getitem__).box
        others = [one.box for one in row or chances if not chosen.contains(*one.box.centre)]
        whole = len(row or letters) >= len("PRND")
        chances = chances if whole and _are_drawn_alike(scene, others) else {}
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


def _on_a_plate_of_its_own(scene: Scene) -> list[Shown]:
    """Of four keys P, R, N and D, return the one whose ground is unlike that of all the others."""
    boxes = (one.box for one in scene.page.of_kind(Kind.ICON, Kind.TEXT))
    keys = [box for box in boxes if box.width < _WIDEST_KEY * box.height]
    for seed in (box for box in keys if scene.text.read(box).text == "P"):
        for lined_up in (same_column, same_row):
            row = in_reading_order(b for b in keys if lined_up(b, seed) and like_sized(b, seed))
            if _ON_KEYS.fullmatch("".join(scene.text.read(box).text or "?" for box in row)):
                grounds = [np.median(scene.pixels[box.slices], (0, 1)) for box in row]
                at = _odd_one(grounds, _SAME_GROUND, _OTHER_GROUND)
                if at is not None and _are_drawn_alike(scene, row[:at] + row[at + 1 :]):
                    return [Shown(text="PRND"[at], box=row[at], confidence=GOOD)]
    return []


def _brightest(scene: Scene, row: list[GearLetter]) -> list[Shown]:
    """Return the letters of a selector that are much brighter than the others, or in colour."""
    dim = sorted(one.contrast for one in row)[:2]
    bright = [one for one in row if one.contrast > _BRIGHTER * dim[-1]]
    inks = [ink_and_ground(scene, one.box)[0] for one in row]
    at = _odd_one([ink - ink.mean() for ink in inks], _SAME_HUE, _OTHER_HUE)
    # Reverse may be red, and any letter tinted, whether it is engaged or not.
    rest = [one.box for place, one in enumerate(row) if place != at]
    odd = [row[at]] if at is not None and _are_drawn_alike(scene, rest) else []
    coloured = [o for o in odd if o.letter != "R" and o.contrast == max(it.contrast for it in row)]
    return [Shown(text=one.letter, box=one.box, confidence=STRONG) for one in bright or coloured]


def _are_drawn_alike(scene: Scene, letters: list[Box]) -> bool:
    """Tell whether none of some letters has a frame or an underline that the others lack."""
    rims = []
    for box in letters:
        area = box.grown(0, round(_RIM * box.height)).intersection(scene.frame)
        pixels = scene.pixels[area.slices]
        rim = np.vstack([pixels[: box.top - area.top], pixels[box.bottom - area.top :]])
        rims.append(np.percentile(rim, (3, 97), (0, 1)) if rim.size else np.zeros((2, 3)))
    return not rims or bool(np.ptp(rims, axis=0).max() < _SAME_GROUND)


def _odd_one(colours: list[Bgr], same: int, other: int) -> int | None:
    """Return the place of the one colour that is unlike the rest, which are alike."""
    apart = abs(colours - np.median(colours, 0)).max(1) if colours else np.zeros(2)
    return int(apart.argmax()) if sorted(apart)[-2] < same and apart.max() > other else None
