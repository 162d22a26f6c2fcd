import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from device_agent_protos import pictures
from device_agent_protos.causes import Cause
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.v1 import cause_pb2
from device_agent_protos.v1.screen_pb2 import Picture


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP"])
def test_each_format_decodes_to_blue_green_red(kind):
    pixels = pictures.decode(saved(Image.new("RGB", (30, 20), (200, 100, 20)), kind))
    assert pixels.shape == (20, 30, 3)
    assert pixels[10, 10].tolist() == pytest.approx((20, 100, 200), abs=3)


@pytest.mark.parametrize(
    ("mode", "colour"),
    [("L", 128), ("I;16", 128 * 257), ("LA", (128, 255)), ("RGBA", (128, 128, 128, 255))],
)
def test_grey_deep_and_opaque_alpha_pictures_keep_their_level(mode, colour):
    assert (pictures.decode(saved(Image.new(mode, (4, 4), colour))) == 128).all()


@pytest.mark.parametrize(("ink", "backdrop"), [(0, 255), (255, 0)])
def test_what_is_drawn_on_a_clear_background_stays_visible(ink, backdrop):
    image = Image.new("RGBA", (8, 8), (ink, ink, ink, 0))
    image.putpixel((1, 1), (ink, ink, ink, 255))
    pixels = pictures.decode(saved(image))
    assert (pixels[1, 1, 0], pixels[5, 5, 0]) == (ink, backdrop)


def test_a_photograph_is_turned_as_its_exif_says():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert pictures.decode(saved(Image.new("RGB", (30, 20)), "JPEG", exif=exif)).shape[:2] == (
        30,
        20,
    )


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP"])
def test_a_truncated_picture_is_refused_and_not_padded(kind):
    noise = np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8)
    data = saved(Image.fromarray(noise), kind)
    with pytest.raises(InvalidInputError, match=r"truncated|not a whole"):
        pictures.decode(data[: len(data) // 2])


@pytest.mark.parametrize("side", [8_001, 60_000])
def test_a_huge_picture_is_refused_from_its_header(side):
    data = bytearray(saved(Image.new("RGB", (1, 1))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(InvalidInputError, match="64 megapixels") as refusal:
        pictures.decode(bytes(data))
    assert refusal.value.cause is Cause.TOO_LARGE


@pytest.mark.parametrize("compress", [False, True])
def test_pixels_cross_the_wire_unchanged(compress):
    pixels = np.random.default_rng(0).integers(0, 255, (5, 7, 3), np.uint8)[:, ::-1]
    assert np.array_equal(pictures.from_wire(pictures.to_wire(pixels, compress=compress)), pixels)


def test_a_raw_picture_of_the_wrong_length_is_refused():
    with pytest.raises(InvalidInputError, match="cannot be 3 bytes"):
        pictures.from_wire(Picture(raw=Picture.Raw(width=2, height=2, bgr=b"abc")))


def test_the_causes_are_those_of_the_contract():
    assert [Cause.from_wire(number) for number in cause_pb2.Cause.values()] == [None, *Cause]
    assert Cause.from_wire(9_999) is Cause.INTERNAL
