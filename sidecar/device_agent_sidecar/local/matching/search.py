"""The first pass: places where a reference picture may be, at any size."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1.screen_pb2 import Reference
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.local.matching.confirm import Likeness, confirm
from device_agent_sidecar.local.matching.template import Template, prepare, resized
from device_agent_sidecar.local.snapshot import Snapshot

_SMALLEST_SCALE, _LARGEST_SCALE, _SCALE_STEP = 0.4, 3.0, 1.14
# The side of a square with the template's area: in the first pass, and the least on the screen.
_COARSE_PX = 13
_LEAST_CORRELATION = 0.62
# Grey levels. Correlation is blind to contrast, so it finds anything in the noise of a flat area.
_LEAST_SPREAD = 2.0
_MOST_PLACES = 40
_WORTH_A_MENTION = 0.03


class Place(NamedTuple):
    correlation: float
    box: Box


def find_reference(snapshot: Snapshot, reference: Reference, area: Box) -> Search:
    """Every place in the area that shows the picture, from 0.4 to 3 times its size."""
    key = (
        "reference",
        reference.SerializeToString(deterministic=True),
        area,
        snapshot.photographed,
    )
    found = snapshot.memo(key, lambda: _likenesses(snapshot, reference, area))
    if found is None:
        return Search(sightings=(), thoroughness=0.5, note="the reference picture is blank")
    sightings = tuple(
        Sighting(box=one.box, probability=one.probability, name=f'the picture "{reference.name}"')
        for one in found
        if one.probability > _WORTH_A_MENTION
    )
    misses = [one for one in found if one.probability <= _WORTH_A_MENTION and one.remark]
    closest = max(misses, key=lambda one: one.shape, default=None)
    note = f"closest is {closest.remark} at {snapshot.where(closest.box)}" if closest else ""
    thoroughness = 0.98 if snapshot.photographed else 0.995
    if len(sightings) > _MOST_PLACES // 2:
        thoroughness, note = 0.5, "there are too many places like it to examine them all"
    return Search(sightings=sightings, thoroughness=thoroughness, note=note)


def _likenesses(snapshot: Snapshot, reference: Reference, area: Box) -> list[Likeness] | None:
    if (template := prepare(reference)) is None:
        return None
    found: list[Likeness] = []
    for place in _best_places(snapshot.pixels, template, area.intersection(snapshot.frame)):
        if not any(one.probability > 0.9 and _overlap(one.box, place.box) for one in found):
            found.append(
                confirm(snapshot.pixels, template, place.box, photographed=snapshot.photographed)
            )
    kept: list[Likeness] = []
    for one in sorted(found, key=lambda one: (-one.probability, -one.shape)):
        if area.contains(*one.box.centre) and not any(_overlap(one.box, k.box) for k in kept):
            kept.append(one)
    return kept


def _best_places(pixels: Pixels, template: Template, area: Box) -> list[Place]:
    # A picture that only has its centre in the area is in the area.
    reach = round(max(template.size) * _LARGEST_SCALE / 2)
    around = area.grown(reach, reach).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0]))
    shift = (1, 0, around.left, 0, 1, around.top, 0, 0, 1)
    kept: list[Place] = []
    for place in sorted(_places(pixels[around.slices], template), reverse=True):
        box = place.box.mapped(shift)
        if area.contains(*box.centre) and not any(_alike(box, other.box) for other in kept):
            kept.append(Place(place.correlation, box))
            if len(kept) == _MOST_PLACES:
                break
    return kept


def _places(pixels: Pixels, template: Template) -> Iterator[Place]:
    """The template stays small and the screen shrinks, so large sizes cost next to nothing."""
    width, height = template.size
    shrink = min(1.0, max(_COARSE_PX / math.sqrt(width * height), 6 / min(width, height)))
    size = max(2, round(width * shrink)), max(2, round(height * shrink))
    coarse = cv2.GaussianBlur(resized(template.shape, size), (3, 3), 0.6)
    offset = -255 * float(template.weights.clip(max=0).sum())
    level = cv2.transform(pixels, np.append(template.weights, offset)[None])
    for scale in _scales(max(_SMALLEST_SCALE, shrink / 1.2)):
        across = [
            round(side * to / (of * scale))
            for side, to, of in zip(pixels.shape[1::-1], size, template.size, strict=True)
        ]
        if across[0] < size[0] or across[1] < size[1]:
            return
        while level.shape[1] >= 2 * across[0]:
            level = cv2.resize(level, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        screen = cv2.GaussianBlur(cv2.resize(level, across), (3, 3), 0.6)
        back = (pixels.shape[1] / across[0], 0, 0, 0, pixels.shape[0] / across[1], 0, 0, 0, 1)
        for correlation, x, y in _peaks(np.asarray(screen), np.asarray(coarse)):
            yield Place(correlation, Box(x, y, x + size[0], y + size[1]).mapped(back))


def _scales(smallest: float) -> list[float]:
    first = math.floor(math.log(smallest, _SCALE_STEP) + 0.5)
    last = math.ceil(math.log(_LARGEST_SCALE, _SCALE_STEP))
    return [_SCALE_STEP**power for power in range(first, last)]


def _peaks(screen: Pixels, coarse: Pixels) -> list[tuple[float, int, int]]:
    """Light on dark and dark on light count alike: the second pass judges the colours."""
    height, width = coarse.shape
    pattern = cv2.convertScaleAbs(coarse, beta=-float(min(0, coarse.min())))
    scores = np.abs(cv2.matchTemplate(screen, pattern, cv2.TM_CCOEFF_NORMED))
    ys, xs = np.nonzero(
        (scores > _LEAST_CORRELATION) & (scores == cv2.dilate(scores, np.ones((5, 5))))
    )
    order = np.argsort(-scores[ys, xs])[: 10 * _MOST_PLACES]
    return [
        (float(scores[y, x]), x, y)
        for x, y in zip(xs[order].tolist(), ys[order].tolist(), strict=True)
        if cv2.meanStdDev(screen[y : y + height, x : x + width])[1][0, 0] > _LEAST_SPREAD
    ]


def _overlap(one: Box, other: Box) -> bool:
    return one.intersection(other).area > 0.5 * min(one.area, other.area)


def _alike(one: Box, other: Box) -> bool:
    return one.intersection(other).area > 0.55 * max(one.area, other.area)
