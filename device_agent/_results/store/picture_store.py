"""A folder of JPEG pictures named by their content, so that a repeated screen is kept once."""

import os
import re
import zlib
from pathlib import Path

import numpy as np

from device_agent._core.files import write_atomically
from device_agent_protos.pictures import Pixels

_NAME = re.compile(r"[0-9a-f]{16}-\d+x\d+\.jpg")
_QUALITY = 88


def picture_name(pixels: Pixels) -> str:
    """Two checksums take a quarter of the time of one hash, and no verdict rests on the name."""
    data = np.ascontiguousarray(pixels).data
    height, width = pixels.shape[:2]
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}-{width}x{height}.jpg"


class PictureStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not the name of a stored picture")
        return self.folder / name

    def keep(self, pixels: Pixels) -> str:
        name = picture_name(pixels)
        try:
            os.utime(self.path(name))  # pruning goes by the time of last use
        except FileNotFoundError:
            write_atomically(self.path(name), _encode_jpeg(pixels))
        return name


def _encode_jpeg(pixels: Pixels) -> bytes:
    import cv2

    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, _QUALITY))[1].tobytes()
