"""Redacts and crops a screen for models, and cuts it to fit each provider."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np

from device_agent_protos import pictures
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_protos.v1.screen_pb2 import Node, Screen
from device_agent_sidecar.cloud.providers.base import Image, PictureLimits

# Under every provider's limit after base64, and a whole request stays under Gemini's 20 MB.
_MAX_IMAGE_BYTES = 1_500_000
_MIN_SIDE = 32
# Text survives this much shrinking. Below it, the screen also goes in parts.
_LEGIBLE_SCALE = 0.75
_MAX_TILES = 6
_TILE_OVERLAP = 0.06
_MAX_ENLARGEMENT = 3.0
_REDACTION_GREY = 128


class ModelImages:
    """The pictures of one screen that may leave this machine."""

    def __init__(self, screen: Screen, region: Box | None = None) -> None:
        self.screen = screen
        self.redacted = [Box.from_wire(box) for box in screen.redacted]
        frame = _painted_over(pictures.from_wire(screen.frame), self.redacted)
        whole = Box(0, 0, frame.shape[1], frame.shape[0])
        self.area = whole.intersection(region) if region else whole
        """The part of the frame that models see."""
        if not self.area.area:
            raise InvalidInputError("the region lies outside the picture")
        self.frame = frame
        self.pixels = frame[self.area.slices]
        self._fitted: dict[PictureLimits, tuple[Image, ...]] = {}

    @cached_property
    def digest(self) -> str:
        """A hash of the pixels that models see."""
        digest = hashlib.sha256(repr(self.pixels.shape).encode())
        digest.update(np.ascontiguousarray(self.pixels).data)
        return digest.hexdigest()

    @property
    def open_nodes(self) -> list[Node]:
        """The hierarchy without passwords, hidden views and whatever touches a redaction."""
        return [
            node
            for node in self.screen.nodes
            if node.visible
            and not node.password
            and not any(Box.from_wire(node.bounds).overlaps(box) for box in self.redacted)
        ]

    def box_at(self, fractions: Sequence[float]) -> Box:
        """Convert left, top, right and bottom in the overview to pixels of the frame."""
        area, (left, top, right, bottom) = self.area, fractions
        return Box(
            area.left + math.floor(left * area.width),
            area.top + math.floor(top * area.height),
            area.left + math.ceil(right * area.width),
            area.top + math.ceil(bottom * area.height),
        )

    def overview(self, limits: PictureLimits) -> Image:
        """Return the whole area as one picture."""
        return self.image("The screen:", self.pixels, limits)

    def images(self, limits: PictureLimits) -> tuple[Image, ...]:
        """Return the whole area; and where that had to shrink much, overlapping parts of it."""
        if limits not in self._fitted:
            parts = [
                self.image(f"Detail of the same screen, {place}:", self.pixels[box.slices], limits)
                for place, box in _tiles(self.area.width, self.area.height, limits)
            ]
            self._fitted[limits] = (self.overview(limits), *parts)
        return self._fitted[limits]

    def enlarged(self, focus: Box | None, limits: PictureLimits) -> tuple[Image, ...]:
        """Return the area with a close-up around `focus`, or of each half when there is none."""
        whole = self.images(limits)
        margin = max(self.area.width, self.area.height) // 8
        around = focus.grown(margin * 2, margin // 2).intersection(self.area) if focus else None
        if around and 0 < around.area <= self.area.area / 2:
            crops = {"the part that the claim seems to be about": self.frame[around.slices]}
        elif len(whole) > 1:
            return whole
        elif self.area.width >= self.area.height:
            crops = self._halves(("left half", "right half"), columns=2, rows=1)
        else:
            crops = self._halves(("top half", "bottom half"), columns=1, rows=2)
        close_ups = (
            self.image(f"The same screen enlarged, {place}:", crop, limits, _MAX_ENLARGEMENT)
            for place, crop in crops.items()
        )
        return (*whole, *close_ups)

    def image(
        self, caption: str, pixels: Pixels, limits: PictureLimits, max_scale: float = 1.0
    ) -> Image:
        """Scale, pad and encode pixels to fit a provider's limits."""
        height, width = pixels.shape[:2]
        scale = min(max_scale, _scale_to_fit(width, height, limits))
        size = (max(1, int(width * scale)), max(1, int(height * scale)))
        method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        fitted = cv2.resize(pixels, size, interpolation=method)
        right, below = (max(0, _MIN_SIDE - side) for side in size)
        padded = cv2.copyMakeBorder(fitted, 0, below, 0, right, cv2.BORDER_REPLICATE)
        return Image(caption, *_encoded(np.asarray(padded, np.uint8)))

    def _halves(self, places: tuple[str, str], *, columns: int, rows: int) -> dict[str, Pixels]:
        boxes = _grid(self.area.width, self.area.height, columns, rows)
        return {place: self.pixels[box.slices] for place, box in zip(places, boxes, strict=True)}


def _painted_over(pixels: Pixels, boxes: list[Box]) -> Pixels:
    """The agent has done this, but another client may only have listed the boxes."""
    if boxes:
        pixels = pixels.copy()
    for box in boxes:
        pixels[box.slices] = _REDACTION_GREY
    return pixels


def _scale_to_fit(width: int, height: int, limits: PictureLimits) -> float:
    return min(limits.max_side / max(width, height), math.sqrt(limits.max_pixels / width / height))


def _tiles(width: int, height: int, limits: PictureLimits) -> Iterator[tuple[str, Box]]:
    columns = rows = 1
    while _scale_to_fit(*_grid(width, height, columns, rows)[0][2:], limits) < _LEGIBLE_SCALE:
        more = (columns + 1, rows) if width / columns >= height / rows else (columns, rows + 1)
        if math.prod(more) > _MAX_TILES:
            break
        columns, rows = more
    if columns * rows > 1:
        for number, box in enumerate(_grid(width, height, columns, rows)):
            row, column = divmod(number, columns)
            yield f"row {row + 1} of {rows}, column {column + 1} of {columns}", box


def _grid(width: int, height: int, columns: int, rows: int) -> list[Box]:
    """Row by row. Neighbours overlap, so that a word on a seam is whole in one of them."""
    across, down = width / columns, height / rows
    whole = Box(0, 0, width, height)
    return [
        Box(int(x * across), int(y * down), math.ceil((x + 1) * across), math.ceil((y + 1) * down))
        .grown(int(across * _TILE_OVERLAP), int(down * _TILE_OVERLAP))
        .intersection(whole)
        for y in range(rows)
        for x in range(columns)
    ]


def _encoded(pixels: Pixels) -> tuple[str, bytes]:
    """Lossless where that is small enough, as it is for a drawn screen."""
    media_type, data = "image/png", pictures.encode_png(pixels)
    for quality in (92, 80, 60, 30):
        if len(data) <= _MAX_IMAGE_BYTES:
            break
        jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        media_type, data = "image/jpeg", jpeg.tobytes()
    return media_type, data
