"""Checks whether something blinks or is steady, from a series of frames."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import cv2

from device_agent_protos.causes import Cause
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.evidence.finding import Finding, Search
from device_agent_sidecar.evidence.grades import STRONG
from device_agent_sidecar.local.checks.looks.blink_rate import check_rate
from device_agent_sidecar.local.screen.scene import Scene

_SURE, _NEGLIGIBLE = 0.97, 0.06
# On, off, on, off: fewer changes are something that came or went.
_LEAST_CHANGES = 3
# The series spans three periods; sparser samples could fall on the same phase every time.
_LEAST_SAMPLES = 8
# A slow blink is told from none only after this many of its periods.
_LEAST_PERIODS = 2
# Mean grey levels over the thing's box by which a steady thing may vary.
_FLICKER, _FLICKER_IN_A_PHOTO = 4, 12


@dataclass(frozen=True)
class _Look:
    shown: bool | None
    box: Box | None = None
    pixels: Pixels | None = None


def check_blinking(
    scene: Scene,
    find: Callable[[Scene], Search],
    called: str,
    *,
    steady: bool,
    hertz: float | None = None,
) -> Finding:
    """`find` looks for the thing in one frame; `called` is how the reason names it."""
    series = scene.screen.series
    if not series.samples:
        doubt = Finding.doubt(Cause.UNSUPPORTED, f"one picture cannot show whether {called} blinks")
        return replace(doubt, needs_series=True)
    if any(sample.frame_index >= len(series.frames) for sample in series.samples):
        raise InvalidInputError("a sample of the series names a frame that is not there")
    if scene.unsettled:
        return Finding.doubt(Cause.UNSETTLED, "the screen never stopped moving")
    frames = [_look(scene.showing(picture), find) for picture in series.frames]
    looks = [frames[sample.frame_index] for sample in series.samples]
    times_s = [sample.at_ms / 1000 for sample in series.samples]
    blinks = _finding(scene, looks, times_s, called)
    if hertz and _changes(looks) and blinks.cause is not Cause.AMBIGUOUS:
        return check_rate([look.shown for look in looks], times_s, hertz, called, blinks.boxes)
    if hertz and not blinks.cause and times_s[-1] - times_s[0] < _LEAST_PERIODS / hertz:
        return replace(Finding.doubt(Cause.LOW_CONFIDENCE, blinks.seen), needs_series=True)
    if not steady or blinks.target_missing:
        return blinks
    if blinks.cause and _changes(looks):
        return replace(blinks, truth=1 - STRONG, cause=None, by_pixels=True)
    return replace(blinks, truth=1 - blinks.truth)


def _look(frame: Scene, find: Callable[[Scene], Search]) -> _Look:
    search = find(frame)
    best = search.sightings[0] if search.sightings else None
    if best and best.probability >= _SURE:
        return _Look(True, best.box, frame.grey)
    absent = max(best.probability if best else 0.0, 1 - search.thoroughness) <= _NEGLIGIBLE
    return _Look(False if absent else None)


def _finding(scene: Scene, looks: list[_Look], times_s: list[float], called: str) -> Finding:
    """The evidence that it blinks."""
    span = f"{times_s[-1] - times_s[0]:.1f} s"
    boxes = tuple(dict.fromkeys(look.box for look in looks if look.box))
    changes = _changes(looks)
    if boxes and not all(box.overlaps(boxes[0]) for box in boxes):
        return Finding.doubt(Cause.AMBIGUOUS, f"{called} is in more than one place", boxes)
    there = f"{called} at {scene.where(boxes[0])}" if boxes else called
    if changes >= _LEAST_CHANGES:
        return Finding(
            truth=STRONG, seen=f"{there} came or went {changes} times in {span}", boxes=boxes
        )
    if changes:
        seen = f"{there} came or went only {'once' if changes == 1 else 'twice'} in {span}"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, boxes)
    if any(look.shown is None for look in looks):
        return Finding.doubt(
            Cause.LOW_CONFIDENCE, f"{there} is hard to make out in some frames", boxes
        )
    if _too_sparse(times_s):
        seen = f"{len(looks)} frames in {span} are too few to tell whether {called} blinks"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, boxes)
    if not boxes:
        return Finding(
            truth=1 - STRONG, seen=f"no {called} in {span}", from_absence=True, target_missing=True
        )
    if _flickers(looks, boxes[0], _FLICKER_IN_A_PHOTO if scene.photographed else _FLICKER):
        return Finding.doubt(Cause.LOW_CONFIDENCE, f"{there} stays, but its look changes", boxes)
    return Finding(truth=1 - STRONG, seen=f"{there} stayed for {span}", boxes=boxes)


def _changes(looks: list[_Look]) -> int:
    return max(0, len(list(groupby(look.shown for look in looks if look.shown is not None))) - 1)


def _too_sparse(times_s: list[float]) -> bool:
    longest_s = max((after - before for before, after in pairwise(times_s)), default=0.0)
    return len(times_s) < _LEAST_SAMPLES or longest_s > (times_s[-1] - times_s[0]) / 6


def _flickers(looks: list[_Look], box: Box, limit: int) -> bool:
    crops = [look.pixels[box.slices] for look in looks if look.pixels is not None]
    return any(cv2.absdiff(crops[0], crop).mean() > limit for crop in crops)
