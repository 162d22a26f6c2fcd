"""Opening a camera, a stream or a video file through OpenCV."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from device_agent._core.errors import UsageError
from device_agent_protos.causes import Cause
from device_agent_protos.limits import MAX_PICTURE_PIXELS

if TYPE_CHECKING:
    import cv2

_URL = re.compile(r"(?P<scheme>[a-z][a-z0-9+.-]+://)(?:.*@)?(?P<place>[^?#;&=]*)", re.IGNORECASE)
_STREAM_TIMEOUT_MS = 10_000
_MAX_INDEX = 99


def public_name(spec: str) -> str:
    """Safe to print and record: a stream's password and query are left out."""
    spec = spec.strip()
    if url := _URL.match(spec):
        return url["scheme"] + url["place"]
    return f"camera {spec}" if spec.isdecimal() else spec


@dataclass(frozen=True)
class Address:
    kind: Literal["device", "stream", "file"]
    target: int | str
    name: str

    @classmethod
    def parse(cls, spec: str) -> "Address":
        spec = spec.strip()
        if spec.isascii() and spec.isdecimal():
            # OpenCV reads the hundreds as the number of a back end.
            if len(spec) > len(str(_MAX_INDEX)):
                raise UsageError(f"--camera {spec}: an index is from 0 to {_MAX_INDEX}")
            return cls("device", int(spec), public_name(spec))
        if _URL.match(spec):
            return cls("stream", spec, public_name(spec))
        path = Path(spec).expanduser()
        if path.is_char_device():
            return cls("device", str(path.resolve()), spec)
        if not path.is_file():
            raise UsageError(
                f"--camera {public_name(spec)!r}: not a camera index, a stream URL or a video file"
            )
        # Absolute, so that FFmpeg cannot take the start of a name for a protocol.
        return cls("file", str(path.resolve()), spec)


def open_capture(address: Address, size: tuple[int, int] | None = None) -> "cv2.VideoCapture":
    """May block for long. The result may be closed, if nothing answered."""
    # Their messages would bury our one line, and can quote a URL with its password.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    import cv2

    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    if address.kind == "device":
        capture = cv2.VideoCapture(address.target)
        # Left alone, most drivers give 640x480, which loses small text.
        width, height = size or (1920, 1080)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        return capture
    options = [
        *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS),
        *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS),
        # Each further decoding thread holds a frame back.
        *(cv2.CAP_PROP_N_THREADS, 1),
    ]
    capture = cv2.VideoCapture(str(address.target), cv2.CAP_FFMPEG, options)
    width, height = (
        int(capture.get(p)) for p in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)
    )
    if width * height > MAX_PICTURE_PIXELS:
        capture.release()
        limit = f"over the limit of {MAX_PICTURE_PIXELS // 1_000_000} megapixels"
        raise UsageError(f"{address.name}: {width}x{height} is {limit}", cause=Cause.TOO_LARGE)
    return capture
