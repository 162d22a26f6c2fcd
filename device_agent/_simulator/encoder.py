"""The simulated device's H.264 encoder."""

import time
from fractions import Fraction

import av
import numpy as np
from av.codec.context import Flags
from av.video.frame import PictureType
from PIL import Image, ImageOps

_KEY_FRAME_EVERY_S = 10.0
_FRAMES_PER_S = 60


class Encoder:
    """Lossy, with subsampled colour and no reordering, as a phone's hardware encoder is."""

    def __init__(self, size: tuple[int, int], bits_per_s: int) -> None:
        self._size = size
        self._key_frame_at = time.monotonic()
        self._codec = codec = av.CodecContext.create("libx264", "w")
        codec.width, codec.height = size
        codec.pix_fmt, codec.bit_rate, codec.thread_count = "yuv420p", bits_per_s, 1
        codec.time_base, codec.framerate = Fraction(1, _FRAMES_PER_S), Fraction(_FRAMES_PER_S)
        codec.options = {"preset": "ultrafast", "tune": "zerolatency", "g": "100000"}
        codec.flags |= Flags.global_header
        codec.open()
        self.parameters = codec.extradata or b""
        """They are sent once, ahead of the first frame."""

    def encode(self, image: Image.Image) -> bytes:
        """One frame. A picture of another shape, as after a rotation, gets black bars."""
        import cv2

        if (image.width // 2 * 2, image.height // 2 * 2) == self._size:
            pixels = np.asarray(image)[: self._size[1], : self._size[0]]
        else:
            pixels = np.asarray(ImageOps.pad(image, self._size, Image.Resampling.BILINEAR))
        planes = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2YUV_I420), np.uint8)
        frame = av.VideoFrame.from_ndarray(planes, format="yuv420p")
        if time.monotonic() - self._key_frame_at >= _KEY_FRAME_EVERY_S:
            frame.pict_type, self._key_frame_at = PictureType.I, time.monotonic()
        return b"".join(bytes(packet) for packet in self._codec.encode(frame))
