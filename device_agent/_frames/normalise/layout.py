"""Where a profile's crop, rotation, working resolution and areas fall on one size of screen."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from device_agent._core.errors import UsageError
from device_agent._profiles import Profile
from device_agent._profiles.area import Area
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

Matrix = NDArray[np.floating]
Size = tuple[int, int]
_SHAPE_TOLERANCE = 0.02
# A lens smears light over a redaction's edge, and a rig creeps. As a share of the short side.
_CAMERA_MARGIN = 0.01


def flat(matrix: Matrix) -> tuple[float, ...]:
    return tuple(matrix.ravel().tolist())


def scaling(source: Size, target: Size) -> Matrix:
    return np.diag([target[0] / source[0], target[1] / source[1], 1.0])


def same_shape(one: Size, other: Size) -> bool:
    return abs(one[0] * other[1] / (one[1] * other[0]) - 1) <= _SHAPE_TOLERANCE


def size_of(pixels: Pixels) -> Size:
    return pixels.shape[1], pixels.shape[0]


def reduced(size: Size, short_side: int) -> Size:
    scale = min(1.0, short_side / min(size))
    return round(size[0] * scale), round(size[1] * scale)


@dataclass(frozen=True, kw_only=True)
class FrameLayout:
    crop: Box
    quarter_turns: int
    size: Size
    """Of the view."""
    from_screen: Matrix
    hidden: tuple[Box, ...] = ()
    """What to redact, in the screen's pixels; the boxes below are in the view's."""
    masked: tuple[Box, ...] = ()
    regions: Mapping[str, Box] = field(default_factory=dict)

    @classmethod
    def of(cls, profile: Profile, screen: Size, *, photographed: bool = False) -> "FrameLayout":
        _require_known_shape(profile, screen)
        whole, crop = Box(0, 0, *screen), profile.screen.crop
        bare = cls._of(profile, _must_fit(profile, "screen.crop", crop, screen) if crop else whole)
        margin = math.ceil(_CAMERA_MARGIN * min(screen)) if photographed else 0
        hidden = (
            _must_fit(profile, f"redact.{k}", area, screen) for k, area in profile.redact.items()
        )
        regions = _placed(profile, profile.regions, screen)
        return replace(
            bare,
            hidden=tuple(box.grown(margin, margin).intersection(whole) for box in hidden),
            masked=bare.in_view(_placed(profile, profile.masks, screen).values()),
            regions={name: seen for name, box in regions.items() for seen in bare.in_view([box])},
        )

    @classmethod
    def without_areas(cls, profile: Profile, picture: Size) -> "FrameLayout":
        """For a photograph in which the screen's place is not known."""
        return cls._of(profile, Box(0, 0, *picture))

    @classmethod
    def _of(cls, profile: Profile, crop: Box) -> "FrameLayout":
        turns = profile.screen.rotate // 90
        matrix, upright = _cropped_and_turned(crop, turns)
        size = reduced(upright, profile.screen.working_short_side)
        matrix = scaling(upright, size) @ matrix
        return cls(crop=crop, quarter_turns=turns, size=size, from_screen=matrix)

    def in_view(self, boxes: Iterable[Box]) -> tuple[Box, ...]:
        """Boxes on the screen as the view shows them, less those that it does not."""
        whole, transform = Box(0, 0, *self.size), flat(self.from_screen)
        mapped = (box.mapped(transform).intersection(whole) for box in boxes if box.area)
        return tuple(box for box in mapped if box.area)

    def apply(self, pixels: Pixels) -> Pixels:
        """Returns the very same array when there is nothing to do."""
        if self.crop != Box(0, 0, *size_of(pixels)):
            pixels = np.ascontiguousarray(pixels[self.crop.slices])
        if not self.quarter_turns and size_of(pixels) == self.size:
            return pixels
        import cv2

        if self.quarter_turns:
            codes = (cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE)
            pixels = np.asarray(cv2.rotate(pixels, codes[self.quarter_turns - 1]))
        if size_of(pixels) != self.size:
            pixels = np.asarray(cv2.resize(pixels, self.size, interpolation=cv2.INTER_AREA))
        return pixels


def _cropped_and_turned(crop: Box, quarter_turns: int) -> tuple[Matrix, Size]:
    matrix = np.array([[1.0, 0, -crop.left], [0, 1, -crop.top], [0, 0, 1]])
    width, height = crop.width, crop.height
    for _ in range(quarter_turns):
        matrix = np.array([[0.0, -1, height], [1, 0, 0], [0, 0, 1]]) @ matrix
        width, height = height, width
    return matrix, (width, height)


def _require_known_shape(profile: Profile, screen: Size) -> None:
    """On a turned or different display, a redaction would cover the wrong thing."""
    expected = profile.screen.size
    if expected and (profile.redact or profile.screen.crop) and not same_shape(expected, screen):
        raise UsageError(
            f"{profile.path}: screen.size: its areas are for {expected[0]}x{expected[1]}, "
            f"but the screen is {screen[0]}x{screen[1]}"
        )


def _placed(profile: Profile, areas: Mapping[str, Area], screen: Size) -> dict[str, Box]:
    expected = profile.screen.size
    drawn_for = expected if expected and same_shape(expected, screen) else None
    return {name: area.on(screen, drawn_for=drawn_for) for name, area in areas.items()}


def _must_fit(profile: Profile, key: str, area: Area, screen: Size) -> Box:
    box = area.on(screen, drawn_for=profile.screen.size)
    if not box.area or box.right > screen[0] or box.bottom > screen[1]:
        raise UsageError(
            f"{profile.path}: {key}: {list(box)} does not fit the {screen[0]}x{screen[1]} screen"
        )
    return box
