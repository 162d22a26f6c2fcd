"""adbutils with a deadline. Its own time-outs apply to each read, and default to ten minutes."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import adbutils

from device_agent_protos.clock import Deadline

# All that adbutils lets escape. ValueError is a length that is not hexadecimal.
FAILURES = (adbutils.AdbError, OSError, EOFError, ValueError)
_CONNECT_TIMEOUT_S = 5.0
_CHUNK_BYTES = 2**20


class DeadlineSocket(socket.socket):
    """Every read and write raises TimeoutError at the deadline, however the bytes trickle."""

    deadline: Deadline

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        with self._until_deadline():
            return super().recv(size, flags)

    def recv_into(self, buffer: Any, nbytes: int = 0, flags: int = 0) -> int:
        with self._until_deadline():
            return super().recv_into(buffer, nbytes, flags)

    def send(self, data: Any, flags: int = 0, /) -> int:
        # adbutils ignores the count, so a short write would lose bytes.
        self.sendall(data, flags)
        return len(data)

    def sendall(self, data: Any, flags: int = 0, /) -> None:
        with self._until_deadline():
            super().sendall(data, flags)

    def read_to_end(self, *, max_bytes: int) -> bytes:
        """In linear time; adbutils' own read is quadratic."""
        chunks, size = [], 0
        while chunk := self.recv(_CHUNK_BYTES):
            chunks.append(chunk)
            size += len(chunk)
            if size > max_bytes:
                raise OverflowError(f"the reply is over the limit of {max_bytes:,} bytes")
        return b"".join(chunks)

    @contextmanager
    def _until_deadline(self) -> Iterator[None]:
        remaining_s = self.deadline.remaining_s
        if remaining_s <= 0:
            raise TimeoutError("timed out")
        self.settimeout(remaining_s)
        try:
            yield
        except TimeoutError as error:
            # Callers ask the deadline whether time ran out, and Windows' clock lags by up to 16 ms.
            while error.errno is None and not self.deadline.expired:
                self.deadline.sleep(self.deadline.remaining_s)
            raise


class Connection(adbutils.AdbConnection):  # type: ignore[misc]
    """One request to the adb server."""

    def __init__(self, host: str, port: int, deadline: Deadline) -> None:
        timeout_s = max(0.001, min(_CONNECT_TIMEOUT_S, deadline.remaining_s))
        plain = socket.create_connection((host, port), timeout_s)
        self.socket = DeadlineSocket(plain.family, plain.type, fileno=plain.detach())
        self.socket.deadline = deadline
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().__init__(host, port)

    def _safe_connect(self) -> socket.socket:
        # The original starts a local server whenever one is unreachable, even a remote one.
        return self.socket

    def request(self, service: str) -> None:
        self.send_command(service)
        self.check_okay()

    def send_unless_closed(self, data: bytes) -> None:
        """A quick command may have ended already; its reply is still there to read."""
        with suppress(ConnectionError):
            self.send(data)

    def close(self) -> None:
        # The original sleeps for 10 ms.
        self.socket.close()


def timed_out(error: BaseException) -> bool:
    return isinstance(error, TimeoutError | adbutils.AdbTimeout)
