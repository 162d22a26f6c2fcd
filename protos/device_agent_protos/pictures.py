"""Pictures as arrays, as files and on the wire."""

import io
import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from device_agent_protos.causes import Cause
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_PICTURE_PIXELS
from device_agent_protos.v1.screen_pb2 import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

Pixels = NDArray[np.uint8]
"""Height x width x 3, in blue, green, red order. May be read-only."""

BASELINES = "baselines/"
"""Begins the name of a reference that is a baseline, and not a picture to look for."""
STATE_MARK = "="
"""Parts a thing from its state in the name of a reference that shows one look: "heater=on"."""


def thing_shown_by(reference_name: str) -> str:
    """Return the words by which claims name a reference picture or a baseline."""
    return reference_name.removeprefix(BASELINES).partition(STATE_MARK)[0]


_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_TOO_LARGE = f"over the limit of {MAX_PICTURE_PIXELS // 1_000_000} megapixels"


def decode(data: bytes) -> Pixels:
    """Decode a picture file by its content: upright, 8-bit and opaque."""
    image = _load(data)
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey instead of scaling it.
        grey = (np.asarray(image) >> 8).astype(np.uint8)
        return np.repeat(grey[:, :, None], 3, axis=2)
    if image.has_transparency_data:
        image = _flatten(image.convert("RGBA"))
    elif image.mode != "RGB":
        image = image.convert("RGB")
    bgr = image.tobytes("raw", "BGR")
    return np.frombuffer(bgr, np.uint8).reshape(image.height, image.width, 3)


def decode_alpha(data: bytes) -> Pixels | None:
    """The alpha plane of a picture file, or None when it is opaque."""
    image = _load(data)
    if not image.has_transparency_data:
        return None
    alpha = np.asarray(image.convert("RGBA").getchannel("A"))
    return alpha if alpha.min() < 255 else None


def encode_png(pixels: Pixels) -> bytes:
    import cv2

    return cv2.imencode(".png", pixels)[1].tobytes()


def to_wire(pixels: Pixels, *, compress: bool = False) -> Picture:
    """Raw suits a local socket; `compress` is lossless and suits a network."""
    picture = Picture()
    fill_wire(picture, pixels, compress=compress)
    return picture


def fill_wire(picture: Picture, pixels: Pixels, *, compress: bool = False) -> None:
    """Like `to_wire`, in place: nesting a finished message would copy the frame again."""
    if compress:
        picture.encoded = encode_png(pixels)
    else:
        picture.raw.height, picture.raw.width = pixels.shape[:2]
        picture.raw.bgr = pixels.tobytes()


def from_wire(picture: Picture) -> Pixels:
    if not picture.HasField("raw"):
        return decode(picture.encoded)
    width, height = picture.raw.width, picture.raw.height
    _check_size(width, height)
    bgr = picture.raw.bgr
    if not bgr or len(bgr) != width * height * 3:
        raise InvalidInputError(f"a raw {width}x{height} picture cannot be {len(bgr)} bytes")
    return np.frombuffer(bgr, np.uint8).reshape(height, width, 3)


def _load(data: bytes) -> "Image":
    from PIL import Image, ImageOps, UnidentifiedImageError

    if not data:
        raise InvalidInputError("the picture is empty")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            _check_size(*image.size)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except InvalidInputError:
        raise
    except Image.DecompressionBombError as error:
        raise InvalidInputError(f"the picture is {_TOO_LARGE}", cause=Cause.TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise InvalidInputError("not a whole PNG, JPEG, WebP or BMP picture") from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InvalidInputError(f"the picture is truncated or damaged ({error})") from error
    return image


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PICTURE_PIXELS:
        message = f"the picture is {width}x{height}, {_TOO_LARGE}"
        raise InvalidInputError(message, cause=Cause.TOO_LARGE)


def _flatten(image: "Image") -> "Image":
    """Lay a picture on black, or on white where black would hide what is drawn."""
    from PIL import Image, ImageStat

    alpha = image.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return image.convert("RGB")
    mostly_clear = ImageStat.Stat(alpha).mean[0] < 128
    drawn = ImageStat.Stat(image.convert("L"), alpha)
    dark_ink = drawn.count[0] > 0 and drawn.mean[0] < 96
    backdrop = Image.new("RGB", image.size, "white" if mostly_clear and dark_ink else "black")
    backdrop.paste(image, mask=alpha)
    return backdrop
