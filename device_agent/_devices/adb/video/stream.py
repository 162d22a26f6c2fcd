"""One display's stream over a whole run: it starts, restarts, and gives up in trouble."""

import math
import threading
import time
from collections import deque

from device_agent._core.errors import DeviceError
from device_agent._core.source import Frame
from device_agent._core.video import Change, VideoFrame
from device_agent._devices.adb.source import AdbSource
from device_agent._devices.adb.video.cross_check import CrossCheck, Still
from device_agent._devices.adb.video.differences import shrunk
from device_agent._devices.adb.video.reader import Reader
from device_agent._devices.adb.video.recording import (
    CutShort,
    NotOffered,
    NoVideo,
    Recording,
    record_command,
)
from device_agent_protos.clock import Deadline

_START_S = 10.0
# With no still for this long, nobody is looking, and the device gets its encoder back.
_IDLE_S = 30.0
# So many recordings in a row that no still bore out, or so many damaged ones in all.
_MOST_FAILURES = 3
_KEPT_FRAMES, _KEPT_EVERY_S = 60, 0.08
_KEPT_CHANGES = 5000


class VideoStream:
    """Follows the `Video` protocol. A still starts a recording whenever none is running."""

    def __init__(self, source: AdbSource, *, lag_s: float) -> None:
        self.trouble: NoVideo | None = None
        """Why it gave up for good."""
        self.notes: list[str] = []
        self.reader: Reader | None = None
        self._source, self._lag_s = source, lag_s
        self._lock = threading.RLock()
        self._cross_check = CrossCheck()
        self._unconfirmed: deque[Change] = deque(maxlen=_KEPT_CHANGES)
        self._confirmed: deque[Change] = deque(maxlen=_KEPT_CHANGES)
        self._kept: deque[VideoFrame] = deque(maxlen=_KEPT_FRAMES)
        self._shown: tuple[Frame, VideoFrame] | None = None
        self.borne_out_s = self._confirmed_s = -math.inf
        self._fruitless = self._damaged = 0

    def check(self, still: Frame, ended_s: float) -> None:
        with self._lock:
            self._shown = None
            if self.trouble or still.asleep or still.protected:
                return
            try:
                self._keep_recording(still.size)
                self._compare(still, ended_s)
            except NoVideo as error:
                self._give_up(error)

    def changes(self) -> list[Change]:
        with self._lock:
            return list(self._confirmed)

    def shown_since_s(self, still: Frame) -> float | None:
        shown = self._shown
        if shown is None or shown[0].pixels is not still.pixels:
            return None
        return shown[1].latest_s if self.is_silent_since(shown[1].latest_s) else None

    def is_silent_since(self, arrived_s: float) -> bool:
        reader = self.reader
        return reader is not None and reader.is_running and reader.heard_s == arrived_s

    def recent(self, since_s: float) -> list[VideoFrame]:
        with self._lock:
            return [frame for frame in self._kept if since_s <= frame.latest_s <= self._confirmed_s]

    def close(self) -> None:
        with self._lock:
            if self.reader:
                self.reader.close()
            self.reader, self._shown, self._cross_check = None, None, CrossCheck()
            self._unconfirmed.clear()
            while self._kept and self._kept[-1].latest_s > self._confirmed_s:
                self._kept.pop()

    def _keep_recording(self, size: tuple[int, int]) -> None:
        """A rotation keeps the video's size and adds bars, so it takes a new recording."""
        if self.reader and not self.reader.is_running:
            self._weigh(self.reader.ending)
        if self.reader is None or not self.reader.is_running or self.reader.size != size:
            self.close()
            self._fruitless += 1
            self.reader = Reader(self._record, size, lag_s=self._lag_s, on_frame=self._add)
        self.reader.wanted_until_s = time.monotonic() + _IDLE_S

    def _weigh(self, ending: Exception | None) -> None:
        """The time limit and a dropped link are a reason to start again, and no trouble."""
        self._damaged += isinstance(ending, CutShort)
        if isinstance(ending, NoVideo):
            raise ending
        if self._damaged >= _MOST_FAILURES:
            raise NoVideo("its frames keep arriving damaged")
        if self._fruitless >= _MOST_FAILURES:
            why = f" ({ending})" if isinstance(ending, DeviceError) else ""
            raise NoVideo(f"it keeps ending{why}")
        if isinstance(ending, CutShort):
            self.notes.append("a video frame arrived damaged; stills alone until it has restarted")

    def _record(self) -> Recording:
        deadline = Deadline.after(_START_S)
        link, display = self._source.link, self._source.display(deadline)
        return Recording(link, record_command(display, link.sdk(deadline)), deadline)

    def _add(self, reader: Reader, frame: VideoFrame) -> None:
        with self._lock:
            if reader is not self.reader:
                return
            self._cross_check.frames.append(frame)
            self._unconfirmed.append(frame.change)
            if len(self._kept) > 1 and frame.latest_s - self._kept[-2].latest_s < _KEPT_EVERY_S:
                self._kept.pop()
            self._kept.append(frame)

    def _compare(self, frame: Frame, ended_s: float) -> None:
        still = Still(shrunk(frame.pixels, frame.size), frame.captured_at, ended_s)
        if not self._cross_check.bears_out(still):
            return
        newest = self._cross_check.frames[-1]
        if newest.latest_s <= still.began_s and still.is_shown_by(newest):
            self._shown = frame, newest
        self._confirmed_s, self._fruitless = newest.latest_s, 0
        self._confirmed += self._unconfirmed
        self._unconfirmed.clear()
        self.borne_out_s = still.began_s

    def _give_up(self, why: NoVideo) -> None:
        self.close()
        self._kept.clear()
        self._confirmed.clear()
        self.trouble = why
        if not isinstance(why, NotOffered):
            self.notes.append(f"the video stream was dropped, since {why}; going on with stills")
