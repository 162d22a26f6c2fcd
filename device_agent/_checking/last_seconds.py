"""The end of a timeline, redacted, for evidence."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from device_agent._core.observation import View
from device_agent._core.source import Frame
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

if TYPE_CHECKING:
    from device_agent._checking.inputs import Input
    from device_agent._checking.timeline import Excerpt, Timeline
    from device_agent._core.video import VideoFrame
    from device_agent._frames.normalise import Normaliser

# The default wait and the watch for a blink, with the input before them.
_SECONDS = 10.0
_LONG_SIDE_PX = 640


@dataclass(frozen=True, eq=False)
class Shot:
    """A small, redacted picture."""

    before_s: float
    pixels: Pixels


@dataclass(frozen=True)
class Mark:
    """An input, with its target in the pixels of the shots."""

    before_s: float
    what: str
    boxes: tuple[Box, ...]


@dataclass(frozen=True, kw_only=True)
class LastSeconds:
    """Times count back from the result. The oldest comes first."""

    shots: tuple[Shot, ...]
    marks: tuple[Mark, ...]
    from_video: bool


def last_seconds(
    timeline: "Timeline", normaliser: "Normaliser", *, end_s: float, has_secrets: bool
) -> LastSeconds | None:
    """None if there is nothing to tell: one picture, and no input."""
    excerpt = timeline.recent(end_s - _SECONDS)
    stills = [pair for pair in _stills(timeline, excerpt, has_secrets) if pair[0] <= end_s]
    # A secret is found by the hierarchy or by its exact looks, and a video frame has neither.
    frames = timeline.video.recent(end_s - _SECONDS) if timeline.video and not has_secrets else []
    frames = [frame for frame in frames if frame.latest_s <= end_s]
    inputs = [given for given in excerpt.inputs if given.sent_s <= end_s]
    if not stills or len(stills) + len(inputs) < 2:
        return None
    view, is_video = stills[-1][1], len(frames) > 1
    size = _small_size(view)
    shots = [
        Shot(end_s - at_s, _resized(still.pixels, size))
        for at_s, still in stills
        if not (is_video and frames[0].latest_s <= at_s <= frames[-1].latest_s)
    ]
    for frame in frames if is_video else ():
        shots.append(Shot(end_s - frame.latest_s, _resized(_redacted(frame, normaliser), size)))
    if any(look.view.redacted for look in excerpt.looks) and not has_secrets:
        shots = _only_as_at_rest(shots, excerpt, end_s, size)
    return LastSeconds(
        shots=tuple(sorted(shots, key=lambda shot: -shot.before_s)),
        marks=tuple(_mark(given, timeline.source.name, view, end_s) for given in inputs),
        from_video=is_video,
    )


def _stills(
    timeline: "Timeline", excerpt: "Excerpt", has_secrets: bool
) -> Iterator[tuple[float, View]]:
    """Each change. Once a secret has been typed, only views that were searched for it."""
    has_changed = True
    for look in excerpt.looks:
        has_changed = has_changed or bool(look.stillness.changed.any())
        view = timeline.concealed.get(look.view) if has_secrets else look.view
        if view and has_changed:
            has_changed = False
            yield look.at_s, view


def _only_as_at_rest(
    shots: list[Shot], excerpt: "Excerpt", end_s: float, size: tuple[int, int]
) -> list[Shot]:
    """Put the resting still before or after each shot in its place, with its motion in grey."""
    from device_agent._checking.moving_parts import without_moving_parts

    resting = [look for look in excerpt.looks if look.stillness.at_rest]
    small = {view: _resized(view.pixels, size) for view in {look.view for look in resting}}
    hidden = []
    for shot in shots:
        place = sum(end_s - look.at_s > shot.before_s for look in resting)
        beside = [small[look.view] for look in resting[max(0, place - 1) : place + 1]]
        hidden.append(Shot(shot.before_s, without_moving_parts(shot.pixels, beside)))
    return hidden


def _redacted(frame: "VideoFrame", normaliser: "Normaliser") -> Pixels:
    """A profile gives its regions in the display's own size."""
    return normaliser.view(Frame(_resized(frame.pixels, frame.size), frame.latest_s)).pixels


def _mark(given: "Input", source: str, view: View, end_s: float) -> Mark:
    scale = _small_size(view)[0] / view.pixels.shape[1]
    boxes = (box.mapped(view.from_device) for box in given.targets.get(source, ()))
    scaled = tuple(Box(*(round(edge * scale) for edge in box)) for box in boxes)
    return Mark(end_s - given.sent_s, given.what, scaled)


def _small_size(view: View) -> tuple[int, int]:
    height, width = view.pixels.shape[:2]
    scale = min(1.0, _LONG_SIDE_PX / max(width, height))
    return max(2, int(width * scale) // 2 * 2), max(2, int(height * scale) // 2 * 2)


def _resized(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    import cv2
    import numpy as np

    way = cv2.INTER_AREA if size[0] < pixels.shape[1] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, size, interpolation=way), np.uint8)
