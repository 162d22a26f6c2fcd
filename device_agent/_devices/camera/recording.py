"""A video file, played at its own speed from the first look."""

import logging
from collections import deque

import cv2
import numpy as np

from device_agent._core.errors import DeviceError, UsageError
from device_agent._devices.camera.capture import Address, open_capture
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.pictures import Pixels

# Frames further apart than this are different moments, not one picture with noise.
_BURST_SPAN_S = 0.25


class Recording:
    def __init__(self, address: Address) -> None:
        self._name = address.name
        self._capture = open_capture(address)
        self._started_at: float | None = None
        self._position_s = -1.0
        self.ended = False
        self._recent: deque[tuple[float, Pixels]] = deque()
        if not self._advance(keep=1):
            self.close()
            raise UsageError(f"{self._name}: not a video that can be decoded")

    def burst(self, count: int, deadline: Deadline) -> list[Pixels]:
        """The frames that end at the present moment of the film; after its end, the last ones."""
        if self._started_at is None:
            self._started_at = deadline.clock.now()
            while len(self._recent) < count and self._position_s < _BURST_SPAN_S / 2:
                if not self._advance(keep=count):
                    break
        now_s = deadline.clock.now() - self._started_at
        while not self.ended and self._position_s < now_s:
            if deadline.expired:
                message = f"{self._name}: decoding did not keep up with the video"
                raise DeviceError(message, cause=Cause.DEADLINE)
            if not self._advance(keep=count + 1):
                self.ended = True
                logging.getLogger(__name__).warning("%s ended; its last frame stands", self._name)
        return self._shown_at(now_s)[-count:]

    def close(self) -> None:
        self._capture.release()

    def _advance(self, *, keep: int) -> bool:
        decoded, pixels = self._capture.read()
        if decoded:
            self._position_s = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            self._recent.append((self._position_s, np.asarray(pixels)))
            while len(self._recent) > keep:
                self._recent.popleft()
        return decoded

    def _shown_at(self, now_s: float) -> list[Pixels]:
        """A screen recorder writes no frame while nothing moves, so the next may be far ahead."""
        past = [frame for frame in self._recent if frame[0] <= now_s + _BURST_SPAN_S / 2]
        past = past or [self._recent[0]]
        return [pixels for at_s, pixels in past if at_s >= past[-1][0] - _BURST_SPAN_S]
