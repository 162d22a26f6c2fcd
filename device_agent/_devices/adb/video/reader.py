"""Reads and decodes one recording, in a thread of its own."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from device_agent._core.errors import DeviceError
from device_agent._core.video import Change, VideoFrame
from device_agent._devices.adb.video.differences import Differ
from device_agent._devices.adb.video.recording import CutShort, NoVideo, Recording
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

if TYPE_CHECKING:
    from device_agent._devices.adb.video.decoder import Decoder

# A frame has no length, so this much silence is taken for its end.
_SILENCE_S = 0.02
_WAKE_S, _FIRST_FRAME_S = 1.0, 8.0


class Reader:
    """Hands each frame to `on_frame`, until it is closed or `ending` says what went wrong."""

    def __init__(
        self,
        start: Callable[[], Recording],
        size: tuple[int, int],
        *,
        lag_s: float,
        on_frame: Callable[["Reader", VideoFrame], None],
    ) -> None:
        self.size = size
        self.video_size = (0, 0)
        self.heard_s = -math.inf
        """When the newest frame began to arrive, whether or not it is decoded yet."""
        self.wanted_until_s = math.inf
        self.ending: Exception | None = None
        self._start, self._lag_s, self._on_frame = start, lag_s, on_frame
        self._recording: Recording | None = None
        self._differ: Differ | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self.wanted_until_s = -math.inf
        if self._recording:
            self._recording.interrupt()

    def _run(self) -> None:
        try:
            from device_agent._devices.adb.video.decoder import Decoder

            with closing(self._start()) as self._recording:
                self._read(self._recording, Decoder(self.size))
        except (DeviceError, CutShort, EOFError, OSError) as error:
            self.ending = error
        except Exception as error:
            # No real encoder's output has been tried, and a surprise in it must cost no step.
            self.ending = NoVideo(f"it could not be decoded ({error})")

    def _read(self, recording: Recording, decoder: "Decoder") -> None:
        first_due_s = time.monotonic() + _FIRST_FRAME_S
        while time.monotonic() < self.wanted_until_s:
            if recording.has_more(_SILENCE_S if decoder.holds_a_frame else _WAKE_S):
                arrived_s = time.monotonic()
                if data := recording.read():
                    self._take(decoder, data, arrived_s)
            elif decoder.holds_a_frame:
                for pixels in decoder.flush():
                    self._hand_over(pixels, self.heard_s)
            elif not self._differ and time.monotonic() > first_due_s:
                raise NoVideo("screenrecord sends no frame")
            self.video_size = decoder.video_size

    def _take(self, decoder: "Decoder", data: bytes, arrived_s: float) -> None:
        """Only the first picture that these bytes end can have begun before them."""
        if not decoder.holds_a_frame:
            self.heard_s = arrived_s
        for pixels in decoder.feed(data):
            began_s, self.heard_s = self.heard_s, arrived_s
            self._hand_over(pixels, began_s)

    def _hand_over(self, pixels: Pixels, arrived_s: float) -> None:
        if self._differ:
            change = Change(arrived_s - self._lag_s, arrived_s, *self._differ.boxes(pixels))
        else:  # What happened before a recording's first frame is unknown.
            change = Change(-math.inf, arrived_s, (Box(0, 0, *self.size),), ())
            self._differ = Differ(pixels, self.size)
        self._on_frame(self, VideoFrame(pixels, self.size, change))
