"""Decodes what `screencap` writes. A damaged reply raises; it never becomes a black picture."""

import re
import struct
import zlib

import numpy as np

from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_PICTURE_PIXELS
from device_agent_protos.pictures import Pixels, decode

_RGBA, _RGBX, _RGB, _RGB_565, _BGRA = 1, 2, 3, 4, 5
_BYTES_PER_PIXEL = {_RGBA: 4, _RGBX: 4, _RGB: 3, _RGB_565: 2, _BGRA: 4}
# Width and height below 65,536, then a format. The look-ahead lets candidates overlap.
_RAW_HEADER = re.compile(rb"(?=..\0\0..\0\0[\x01-\x05]\0\0\0)", re.DOTALL)
_COLOUR_SPACES = (b"\1\0\0\0", b"\2\0\0\0")
# Warnings and vendors' banners come before the picture.
_MAX_BANNER_BYTES = 4096
_MAX_RAW_BYTES = 4 * MAX_PICTURE_PIXELS + _MAX_BANNER_BYTES
_PNG_START = re.compile(rb"\x89PNG(\r{1,3})\n\x1a")
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_GZIP_START = b"\x1f\x8b\x08"


class BadFrame(ValueError):
    """The bytes are not one whole picture."""


class EmptyFrame(BadFrame):
    """`screencap` wrote nothing, as it does for a protected screen or an unknown display."""


def decode_raw(data: bytes) -> Pixels:
    """The header is 12 or 16 bytes; the total length says which."""
    for header in _RAW_HEADER.finditer(data, 0, _MAX_BANNER_BYTES):
        at = header.start()
        width, height, pixel_format = struct.unpack_from("<III", data, at)
        depth = _BYTES_PER_PIXEL[pixel_format]
        start = len(data) - width * height * depth
        # A long header and four bytes missing would otherwise look like a short header.
        fits = start == at + 16 or (
            start == at + 12 and data[start : start + 4] not in _COLOUR_SPACES
        )
        if fits and 0 < width * height <= MAX_PICTURE_PIXELS:
            rows = np.frombuffer(data, np.uint8, offset=start).reshape(height, width, depth)
            return _to_bgr(rows, pixel_format)
    raise _not_a_picture(data)


def decode_gzip(data: bytes) -> Pixels:
    start = data.find(_GZIP_START, 0, _MAX_BANNER_BYTES)
    if start < 0:
        raise _not_a_picture(data)
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        raw = inflater.decompress(memoryview(data)[start:], _MAX_RAW_BYTES)
    except zlib.error as error:
        raise BadFrame(f"damaged gzip data ({error})") from error
    if not inflater.eof:
        raise BadFrame("the gzip data is truncated or too large")
    return decode_raw(raw)


def decode_png(data: bytes) -> Pixels:
    signature = _PNG_START.search(data, 0, _MAX_BANNER_BYTES)
    if signature is None:
        raise _not_a_picture(data)
    data = data[signature.start() :]
    # The signature holds one CR. More show how many a terminal put before each LF.
    if added := signature[1][1:]:
        data = data.replace(added + b"\n", b"\n")
    end = data.rfind(_PNG_END)
    if end < 0:
        raise BadFrame("the PNG is truncated")
    try:
        return decode(data[: end + len(_PNG_END)])
    except InvalidInputError as error:
        raise BadFrame(str(error)) from error


def _to_bgr(rows: Pixels, pixel_format: int) -> Pixels:
    import cv2

    conversion = {
        _RGB: cv2.COLOR_RGB2BGR,
        _RGB_565: cv2.COLOR_BGR5652BGR,
        _BGRA: cv2.COLOR_BGRA2BGR,
    }.get(pixel_format, cv2.COLOR_RGBA2BGR)
    return np.asarray(cv2.cvtColor(rows, conversion), np.uint8)


def _not_a_picture(data: bytes) -> BadFrame:
    if len(data) < _MAX_BANNER_BYTES and b"\0" not in data:
        words = " ".join(data.decode("utf-8", "replace").split())
        return EmptyFrame(f"it said {words[:200]!r}" if words else "it wrote nothing")
    return BadFrame(f"its {len(data):,} bytes are not a whole picture")
