"""Rectangles that float over the page, and how much the page behind each is dimmed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.survey import shrunk

_WORKING_PIXELS = 200_000
_EDGE_STEP = 7
_MOST_EDGES = 40
# The status bar stays bright over a scrim.
_STATUS_BAR = 0.06


@dataclass(frozen=True)
class Panel:
    box: Box
    # DIALOG when centred, SHEET from the bottom, DRAWER from a side, otherwise MENU.
    shape: Overlay
    # The brightest marks, from 0 to 255, in the panel and in the page around it.
    peak_inside: int
    peak_outside: int
    # The usual brightness of each.
    ground_inside: int
    ground_outside: int
    # Whether the page shows anything: a black margin is not a dimmed page.
    page_visible: bool
    # The share of the panel that is one colour.
    flatness: float

    @property
    def dimming(self) -> float:
        """The page's brightest mark over the panel's: about 0.4 to 0.7 under a scrim."""
        return self.peak_outside / max(1, self.peak_inside)


def panels_of(scene: Scene) -> list[Panel]:
    return scene.memo("panels", lambda: list(_Page(scene).panels()))


class _Page:
    def __init__(self, scene: Scene) -> None:
        self._scale = min(1.0, math.sqrt(_WORKING_PIXELS / scene.frame.area))
        self._pixels = shrunk(scene.pixels, self._scale)
        blue, green, red = cv2.split(self._pixels)
        self._value = np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8)
        self._height, self._width = self._value.shape
        self._level_steps = _steps(np.asarray(cv2.transpose(self._pixels), np.uint8)).T

    def panels(self) -> Iterator[Panel]:
        if min(self._height, self._width) < 24:
            return
        for box, shape in (*self._between_edges(), *self._sheets()):
            if panel := self._measured(box, shape):
                yield panel

    def _between_edges(self) -> Iterator[tuple[Box, Overlay]]:
        width, height = self._width, self._height
        edges = _upright_edges(_steps(self._pixels), max(10, round(0.07 * height)))
        for first, second in combinations(sorted(edges), 2):
            top, bottom = min(first.top, second.top), max(first.bottom, second.bottom)
            shared = min(first.bottom, second.bottom) - max(first.top, second.top)
            box = Box(first.centre[0], top, second.centre[0], bottom)
            if box.width >= 0.18 * width and shared >= 0.7 * box.height and self._is_closed(box):
                x, y = box.centre
                centred = abs(x / width - 0.5) < 0.045 and abs(y / height - 0.5) < 0.25
                yield box, Overlay.DIALOG if centred else Overlay.MENU
        for edge in edges:
            x = edge.centre[0]
            for box in (Box(0, edge.top, x, edge.bottom), Box(x, edge.top, width, edge.bottom)):
                if not 0.18 * width < box.width < 0.9 * width:
                    continue
                if edge.height > 0.7 * height:
                    yield box, Overlay.DRAWER
                elif self._is_closed(box):
                    yield box, Overlay.MENU

    def _is_closed(self, box: Box) -> bool:
        """Whether level edges join the two sides. Round corners put them beyond the sides' ends."""
        reach = round(0.08 * min(self._width, self._height))
        middle = self._level_steps[:, box.left + box.width // 6 : box.right - box.width // 6]
        ends = (
            middle[max(0, box.top - reach) : box.top + 5],
            middle[box.bottom - 5 : box.bottom + reach],
        )
        return all(end.size and end.mean(axis=1).max() > 0.7 for end in ends)

    def _sheets(self) -> Iterator[tuple[Box, Overlay]]:
        for edge in _upright_edges(self._level_steps.T, round(0.8 * self._width)):
            if 0.15 * self._height < (y := edge.centre[0]) < 0.86 * self._height:
                yield Box(0, y, self._width, self._height), Overlay.SHEET

    def _measured(self, box: Box, shape: Overlay) -> Panel | None:
        inside = self._value[box.grown(-2, -2).slices]
        page = np.zeros_like(self._value)
        # Far below a panel there may be a navigation bar, which no scrim covers.
        page[round(_STATUS_BAR * self._height) : box.bottom + round(0.1 * self._height)] = 1
        page[round(0.93 * self._height) :] = 0
        page[:, round(0.92 * self._width) :] &= self._width < self._height
        page[box.grown(4, round(0.03 * min(self._width, self._height)) + 3).slices] = 0
        if inside.size < 0.025 * page.size or cv2.countNonZero(page) < 0.03 * page.size:
            return None
        within, around = _levels(inside), _levels(self._value, page)
        ground, peak = _quantile(within, 0.5), _quantile(within, 0.997)
        if peak - _quantile(within, 0.003) < 40:
            return None  # nothing is written on it
        return Panel(
            box=Box(*(round(edge / self._scale) for edge in box)),
            shape=shape,
            peak_inside=peak,
            peak_outside=_quantile(around, 0.9985),
            ground_inside=ground,
            ground_outside=_quantile(around, 0.5),
            page_visible=_quantile(around, 0.995) > 22,
            flatness=float(within[max(0, ground - 3) : ground + 4].sum()),
        )


def _steps(pixels: Pixels) -> Pixels:
    """1 where the colour changes from left to right."""
    change = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8))
    blue, green, red = cv2.split(change)
    return (cv2.max(cv2.max(blue, green), red) >= _EDGE_STEP).astype(np.uint8)


def _upright_edges(steps: Pixels, shortest: int) -> list[Box]:
    """Straight vertical runs of steps, the longest first."""
    # Pieces are found before gaps are closed, or lines of text would join into edges.
    for operation, length in (
        (cv2.MORPH_OPEN, 13),
        (cv2.MORPH_CLOSE, 9),
        (cv2.MORPH_OPEN, shortest | 1),
    ):
        steps = np.asarray(
            cv2.morphologyEx(steps, operation, np.ones((length, 1), np.uint8)), np.uint8
        )
    contours = cv2.findContours(steps, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [Box(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, contours)]
    return sorted(boxes, key=lambda box: -box.height)[:_MOST_EDGES]


def _levels(value: Pixels, mask: Pixels | None = None) -> np.ndarray:
    counts = cv2.calcHist([value], [0], mask, [256], [0, 256]).ravel()
    return np.asarray(counts / counts.sum())


def _quantile(levels: np.ndarray, share: float) -> int:
    return int(np.searchsorted(np.cumsum(levels), share))
