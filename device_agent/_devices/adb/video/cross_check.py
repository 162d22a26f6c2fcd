"""Checks a recording against stills, which are the truth."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from device_agent._core.video import VideoFrame
from device_agent._devices.adb.video.differences import FROM_A_STILL, differences
from device_agent._devices.adb.video.recording import NoVideo
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# How long the stream has to show what a still showed.
_PATIENCE_S = 1.0
_MOST_FRAMES = 60
# With more of the screen in motion, a still may lie between two frames and resemble neither.
_MOST_MOVING = 0.05


@dataclass(frozen=True, eq=False)
class Still:
    pixels: Pixels
    """At the size of the video's frames."""
    began_s: float
    ended_s: float

    def is_shown_by(self, frame: VideoFrame) -> bool:
        return not differences(frame.pixels, self.pixels, FROM_A_STILL).any()


class CrossCheck:
    """Every still must match a frame of its own moment."""

    def __init__(self) -> None:
        self.frames: deque[VideoFrame] = deque(maxlen=_MOST_FRAMES)
        self._unmatched: deque[Still] = deque(maxlen=2)

    def bears_out(self, still: Still) -> bool:
        """Whether the stream has shown all stills up to this. Raises NoVideo if it let one down."""
        for earlier in [one for one in self._unmatched if self._is_decided(one, still.ended_s)]:
            self._unmatched.remove(earlier)
        if self._match(still):
            return not self._unmatched
        if len(self._unmatched) != self._unmatched.maxlen:
            self._unmatched.append(still)
        return False

    def _is_decided(self, still: Still, now_s: float) -> bool:
        is_covered = bool(self.frames) and self.frames[0].latest_s <= still.began_s
        if not is_covered or self._moving(still).mean() > _MOST_MOVING:
            return True
        match = self._match(still)
        if match and still.ended_s < match.change.earliest_s:
            late_ms = 1000 * (match.latest_s - still.ended_s)
            raise NoVideo(f"it lags by {late_ms:.0f} ms or more, which is over stream_lag")
        if not match and now_s > still.ended_s + _PATIENCE_S:
            raise NoVideo("it does not show what a screenshot shows")
        return bool(match)

    def _match(self, still: Still) -> VideoFrame | None:
        """The first frame since the capture began that shows the same, small motion apart."""
        moving = self._moving(still)
        compared = ~moving if moving.mean() <= _MOST_MOVING else np.ones_like(moving)
        standing = max(0, sum(frame.latest_s <= still.began_s for frame in self.frames) - 1)
        for frame in list(self.frames)[standing:]:
            if not np.any(differences(frame.pixels, still.pixels, FROM_A_STILL), where=compared):
                return frame
        return None

    def _moving(self, still: Still) -> NDArray[np.bool_]:
        """What the stream saw change during the capture."""
        moving = np.zeros(still.pixels.shape[:2], bool)
        for frame in self.frames:
            if frame.change.earliest_s <= still.ended_s and frame.latest_s >= still.began_s:
                scale = still.pixels.shape[1] / frame.size[0]
                for box in frame.change.boxes:
                    moving[Box(*(round(edge * scale) for edge in box)).slices] = True
        return moving
