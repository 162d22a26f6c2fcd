"""The two ways to run a command and learn its exit status."""

import shlex
import struct
from collections.abc import Callable
from dataclasses import dataclass

_FRAME = struct.Struct("<BI")
STDOUT, STDERR, EXIT, _CLOSE_STDIN = 1, 2, 3, 4
CLOSE_STDIN = _FRAME.pack(_CLOSE_STDIN, 0)
_STATUS_MARK = "::status="


@dataclass(frozen=True)
class ShellReply:
    stdout: str
    stderr: str
    """Empty before Android 7, which merges it into stdout."""
    exit_code: int

    @property
    def output(self) -> str:
        return self.stdout + self.stderr


def v2_service(command: str) -> str:
    return f"shell,v2,raw:{command}"


def read_packet(read: Callable[[int], bytes]) -> tuple[int, bytes]:
    """The kind and payload of the next packet, for a command whose output is followed live."""
    kind, length = _FRAME.unpack(read(_FRAME.size))
    return kind, read(length)


def parse_v2(data: bytes) -> ShellReply | None:
    """None when the stream ended before the exit status."""
    streams: dict[int, list[bytes]] = {STDOUT: [], STDERR: []}
    at = 0
    while at + _FRAME.size <= len(data):
        kind, length = _FRAME.unpack_from(data, at)
        at += _FRAME.size
        payload = data[at : at + length]
        at += length
        if kind == EXIT and payload:
            stdout, stderr = (b"".join(streams[key]) for key in (STDOUT, STDERR))
            return ShellReply(_text(stdout), _text(stderr), payload[0])
        streams.get(kind, []).append(payload)
    return None


def legacy_service(command: str) -> str:
    """The inner shell keeps an `exit` or a comment from swallowing the status."""
    return f"shell:sh -c {shlex.quote(command)}; echo {_STATUS_MARK}$?"


def parse_legacy(data: bytes) -> ShellReply | None:
    """None when the stream ended before the exit status."""
    output, mark, status = _text(data).replace("\r\n", "\n").rpartition(_STATUS_MARK)
    if not mark or not status.endswith("\n") or not status.strip().isdecimal() or len(status) > 4:
        return None
    return ShellReply(output, "", int(status))


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace")
