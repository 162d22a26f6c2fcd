"""A reference picture, prepared for the search."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos import pictures
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1.screen_pb2 import Reference

Floats = NDArray[np.float32]

_LUMA = np.array([0.114, 0.587, 0.299], np.float32)
# Grey levels between a drawing and its ground, below which there is no drawing.
_FAINTEST = 12
# Of the drawing's size. Some ground must stay, or a part of a larger shape would match.
_MARGIN = 0.12


@dataclass(frozen=True, eq=False)
class Template:
    """The drawing with a little of its ground."""

    pixels: Floats
    ink: Floats
    """How much of each pixel is drawing rather than ground, from 0 to 1."""
    care: Floats
    """0 where the user masked the picture, and 1 elsewhere."""
    ground: Floats
    opaque: bool
    """The ground is a part of the picture, and not what a transparent file leaves out."""

    @property
    def size(self) -> tuple[int, int]:
        return self.ink.shape[1], self.ink.shape[0]

    @cached_property
    def weights(self) -> Floats:
        """The mix of channels that shows the shape: brightness, unless only the hue draws it."""
        spread = np.cov(self.pixels.reshape(-1, 3).T)
        strengths, axes = np.linalg.eigh(spread)
        if _LUMA @ spread @ _LUMA > 0.01 * strengths[-1]:
            return _LUMA
        return np.asarray(axes[:, -1] / np.abs(axes[:, -1]).sum(), np.float32)

    @cached_property
    def shape(self) -> Floats:
        return self.pixels @ self.weights


def prepare(reference: Reference) -> Template | None:
    """None for a picture of one colour, which would match any empty place."""
    pixels, alpha = decode(reference)
    care = np.ones(pixels.shape[:2], np.float32)
    for box in reference.masked:
        care[Box.from_wire(box).slices] = 0
    colours = pixels.astype(np.float32)
    ground = _ground(colours, alpha)
    colours[care == 0] = ground
    distance = np.abs(colours - ground).max(axis=2)
    if distance.max() < _FAINTEST:
        return None
    ink = np.minimum(1, distance / np.percentile(distance[distance >= _FAINTEST / 2], 90))
    if alpha is not None:
        ink = alpha.astype(np.float32) / 255 * care
    drawn = Box(0, 0, 0, 0) if not ink.any() else _extent(ink > 0.15 * ink.max())
    if not drawn.area:
        return None
    margin = max(2, round(_MARGIN * (drawn.width * drawn.height) ** 0.5))
    keep = drawn.grown(margin, margin)
    if alpha is None:
        keep = keep.intersection(Box(0, 0, colours.shape[1], colours.shape[0]))
    planes = _cut(colours, keep, ground), _cut(ink, keep, 0), _cut(care, keep, 1)
    return Template(*planes, ground, opaque=alpha is None)


def decode(reference: Reference) -> tuple[Pixels, Pixels | None]:
    """The colours and, where some of the picture is transparent, its alpha plane."""
    try:
        pixels = pictures.from_wire(reference.picture)
        encoded = reference.picture.encoded
        return pixels, pictures.decode_alpha(encoded) if encoded else None
    except InvalidInputError as error:
        raise InvalidInputError(f'the reference picture "{reference.name}": {error}') from error


def resized(picture: Floats, size: tuple[int, int]) -> Floats:
    method = cv2.INTER_AREA if size[0] < picture.shape[1] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(picture, size, interpolation=method), np.float32)


def _ground(colours: Floats, alpha: Pixels | None) -> Floats:
    if alpha is not None:
        return np.asarray(colours[alpha == alpha.min()][0])
    rim = np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]])
    return np.asarray(np.median(rim, axis=0), np.float32)


def _extent(mask: NDArray[np.bool_]) -> Box:
    x, y, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return Box(x, y, x + width, y + height)


def _cut(picture: Floats, box: Box, outside: Floats | float) -> Floats:
    cut = np.empty((box.height, box.width, *picture.shape[2:]), np.float32)
    cut[:] = outside
    part = picture[box.slices]
    top, left = max(0, -box.top), max(0, -box.left)
    cut[top : top + part.shape[0], left : left + part.shape[1]] = part
    return cut
