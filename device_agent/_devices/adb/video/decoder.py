"""Raw H.264 to small pictures, without waiting for the next frame to end the last."""

import re

import av
import numpy as np
from av.codec.context import Flags

from device_agent._devices.adb.video.differences import shrunk
from device_agent._devices.adb.video.recording import CutShort
from device_agent_protos.pictures import Pixels

_START_CODES = (b"\0\0\0\1", b"\0\0\1")
# The start of a picture, as opposed to the parameters that an encoder sends ahead of the first.
_SLICE = re.compile(rb"\0\0\x01[\x01\x21\x41\x61\x25\x45\x65]")


class Decoder:
    """Decodes one recording of a display of the given size."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.video_size = (0, 0)
        self.holds_a_frame = False
        self._size = size
        self._codec = av.CodecContext.create("h264", "r")
        self._codec.flags |= Flags.low_delay
        # Threads would each hold a frame back.
        self._codec.thread_count = 1
        self._codec.options = {"err_detect": "explode"}

    def feed(self, data: bytes) -> list[Pixels]:
        """The pictures that these bytes end. The last frame is held until another begins."""
        if not self.holds_a_frame and not data.startswith(_START_CODES):
            raise CutShort
        self.holds_a_frame = self.holds_a_frame or bool(_SLICE.search(data))
        return self._decode(data)

    def flush(self) -> list[Pixels]:
        """Take the held frame for complete. If it was not, this or the next `feed` raises."""
        self.holds_a_frame = False
        return self._decode(b"")

    def _decode(self, data: bytes) -> list[Pixels]:
        try:
            frames = [f for packet in self._codec.parse(data) for f in self._codec.decode(packet)]
        except av.FFmpegError as error:
            raise CutShort from error
        if any(frame.is_corrupt for frame in frames):
            raise CutShort
        return [self._picture(frame) for frame in frames]

    def _picture(self, frame: av.VideoFrame) -> Pixels:
        """An encoder that refused the display's size adds bars to a size of its own."""
        self.video_size = frame.width, frame.height
        even = [side // 2 * 2 for side in self._size]
        scale = min(frame.width / even[0], frame.height / even[1])
        width, height = (round(side * scale) for side in even)
        left, top = (frame.width - width) // 2, (frame.height - height) // 2
        pixels = np.asarray(frame.to_ndarray(format="bgr24"), np.uint8)
        return shrunk(pixels[top : top + height, left : left + width], self._size)
