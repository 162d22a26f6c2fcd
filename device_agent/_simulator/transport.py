"""adbd's side of the TCP protocol: packets, and the streams that they carry."""

import itertools
import os
import socket
import struct
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from device_agent._simulator.device import SimulatedDevice

_HEADER = struct.Struct("<4sIIIII")
_MAX_PAYLOAD = 2**20
_ANDROID_7 = 24


class Stream:
    """One service's conversation with the host. Writing to a closed one raises ConnectionError."""

    def __init__(self, transport: "Transport", own_id: int, host_id: int) -> None:
        self.transport = transport
        self.ids = (own_id, host_id)
        self.closed = threading.Event()
        self.loses_reply = False
        self._received = bytearray()
        self._acknowledged = True
        self._accepted = False
        self._news = threading.Condition()

    def accept(self) -> None:
        self._accepted = True
        self.transport.send(b"OKAY", *self.ids)

    def read(self, size: int) -> bytes:
        """Exactly so many bytes."""
        with self._news:
            self._news.wait_for(lambda: len(self._received) >= size or self.closed.is_set())
            if len(self._received) < size:
                raise ConnectionResetError
            data = bytes(self._received[:size])
            del self._received[:size]
        return data

    def write(self, data: bytes) -> None:
        if self.loses_reply:
            return
        due_s, step = time.monotonic(), self.transport.max_payload
        for start in range(0, len(data), step):
            chunk = data[start : start + step]
            if rate := self.transport.device.costs.link_bytes_per_s:
                due_s = self.transport.book(due_s, len(chunk) / rate)
                self.closed.wait(due_s - time.monotonic())
            self._await_turn()
            self.transport.send(b"WRTE", *self.ids, chunk)

    def finish(self) -> None:
        """Closing a stream that was never accepted refuses it."""
        if self.loses_reply:
            self.transport.drop()
        with suppress(OSError):
            self._await_turn()
            self.transport.send(b"CLSE", self.ids[0] if self._accepted else 0, self.ids[1])

    def hear(self, command: bytes, payload: bytes = b"") -> None:
        with self._news:
            self._received += payload
            self._acknowledged |= command == b"OKAY"
            if command == b"CLSE":
                self.closed.set()
            self._news.notify_all()

    def _await_turn(self) -> None:
        with self._news:
            self._news.wait_for(lambda: self._acknowledged or self.closed.is_set())
            if self.closed.is_set():
                raise ConnectionResetError
            self._acknowledged = False


class Transport:
    """One connection from an adb server."""

    def __init__(
        self,
        peer: socket.socket,
        device: SimulatedDevice,
        serve: Callable[[SimulatedDevice, str, Stream], None],
    ) -> None:
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.device = device
        self.abandoned = False
        self._is_modern = device.sdk >= _ANDROID_7
        self.max_payload = 262_144 if self._is_modern else 4096
        self._peer = peer
        self._serve = serve
        self._streams: dict[int, Stream] = {}
        self._ids = itertools.count(1)
        self._sending, self._booking = threading.Lock(), threading.Lock()
        self._free_s = 0.0

    def book(self, ready_s: float, seconds: float) -> float:
        """Take the link, which all streams share, for so long. Gives the time that this ends."""
        with self._booking:
            self._free_s = max(self._free_s, ready_s) + seconds
            return self._free_s

    def run(self) -> None:
        with self._peer, self._peer.makefile("rb") as reader, suppress(OSError, struct.error):
            while True:
                command, first, second, length, _, _ = _HEADER.unpack(reader.read(_HEADER.size))
                if length > _MAX_PAYLOAD:
                    break
                payload = reader.read(length)
                if not (self.device.faults.offline or self.abandoned):
                    self._handle(command, first, second, payload)
        for stream in list(self._streams.values()):
            stream.hear(b"CLSE")

    def drop(self) -> None:
        with suppress(OSError):
            self._peer.shutdown(socket.SHUT_RDWR)

    def send(self, command: bytes, first: int, second: int, payload: bytes = b"") -> None:
        checksum = 0 if self._is_modern else sum(payload)
        magic = int.from_bytes(command, "little") ^ 0xFFFFFFFF
        header = _HEADER.pack(command, first, second, len(payload), checksum, magic)
        with self._sending:
            self._peer.sendall(header + payload)

    def _handle(self, command: bytes, first: int, second: int, payload: bytes) -> None:
        if command == b"CNXN" or (command == b"AUTH" and first == 2):
            self._greet()
        elif command == b"OPEN":
            own_id = next(self._ids)
            self._streams[own_id] = opened = Stream(self, own_id, first)
            service = payload.rstrip(b"\0").decode("utf-8", "replace")
            threading.Thread(target=self._converse, args=(service, opened), daemon=True).start()
        elif stream := self._streams.get(second):
            if command == b"WRTE":
                self.send(b"OKAY", *stream.ids)
            stream.hear(command, payload)

    def _greet(self) -> None:
        if self.device.faults.unauthorized:
            self.send(b"AUTH", 1, 0, os.urandom(20))
            return
        names = ("ro.product.name", "ro.product.model", "ro.product.device")
        banner = "device::" + "".join(f"{name}={self.device.properties[name]};" for name in names)
        banner += "features=shell_v2,cmd" if self._is_modern else ""
        version = 0x01000001 if self._is_modern else 0x01000000
        self.send(b"CNXN", version, self.max_payload, banner.encode())

    def _converse(self, service: str, stream: Stream) -> None:
        try:
            with suppress(OSError):
                self._serve(self.device, service, stream)
        finally:
            stream.finish()
            del self._streams[stream.ids[0]]
