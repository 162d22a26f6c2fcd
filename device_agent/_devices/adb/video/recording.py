"""One run of `screenrecord`, and the bytes that it writes."""

import select
import socket
from contextlib import suppress

from device_agent._core.errors import DeviceError
from device_agent._devices.adb import shell_protocol
from device_agent._devices.adb.dumpsys import DisplayInfo
from device_agent._devices.adb.link import Link
from device_agent_protos.clock import Deadline

# Older shells merge warnings into the video.
_ANDROID_7, _ANDROID_11, _ANDROID_14 = 24, 30, 34
# The default is 20 Mbit/s, which would starve stills of a Wi-Fi link.
_BITS_PER_S = 6_000_000
_PACKET_S = 5.0


class NoVideo(DeviceError):
    """The stream cannot be had, or cannot be trusted."""


class NotOffered(NoVideo):
    """Android has no stream for this display, which is no trouble."""


class CutShort(Exception):
    """A frame was damaged, which spoils every later picture of its recording."""


def record_command(display: DisplayInfo, sdk: int) -> str:
    """Raises NotOffered for a display that `screenrecord` cannot record."""
    if sdk < _ANDROID_7:
        raise NotOffered("it needs Android 7")
    if display.id and display.physical_id is None:
        raise NotOffered("screenrecord cannot record a virtual display")
    if display.id and sdk < _ANDROID_11:
        raise NotOffered("screenrecord takes only the main display before Android 11")
    which = f" --display-id {display.physical_id}" if display.id else ""
    unlimited = " --time-limit 0" if sdk >= _ANDROID_14 else ""
    return f"screenrecord --output-format=h264 --bit-rate {_BITS_PER_S}{which}{unlimited} -"


class Recording:
    """Closing it ends the process on the device, and nothing is written there."""

    def __init__(self, link: Link, command: str, deadline: Deadline) -> None:
        self.said = ""
        """Its last warning or error."""
        self._connection = link.open_service(shell_protocol.v2_service(command), deadline)

    def has_more(self, within_s: float) -> bool:
        return bool(select.select([self._connection.socket], [], [], within_s)[0])

    def read(self) -> bytes:
        """One packet's video, if any. Raises EOFError at the time limit and on a dropped link."""
        self._connection.socket.deadline = Deadline.after(_PACKET_S)
        kind, payload = shell_protocol.read_packet(self._read_exactly)
        if kind == shell_protocol.STDERR:
            self.said = " ".join(payload.decode(errors="replace").split())[-200:]
        if kind == shell_protocol.EXIT:
            raise EOFError if payload == b"\0" else NoVideo(f"screenrecord said {self.said!r}")
        return payload if kind == shell_protocol.STDOUT else b""

    def interrupt(self) -> None:
        """Wake the thread that reads."""
        with suppress(OSError):
            self._connection.socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._connection.close()

    def _read_exactly(self, size: int) -> bytes:
        data = bytearray()
        while len(data) < size:
            if not (chunk := self._connection.socket.recv(min(size - len(data), 2**20))):
                raise EOFError
            data += chunk
        return bytes(data)
