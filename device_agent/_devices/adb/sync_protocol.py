"""Sending a file. adbutils' own push drops the device's reason for a refusal."""

import struct
import time
from collections.abc import Iterator

_HEADER = struct.Struct("<4sI")
_CHUNK_BYTES = 2**16
_REGULAR_FILE = 0o100644


def send_packets(data: bytes, path: str) -> Iterator[bytes]:
    target = f"{path},{_REGULAR_FILE}".encode()
    yield _HEADER.pack(b"SEND", len(target)) + target
    for at in range(0, len(data), _CHUNK_BYTES):
        chunk = data[at : at + _CHUNK_BYTES]
        yield _HEADER.pack(b"DATA", len(chunk)) + chunk
    yield _HEADER.pack(b"DONE", int(time.time())) + _HEADER.pack(b"QUIT", 0)


def refusal(reply: bytes) -> str | None:
    """Why the file was not stored; None if it was. Raises EOFError for a reply cut short."""
    if reply == _HEADER.pack(b"OKAY", 0):
        return None
    if not reply.startswith(b"FAIL") or len(reply) <= _HEADER.size:
        raise EOFError
    return reply[_HEADER.size :].decode("utf-8", "replace")
