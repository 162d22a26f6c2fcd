"""The file service behind `adb push` and `adb pull`."""

import stat
import struct
import time

from device_agent._simulator.device import SimulatedDevice
from device_agent._simulator.transport import Stream

_REQUEST = struct.Struct("<4sI")
_CHUNK_BYTES = 2**16


def serve(device: SimulatedDevice, stream: Stream) -> None:
    while True:
        request, length = _REQUEST.unpack(stream.read(_REQUEST.size))
        path = stream.read(length).decode("utf-8", "replace")
        if request == b"STAT":
            stream.write(b"STAT" + _status(device, path))
        elif request == b"SEND":
            _receive(device, path.rpartition(",")[0], stream)
        elif request == b"RECV":
            _send(device.files.get(path), stream)
        elif request == b"LIST":
            _list(device, path, stream)
        else:
            return


def _status(device: SimulatedDevice, path: str) -> bytes:
    if path in device.files:
        return struct.pack("<III", stat.S_IFREG | 0o644, len(device.files[path]), int(time.time()))
    if device.is_folder(path):
        return struct.pack("<III", stat.S_IFDIR | 0o771, 4096, int(time.time()))
    return bytes(12)


def _receive(device: SimulatedDevice, path: str, stream: Stream) -> None:
    chunks = []
    while (header := _REQUEST.unpack(stream.read(_REQUEST.size)))[0] == b"DATA":
        chunks.append(stream.read(header[1]))
    if device.write_file(path, b"".join(chunks)):
        stream.write(_REQUEST.pack(b"OKAY", 0))
    else:
        _fail("couldn't create file: Read-only file system", stream)


def _send(data: bytes | None, stream: Stream) -> None:
    if data is None:
        _fail("open failed: No such file or directory", stream)
        return
    for start in range(0, len(data), _CHUNK_BYTES):
        chunk = data[start : start + _CHUNK_BYTES]
        stream.write(_REQUEST.pack(b"DATA", len(chunk)) + chunk)
    stream.write(_REQUEST.pack(b"DONE", 0))


def _list(device: SimulatedDevice, folder: str, stream: Stream) -> None:
    for name in device.list_folder(folder):
        status = _status(device, f"{folder.rstrip('/')}/{name}")
        stream.write(b"DENT" + status + struct.pack("<I", len(name.encode())) + name.encode())
    stream.write(b"DONE" + bytes(16))


def _fail(message: str, stream: Stream) -> None:
    stream.write(_REQUEST.pack(b"FAIL", len(message)) + message.encode())
