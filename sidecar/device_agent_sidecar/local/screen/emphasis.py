"""Finds the one of several like things that the pixels set apart: by a plate, a line or its ink."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.underlines import underline_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import Bgr, ink_and_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import plate_of
from device_agent_sidecar.local.screen.terms import Kind

# Distances between colours, in levels: the faintest plate, one that needs no outline, and an ink.
_FAINT_PLATE, _PLAIN_PLATE, _ANOTHER_INK = 14, 120, 60
# How many times farther the odd one is from the rest than they are from each other.
_STANDS_OUT = 2.5
# Levels between the channels of a colour that is no grey.
_VIVID = 60
# In heights of a text: the tallest plate of a row or a tile, and how far away its icon is.
_TALLEST_PLATE, _ICON_REACH = 9, 1.6
_RIM_PX = 3
_HANDLE = 0.9


class Mark(StrEnum):
    """How one thing is set apart."""

    PLATE = "a plate"
    LINE = "an underline"
    INK = "its colour"
    GLOW = "a brighter plate"
    # The others have colours or plates of their own, so this one may merely be another sort.
    HUE = "another colour"


def marks_among(scene: Scene, group: Sequence[Element]) -> Iterator[tuple[Element, Mark]]:
    """Yield each mark that one member has alone, on itself or on its icon."""
    boxes = [one.box for one in group]
    icons = [icon for one in group if (icon := _icon_of(scene, one))]
    for parts in (boxes, icons) if len(set(icons)) == len(group) else (boxes,):
        found = _plated(scene, parts) or _inked(scene, parts)
        if found and (parts is boxes or found[1] is not Mark.HUE):
            yield group[found[0]], found[1]
    if len(boxes) > 2 and (at := _painted(scene, boxes)) is not None:
        yield group[at], Mark.GLOW
    if (at := _underlined(scene, boxes)) is not None:
        yield group[at], Mark.LINE


def _plated(scene: Scene, boxes: list[Box]) -> tuple[int, Mark] | None:
    grounds = [ink_and_ground(scene, box)[1] for box in boxes]
    at = _odd(grounds, _FAINT_PLATE) if len(boxes) > 2 else _vivid(grounds)
    if at is None and len(boxes) == 2 and _distance(*grounds) > _PLAIN_PLATE:
        # Of a black and a white one, the plate is that which is unlike the ground round both.
        around = ink_and_ground(scene, Box.around(boxes).grown(0, 2 * boxes[0].height))[1]
        at = int(_distance(grounds[0], around) < _distance(grounds[1], around))
    if at is None:
        return None
    plate = plate_of(scene, boxes[at], boxes[:at] + boxes[at + 1 :])
    if plate is None:
        return (at, Mark.HUE) if _distance(grounds[at], grounds[at - 1]) > _PLAIN_PLATE else None
    if plate.box.height > _TALLEST_PLATE * boxes[at].height:
        return None
    around = ink_and_ground(scene, plate.box.grown(_RIM_PX, _RIM_PX))[1]
    own, other = (_distance(grounds[it], around) for it in (at, at - 1))
    return at, Mark.PLATE if own > _STANDS_OUT * other else Mark.HUE


def _painted(scene: Scene, boxes: list[Box]) -> int | None:
    """Of like plates, one may have a glow or a border that leaves its text's ground as it is."""
    plates = [plate_of(scene, box, [it for it in boxes if it != box]) for box in boxes]
    if plates.count(None) > 1 or not (known := next(filter(None, plates), None)):
        return None
    # A steep glow leaves no outline, but in a column the plate lies as the others do.
    above = boxes[plates.index(known)].top - known.box.top
    places = [
        plate.box
        if plate
        else known.box._replace(top=box.top - above, bottom=box.top - above + known.box.height)
        for plate, box in zip(plates, boxes, strict=True)
    ]
    if not all(place.contains(*box.centre) for place, box in zip(places, boxes, strict=True)):
        return None
    rims = [scene.pixels[place.grown(_RIM_PX, _RIM_PX).slices][::3, ::3] for place in places]
    colours = [rim.mean(axis=(0, 1)) for rim in rims]
    at = _odd(colours, _FAINT_PLATE)
    return at if at is not None and colours[at].max() > colours[at - 1].max() else None


def _inked(scene: Scene, boxes: list[Box]) -> tuple[int, Mark] | None:
    """A fainter ink is that of something disabled, and marks nothing."""
    inks, grounds = zip(*(ink_and_ground(scene, box) for box in boxes), strict=True)
    at = _odd(inks, _ANOTHER_INK) if len(boxes) > 2 else _vivid(inks)
    if at is None or _distance(grounds[at], grounds[at - 1]) > _ANOTHER_INK:
        return None
    own, other = (_distance(inks[it], grounds[it]) for it in (at, at - 1))
    more_vivid = np.ptp(inks[at]) - np.ptp(inks[at - 1])
    if more_vivid < _VIVID and (own < other or more_vivid < -_VIVID):
        return None
    return at, Mark.INK if np.ptp(inks[at - 1]) < _VIVID else Mark.HUE


def _underlined(scene: Scene, boxes: list[Box]) -> int | None:
    if max(box.top for box in boxes) > min(box.bottom for box in boxes):
        return None
    lines = [underline_of(scene.pixels, box) for box in boxes]
    found = [(at, line) for at, line in enumerate(lines) if line]
    if len(found) != 1:
        return None
    at, line = found[0]
    alone = sum(line.left < box.centre[0] < line.right for box in boxes) == 1
    # The system's handle for gestures lies under the middle of a bottom bar.
    off_centre = abs(line.centre[0] - scene.frame.centre[0]) > line.height
    return at if alone and (off_centre or line.top < _HANDLE * scene.frame.height) else None


def _odd(colours: Sequence[Bgr], least: float) -> int | None:
    at = int(np.linalg.norm(colours - np.median(colours, axis=0), axis=1).argmax())
    rest = [*colours[:at], *colours[at + 1 :]]
    spread = max(_distance(*pair) for pair in combinations(rest, 2))
    apart = min(_distance(colours[at], other) for other in rest)
    return at if apart > max(least, _STANDS_OUT * spread) else None


def _vivid(pair: Sequence[Bgr]) -> int | None:
    """Of two, neither is the odd one, but a colour stands out from a grey."""
    tints = np.ptp(pair, axis=1)
    return int(tints.argmax()) if tints.min() < _VIVID < np.ptp(tints) else None


def _icon_of(scene: Scene, text: Element) -> Box | None:
    """Return the icon that stands right over a text or before it."""
    box, reach = text.box, _ICON_REACH * text.box.height
    for icon in scene.page.of_kind(Kind.ICON) if text.kind is Kind.TEXT else ():
        (x, y), gaps = icon.box.centre, (box.top - icon.box.bottom, box.left - icon.box.right)
        over = abs(x - box.centre[0]) < box.height and y < box.top and gaps[0] < reach
        if over or (box.top < y < box.bottom and x < box.left and gaps[1] < reach):
            return icon.box
    return None


def _distance(one: Bgr, other: Bgr) -> float:
    return float(np.linalg.norm(one - other))
