"""Finds the elements of a screen: its lines of text, icons, controls, fields and pictures."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.screen.networks.session import session_of
from device_agent_sidecar.local.screen.terms import LARGE_KINDS, SMALL_KINDS, Kind

Floats = NDArray[np.float32]
MODEL = "elements.onnx"
# The size of the pages that the networks learnt from.
WORKING_AREA_PX = 450_000
# One cell of the output covers this many pixels each way, and the input is a multiple of the next.
CELL_PX, _SIDE_STEP_PX = 4, 32
# How far the marked middle of a large thing is from its edge.
LARGE_MARGIN_PX = 3
# Lower type than this, at the working size, is looked at again at a size that makes it the next.
_LEAST_TYPE_PX, _GOOD_TYPE_PX, _MOST_ZOOM = 8.5, 11.5, 1.8
# A thing is all the cells above the first chance, if one of them is above the second.
_MARKED, _SURELY_MARKED = 0.4, 0.55
_LEAST_LARGE_CELLS = 24
# The space between two rules looks a little like a field, and would make its row's label an entry.
_SURELY_LARGE = 0.82
# What lies this far inside a larger thing is a part of it.
_PART_SHARE = 0.6


@dataclass(frozen=True)
class Detection:
    """One element. `box` is left, top, right and bottom in the working picture."""

    kind: Kind
    box: tuple[float, float, float, float]
    # The chance of each kind; what is missing from 1 is the chance of nothing.
    kinds: dict[Kind, float]
    has_digit: float = 0.0

    def on(self, frame: Box, working: Pixels) -> Box:
        """Return its box on the frame that the working picture was made of."""
        scales = (frame.width / working.shape[1], frame.height / working.shape[0]) * 2
        left, top, right, bottom = (round(e * s) for e, s in zip(self.box, scales, strict=True))
        left, top = min(left, frame.right - 1), min(top, frame.bottom - 1)
        return Box(left, top, max(right, left + 1, 1), max(bottom, top + 1, 1)).intersection(frame)


def detect(pixels: Pixels) -> tuple[Pixels, list[Detection]]:
    """Return the picture at its working size, and the elements in it."""
    scale = (WORKING_AREA_PX / (pixels.shape[0] * pixels.shape[1])) ** 0.5
    working = scaled(pixels, min(scale, _MOST_ZOOM))
    found = _detect(working)
    heights = [one.box[3] - one.box[1] for one in found if one.kind is Kind.TEXT]
    if heights and (usual := float(np.median(heights))) < _LEAST_TYPE_PX and scale < 1:
        working = scaled(pixels, scale * min(_GOOD_TYPE_PX / usual, _MOST_ZOOM))
        found = _detect(working)
    return working, found


def scaled(pixels: Pixels, scale: float) -> Pixels:
    """Resize a picture nearly as INTER_AREA does, in a fraction of its time."""
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    # Halving is quick, and leaves a step small enough for the linear filter not to drop lines.
    while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:
        even = pixels[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = cast(Pixels, cv2.resize(even, None, None, 0.5, 0.5, cv2.INTER_AREA))
    return cast(Pixels, cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR))


def _detect(working: Pixels) -> list[Detection]:
    height, width = working.shape[:2]
    padded = cv2.copyMakeBorder(
        working, 0, -height % _SIDE_STEP_PX, 0, -width % _SIDE_STEP_PX, cv2.BORDER_REPLICATE
    )
    outputs = session_of(MODEL).run(None, {"pixels": padded[None]})
    rows, columns = -(-height // CELL_PX), -(-width // CELL_PX)
    small, large, edges, digits = (output[0, :, :rows, :columns] for output in outputs)
    found = [*_without_parts(list(_small_things(small, edges, digits[0]))), *_large_things(large)]
    return sorted(found, key=lambda one: (one.box[1], one.box[0]))


def _islands(mask: NDArray[np.bool_]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    count, numbers, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    for number in range(1, count):
        x, y, width, height, _ = stats[number]
        rows, columns = np.nonzero(numbers[y : y + height, x : x + width] == number)
        yield rows + y, columns + x


def _small_things(chances: Floats, edges: Floats, digits: Floats) -> Iterator[Detection]:
    marked = 1 - chances[0]
    for rows, columns in _islands(marked > _MARKED):
        weights = marked[rows, columns] ** 2
        if weights.max() < _SURELY_MARKED**2:
            continue
        x, y = (columns + 0.5) * CELL_PX, (rows + 0.5) * CELL_PX
        left, top, right, bottom = edges[:, rows, columns]
        # A cell knows how far the end of a long line is only if it is near that end.
        first, last = columns <= columns.min() + 1, columns >= columns.max() - 1
        box = (
            _mean((x - left)[first], weights[first]),
            _mean(y - top, weights),
            _mean((x + right)[last], weights[last]),
            _mean(y + bottom, weights),
        )
        shares = chances[1:, rows, columns] @ weights
        shares *= marked[rows, columns].max() / shares.sum()
        kinds = dict(zip(SMALL_KINDS, shares.tolist(), strict=True))
        if box[2] - box[0] >= 1 and box[3] - box[1] >= 1:
            has_digit = _mean(digits[rows, columns], weights)
            yield Detection(SMALL_KINDS[shares.argmax()], box, kinds, has_digit)


def _without_parts(found: list[Detection]) -> list[Detection]:
    """Drop a word that was also found in its line, or a knob in its switch."""
    boxes = np.array([one.box for one in found]).reshape(-1, 4)
    sides = np.minimum(boxes[:, None, 2:], boxes[:, 2:]) - np.maximum(
        boxes[:, None, :2], boxes[:, :2]
    )
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(1)
    inside = sides.clip(0).prod(2) > _PART_SHARE * areas[:, None]
    sure = np.array([one.kinds[one.kind] for one in found])
    outranked = (areas[:, None] < areas) & (sure[:, None] < sure + _MARKED / 2)
    return [one for one, part in zip(found, (inside & outranked).any(1), strict=True) if not part]


def _large_things(chances: Floats) -> Iterator[Detection]:
    for kind, plane in zip(LARGE_KINDS, chances[1:], strict=True):
        for rows, columns in _islands(plane > 0.5):
            chance = float(np.median(plane[rows, columns]))
            if len(rows) >= _LEAST_LARGE_CELLS and chance >= _SURELY_LARGE:
                box = (
                    float(columns.min() * CELL_PX - LARGE_MARGIN_PX),
                    float(rows.min() * CELL_PX - LARGE_MARGIN_PX),
                    float((columns.max() + 1) * CELL_PX + LARGE_MARGIN_PX),
                    float((rows.max() + 1) * CELL_PX + LARGE_MARGIN_PX),
                )
                yield Detection(kind, box, {kind: chance})


def _mean(values: NDArray[np.floating], weights: Floats) -> float:
    return float(values @ weights / weights.sum())
