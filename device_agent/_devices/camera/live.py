"""A live camera or stream, read without pause so that its buffers hold nothing old."""

import queue
import sys
import threading
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from device_agent._core.errors import DeviceAgentError, DeviceError
from device_agent._devices.camera.capture import Address, open_capture
from device_agent._devices.camera.pace import Clocks, Pace
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.pictures import Pixels

if TYPE_CHECKING:
    import cv2

_CLOSE_WAIT_S = 1.0
_PERMISSION = "Allow this terminal in System Settings > Privacy & Security > Camera, and try again."


@dataclass
class _Order:
    not_before: float
    wanted: int
    started: bool = False
    frames: "queue.SimpleQueue[Pixels | DeviceAgentError]" = field(
        default_factory=queue.SimpleQueue
    )


class LiveFeed:
    """The reading thread owns the capture, so a hung driver cannot hold a caller."""

    def __init__(self, address: Address, *, size: tuple[int, int] | None, latency_s: float) -> None:
        self._address = address
        self._size = size
        self._latency_s = latency_s
        self._lock = threading.Lock()
        self._orders: list[_Order] = []
        self._reader: threading.Thread | None = None
        self._closed = threading.Event()

    def burst(self, count: int, deadline: Deadline) -> list[Pixels]:
        """Consecutive frames, all exposed after this call began."""
        try:
            return self._burst(count, deadline)
        except DeviceError as error:
            if error.cause is Cause.NO_DEVICE and _may_need_permission(self._address):
                # OpenCV can ask for it only from the main thread, which the reader is not.
                open_capture(self._address, self._size).release()
                raise DeviceError(f"{error} {_PERMISSION}", cause=error.cause) from None
            if error.cause is not Cause.LINK_LOST:
                raise
        # Network cameras hang up now and then.
        return self._burst(count, deadline)

    def _burst(self, count: int, deadline: Deadline) -> list[Pixels]:
        order = _Order(time.monotonic() + self._latency_s, count)
        with self._lock:
            self._orders.append(order)
            if self._reader is None:
                self._reader = threading.Thread(target=self._run, name="camera", daemon=True)
                self._reader.start()
        try:
            return [self._next(order, deadline) for _ in range(count)]
        finally:
            with self._lock:
                self._orders.remove(order)

    def close(self) -> None:
        self._closed.set()
        if reader := self._reader:
            reader.join(_CLOSE_WAIT_S)

    def _next(self, order: _Order, deadline: Deadline) -> Pixels:
        try:
            outcome = order.frames.get(timeout=deadline.remaining_s)
        except queue.Empty:
            message = (
                f"{self._address.name}: no fresh frame came in time; it stalled, or lags behind"
            )
            raise DeviceError(message, cause=Cause.DEADLINE) from None
        if isinstance(outcome, DeviceAgentError):
            raise outcome
        return outcome

    def _run(self) -> None:
        name = self._address.name
        failure: DeviceAgentError = DeviceError(
            f"{name}: the picture stopped", cause=Cause.LINK_LOST
        )
        try:
            self._read_until_it_ends()
        except DeviceAgentError as error:
            failure = error
        finally:
            with self._lock:
                # The next burst opens it again.
                self._reader = None
                for order in self._orders:
                    order.frames.put(failure)

    def _read_until_it_ends(self) -> None:
        capture = open_capture(self._address, self._size)
        try:
            if not capture.isOpened():
                problem = "cannot be opened; is it connected, and free of other programs?"
                if self._address.kind == "stream":
                    problem = "cannot be opened; check the address, the user and the password"
                raise DeviceError(f"{self._address.name}: {problem}", cause=Cause.NO_DEVICE)
            pace = Pace()
            while not self._closed.is_set():
                began, clocks = time.monotonic(), Clocks.now()
                if not capture.grab():
                    return
                pace.note(clocks.waited_until(Clocks.now()))
                self._deliver(capture, began, caught_up=pace.is_live)
        finally:
            capture.release()

    def _deliver(self, capture: "cv2.VideoCapture", read_began: float, *, caught_up: bool) -> None:
        with self._lock:
            due = [
                order for order in self._orders if order.wanted and read_began >= order.not_before
            ]
        # Whatever follows a fresh frame is fresher still.
        due = [order for order in due if caught_up or order.started]
        if not due:
            return
        decoded, pixels = capture.retrieve()
        for order in due if decoded else ():
            order.started = True
            order.wanted -= 1
            order.frames.put(np.asarray(pixels))


def _may_need_permission(address: Address) -> bool:
    return sys.platform == "darwin" and address.kind == "device"
