"""Learning which regions change for ever, as opposed to being on their way somewhere."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from device_agent._frames.settle import motion
from device_agent._frames.settle.tiles import Tiles, extent, groups, grown, in_pixels, is_small
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# Motion is told at half size, which keeps a few seconds of frames small.
_SHRINK = 2
# A bar this thin holds no text that could be caught half-way.
_BAR_HEIGHT_PX = 14
# In so short a time a spinner covers only part of its circle, so its extent says nothing.
_SPINNER_SIDE_TILES = 10
_MOST_CROPS = 7
_LARGEST_LIVE_SHARE = 0.85

# The digits of a number that seldom change lie this near to those that often do.
_DIGITS_TILES = 3

_SPINNER_S = 0.8
_RECURS_S = 0.4
_VIDEO_S = 2.8
_VIDEO_CHANGES = 6
# Each look-back is at least this long and this many captures, for slow devices.
_SHORT = (1.2, 3)
_LONG = (3.6, 7)


@dataclass(frozen=True, eq=False)
class _Step:
    at_s: float
    changed: Tiles
    grey: Pixels | None
    is_page_change: bool


class Liveness:
    def __init__(self) -> None:
        self._steps: deque[_Step] = deque()

    def add(self, at_s: float, changed: Tiles, pixels: Pixels, *, known: Tiles) -> None:
        """`known` are the tiles that already count as live."""
        grey = None
        if changed.any():
            size = (max(1, pixels.shape[1] // _SHRINK), max(1, pixels.shape[0] // _SHRINK))
            full = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
            grey = np.asarray(cv2.resize(full, size, interpolation=cv2.INTER_AREA), np.uint8)
        self._steps.append(_Step(at_s, changed, grey, not is_small(changed & ~known)))
        self._steps = deque(self._recent(*_LONG))

    def change_counts(self) -> np.ndarray:
        """How often each tile changed in the last few seconds."""
        return np.asarray(np.sum([step.changed for step in self._steps], axis=0))

    def learn(self, unexplained: Tiles) -> Tiles:
        """The live regions that these newly changed tiles turn out to belong to."""
        live = np.zeros_like(unexplained)
        for look_back in (_SHORT, _LONG):
            steps = self._recent(*look_back)
            activity = np.any([step.changed for step in steps], axis=0)
            for region in groups(activity):
                if (region & unexplained & ~live).any() and _is_live(region, steps):
                    live |= _lasting_part(region, steps)
        return live

    def _recent(self, seconds: float, count: int) -> list[_Step]:
        first = len(self._steps) - count
        since_s = self._steps[-1].at_s - seconds
        return [s for i, s in enumerate(self._steps) if i >= first or s.at_s >= since_s]


def _is_live(region: Tiles, steps: Sequence[_Step]) -> bool:
    changes = [step for step in steps if (step.changed & region).any()]
    lasted_s = changes[-1].at_s - changes[0].at_s
    if len(changes) < 3 or lasted_s < _SPINNER_S:
        return False
    if is_small(region):
        return _is_small_live(region, changes, lasted_s)
    # Pages that follow one another leave pauses; a video or a map does not.
    busy = len(changes) >= max(_VIDEO_CHANGES, (len(steps) - steps.index(changes[0])) // 2)
    if not busy or lasted_s < _VIDEO_S or region.mean() > _LARGEST_LIVE_SHARE:
        return False
    crops = _crops(region, changes[-_MOST_CROPS:])
    return _stays_put(region, changes) and not (motion.is_fade(crops) or motion.is_slide(crops))


def _lasting_part(region: Tiles, steps: Sequence[_Step]) -> Tiles:
    """Leave out what merely changed beside the motion, such as a page's title under a clock."""
    changes = [step for step in steps if (step.changed & region).any()]
    if is_small(region) and _is_bar(_crops(region, changes)):
        return region
    times_s = np.ma.array(
        [np.full(region.shape, step.at_s) for step in changes],
        mask=[~(step.changed & region) for step in changes],
    )
    spans_s = (times_s.max(axis=0) - times_s.min(axis=0)).filled(0)
    # Only some digits reach into the tiles at the edge, so there a second change is enough.
    recurs = grown(spans_s >= _RECURS_S) & (spans_s > 0)
    if is_small(region):
        recurs &= np.any([s.changed & (not s.is_page_change) for s in changes], axis=0)
    part = np.zeros_like(region)
    if recurs.any():
        left, top, right, bottom = extent(recurs)
        part[top:bottom, max(0, left - _DIGITS_TILES) : right + _DIGITS_TILES] = True
    return part & region


def _is_bar(crops: Sequence[motion.Crop]) -> bool:
    return motion.changed_height(crops) * _SHRINK <= _BAR_HEIGHT_PX


def _is_small_live(region: Tiles, changes: Sequence[_Step], lasted_s: float) -> bool:
    crops = _crops(region, changes)
    if motion.is_fade(crops):
        return False
    if _is_bar(crops):
        return True
    box = extent(region)
    if max(box.width, box.height) > _SPINNER_SIDE_TILES and not _stays_put(region, changes):
        return False
    # Text that goes on sliding inside one box is a marquee.
    return lasted_s >= _VIDEO_S or not motion.is_slide(crops[-_MOST_CROPS:])


def _stays_put(region: Tiles, changes: Sequence[_Step]) -> bool:
    third = max(1, len(changes) // 3)
    early, late = (
        extent(region & np.any([step.changed for step in part], axis=0))
        for part in (changes[:third], changes[-third:])
    )
    return early.intersection(late).area >= 0.7 * max(early.area, late.area)


def _crops(region: Tiles, changes: Sequence[_Step]) -> list[motion.Crop]:
    box = Box(*(edge // _SHRINK for edge in in_pixels(extent(region))))
    return [step.grey[box.slices].astype(np.float32) for step in changes if step.grey is not None]
