"""Which of a group of siblings is drawn as the chosen one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.colours import Ink, Lab
from device_agent_sidecar.local.screen.widgets.peers import Group
from device_agent_sidecar.local.screen.widgets.survey import Survey

# The odd one out must be this many times further from the rest than they are from each other.
_MARGIN = 2.5


@dataclass(frozen=True)
class Cue:
    index: int
    # Completes "stands out by its ...".
    name: str
    sureness: float


def chosen(survey: Survey, group: Group, size: int) -> list[Cue]:
    """Every sign that singles out one item. They may point at different ones."""
    scene = survey.scene
    cues = [_underline(scene, group, size)] if group.horizontal else []
    if len(group.items) == 2:
        return [cue for cue in (*cues, *_of_two(group)) if cue]
    cues += [_fill(group.items), _ink(group.items)]
    if group.centred and (group.horizontal or group.pitch > 3.5 * size):
        cues.append(_indicator(scene, group, size))
    if not any(cues):
        cues = [_outline(scene, group, size), _tick(survey, group, size)]
    return [cue for cue in cues if cue]


def _odd_one(colours: Sequence[Lab], least: float) -> tuple[int, Lab] | None:
    """The one colour far from all the others, and what those have in common."""
    points = np.array(colours)
    usual = np.median(points, axis=0)
    distances = np.linalg.norm(points - usual, axis=1)
    second, first = np.sort(distances)[-2:]
    if first < least or first < _MARGIN * second:
        return None
    return int(distances.argmax()), Lab(*usual.tolist())


def _fill(items: Sequence[Ink]) -> Cue | None:
    if not (odd := _odd_one([ink.ground for ink in items], least=4.5)):
        return None
    index, usual = odd
    item = items[index]
    faded = item.contrast < 3.2 and item.ground.chroma < usual.chroma + 10
    drained = item.ground.chroma < usual.chroma - 15
    return None if faded or drained else Cue(index, "background", 0.99)


def _ink(items: Sequence[Ink]) -> Cue | None:
    if not (odd := _odd_one([ink.colour for ink in items], least=14)):
        return None
    index, usual = odd
    item = items[index]
    more_vivid = item.colour.chroma > usual.chroma + 14
    stronger = item.strength > abs(usual.lightness - item.ground.lightness) + 14
    return Cue(index, "colour", 0.985 if more_vivid else 0.975) if more_vivid or stronger else None


def _indicator(scene: Scene, group: Group, size: int) -> Cue | None:
    """The pill behind the icon above a label, in a navigation rail or bar."""
    zones = [
        Box(x - 2 * size, ink.box.top - 3 * size, x + 2 * size, ink.box.top - size)
        for ink in group.items
        for x in [ink.box.centre[0]]
    ]
    if any(zone.intersection(scene.frame).area < zone.area / 2 for zone in zones):
        return None
    odd = _odd_one([Lab.of(scene.pixels[zone.slices]) for zone in zones], least=7)
    if not odd or odd[1].distance(group.items[odd[0]].ground) > 4:
        return None
    return Cue(odd[0], "indicator", 0.98)


def _outline(scene: Scene, group: Group, size: int) -> Cue | None:
    """A line both above and below one item, far stronger than any divider."""
    reach = round(2 * size if group.horizontal else min(0.62 * group.pitch - size / 2, 2 * size))
    strengths = [
        min(
            _strongest_line(scene, ink.box._replace(top=top, bottom=top + reach))
            for top in (ink.box.top - reach - 1, ink.box.bottom + 1)
        )
        for ink in group.items
    ]
    second, first = sorted(strengths)[-2:]
    return Cue(strengths.index(first), "outline", 0.98) if first > max(60, 4 * second) else None


def _strongest_line(scene: Scene, area: Box) -> int:
    """How far a level line that crosses the whole area departs from the area's colour."""
    pixels = scene.pixels[area.slices].astype(np.int16)
    if len(pixels) < 3:
        return 0
    return int(np.abs(pixels - np.median(pixels, axis=(0, 1))).max(axis=2).min(axis=1).max())


def _tick(survey: Survey, group: Group, size: int) -> Cue | None:
    """A bare tick in one row of a list, with no other text between it and the row's label."""
    if group.horizontal:
        return None
    scene, ticked = survey.scene, []
    for index, item in enumerate(ink.box for ink in group.items):
        band = Box(item.left - 5 * size, item.top - size, scene.frame.right, item.bottom + size)
        beyond = [
            box.left
            for box in scene.text.boxes(band)
            if box.left > item.right and box.width > 2 * box.height
        ]
        shapes = survey.shapes(
            band._replace(right=min(beyond, default=band.right)),
            scale=min(1.0, 20 / size),
            min_px=0.7 * size,
            max_px=2.2 * size,
            passes=((36, 0),),
        )
        glyphs = survey.classify(box for box in shapes if not box.overlaps(item))
        if any(glyph.chance("check") > 0.9 for glyph in glyphs):
            ticked.append(index)
    return Cue(ticked[0], "tick", 0.98) if len(ticked) == 1 else None


def _underline(scene: Scene, group: Group, size: int) -> Cue | None:
    """A bar under one tab that does not run under the others."""
    top = max(ink.box.bottom for ink in group.items) - 1
    bottom = min(scene.frame.bottom, top + round(2.6 * size))
    if bottom - top < 4:
        return None
    profiles = []
    for ink in group.items:
        x, half = ink.box.centre[0], max(2, min(ink.box.width // 2, round(0.6 * size)))
        strip = scene.pixels[top:bottom, max(0, x - half) : x + half].astype(np.int16)
        flat = (strip.max(axis=1) - strip.min(axis=1)).max(axis=1) < 24
        profiles.append((np.median(strip, axis=1), flat))
    marked = [i for i in range(len(profiles)) if _has_bar(profiles, i, size)]
    return Cue(marked[0], "underline", 0.99) if len(marked) == 1 else None


def _has_bar(profiles: Sequence[tuple[np.ndarray, np.ndarray]], index: int, size: int) -> bool:
    rows, flat = profiles[index]
    own_step = np.abs(rows - rows[1]).max(axis=1)
    bar = flat & (own_step > 45)
    for other, (theirs, their_flat) in enumerate(profiles):
        if other != index:
            their_step = np.abs(theirs - theirs[1]).max(axis=1)
            bar &= (
                their_flat & (np.abs(rows - theirs).max(axis=1) > 40) & (own_step > their_step + 25)
            )
    runs = cv2.connectedComponents(bar.astype(np.uint8)[:, None])[0] - 1
    # A hairline that fades along its length is a card's edge.
    return runs == 1 and 0.06 * size <= int(bar.sum()) <= 0.5 * size and not bar[-1]


def _of_two(group: Group) -> Iterator[Cue]:
    """With no majority to go by, only an accent against plain grey tells which is chosen."""
    items = group.items
    for index, (item, other) in enumerate((items, items[::-1])):
        if item.ground.chroma > other.ground.chroma + 20 and other.colour.chroma < 15:
            yield Cue(index, "background", 0.975 if _side_by_side(group) else 0.9)
        elif item.ground.distance(other.ground) < 4:
            tints = [ink.colour.tint(ink.ground) for ink in (item, other)]
            vivid = tints[0] > tints[1] + 25 and item.ground.chroma < 15 and other.contrast < 8
            if vivid or (item.strength > other.strength + 14 and tints[1] < tints[0] + 25):
                yield Cue(index, "colour", 0.9)


def _side_by_side(pair: Group) -> bool:
    first, second = (ink.box for ink in pair.items)
    return pair.horizontal and second.left - first.right < 12 * first.height
