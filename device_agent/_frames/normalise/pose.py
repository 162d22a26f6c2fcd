"""Where the display is in a camera's frame, and the warp that shows it from straight ahead."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import cv2
import numpy as np

from device_agent._core.errors import UsageError
from device_agent._frames.normalise.alignment import levelling
from device_agent._frames.normalise.corners import Quad, find_corners
from device_agent._frames.normalise.layout import (
    Matrix,
    Size,
    reduced,
    same_shape,
    scaling,
    size_of,
)
from device_agent._frames.normalise.optics import Optics, Warp, outline, shrunk, transformed
from device_agent._profiles import Profile
from device_agent_protos.pictures import Pixels

_LEVELLING_LONG_SIDE = 2000
# A levelled picture may grow by this much; beyond it, the picture is reduced to fit.
_MAX_GROWTH = 2.0
_MAX_SIDE = 16_384


@dataclass(frozen=True, kw_only=True)
class Pose:
    warp: Warp
    found_by: Literal["profile", "corners", "alignment", "nothing"]

    @property
    def shows_only_the_screen(self) -> bool:
        return self.found_by in ("profile", "corners")


def find_pose(pixels: Pixels, profile: Profile) -> Pose:
    camera, frame = profile.camera, size_of(pixels)
    scale = _scale_of_frame(profile, frame)
    optics = Optics(camera.lens, scale)
    if camera.corners:
        corners = optics.ideal(np.array(camera.corners, np.float32) * np.float32(scale))
        return Pose(
            warp=_onto_screen(optics, corners, frame, profile.screen.size), found_by="profile"
        )
    whole_picture = partial(_whole_picture, optics, frame, profile.screen.working_short_side)
    if not camera.find_corners:
        return Pose(warp=whole_picture(np.eye(3)), found_by="profile")
    straight = pixels
    from_ideal: Matrix = np.eye(3)
    if optics.distorts:
        undistort = whole_picture(np.eye(3))
        straight, from_ideal = undistort.apply(pixels), undistort.from_ideal
        # The frame's border is repeated outwards, and its streaks would count as content.
        cv2.copyTo(cv2.blur(straight, (15, 15)), undistort.unseen, straight)
    if (found := find_corners(straight)) is not None:
        corners = transformed(found, np.linalg.inv(from_ideal))
        size = profile.screen.size if _could_be(profile.screen.size, corners) else None
        return Pose(warp=_onto_screen(optics, corners, frame, size), found_by="corners")
    level = _levelling_of(straight)
    if level is None:
        return Pose(warp=whole_picture(np.eye(3)), found_by="nothing")
    return Pose(warp=whole_picture(level @ from_ideal), found_by="alignment")


def natural_size(corners: Quad) -> Size:
    """The size at which a pixel of the screen is about one of the camera's."""
    top, right, bottom, left = np.hypot(*(np.roll(corners, -1, axis=0) - corners).T)
    width, height = (top + bottom) / 2, (left + right) / 2
    scale = min(1.0, _MAX_SIDE / max(width, height), 8000 / (width * height) ** 0.5)
    return max(16, round(width * scale)), max(16, round(height * scale))


def _could_be(size: Size | None, corners: Quad) -> bool:
    """An outline of another shape is not that screen, and must not be squashed into it."""
    width, height = natural_size(corners)
    return size is not None and 0.8 < size[0] * height / (size[1] * width) < 1.25


def _scale_of_frame(profile: Profile, frame: Size) -> float:
    camera = profile.camera
    if camera.size is None or not (camera.corners or camera.lens):
        return 1.0
    if not same_shape(camera.size, frame):
        raise UsageError(
            f"{profile.path}: camera.size: it was calibrated at {camera.size[0]}x{camera.size[1]}, "
            f"but the picture is {frame[0]}x{frame[1]}"
        )
    return frame[0] / camera.size[0]


def _onto_screen(optics: Optics, corners: Quad, frame: Size, size: Size | None) -> Warp:
    size = size or natural_size(corners)
    from_ideal = np.asarray(cv2.getPerspectiveTransform(corners, outline(size)), float)
    return Warp(optics, from_ideal, frame, size)


def _whole_picture(optics: Optics, frame: Size, short_side: int, from_ideal: Matrix) -> Warp:
    """On a canvas that holds every pixel of the frame."""
    corners = outline(frame)
    border = np.vstack([corners, (corners + np.roll(corners, 1, axis=0)) / 2])
    border = transformed(optics.ideal(border), from_ideal)
    (left, top), (width, height) = border.min(axis=0), np.ptp(border, axis=0)
    scale = min(1.0, (_MAX_GROWTH * frame[0] * frame[1] / (width * height)) ** 0.5)
    scale = min(scale, short_side / min(width, height), _MAX_SIDE / max(width, height))
    placed = np.array([[scale, 0, -left * scale], [0, scale, -top * scale], [0, 0, 1]])
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return Warp(optics, placed @ from_ideal, frame, size)


def _levelling_of(pixels: Pixels) -> Matrix | None:
    frame = size_of(pixels)
    size = reduced(frame, max(1, min(frame) * _LEVELLING_LONG_SIDE // max(frame)))
    grey = shrunk(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)), size)
    level = levelling(np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.8)))
    if level is None:
        return None
    level = scaling(size, frame) @ level @ scaling(frame, size)
    depths = np.c_[outline(frame), np.ones(4)] @ level[2]
    # Near its horizon a plane stretches without limit.
    return level if depths.min() > 0.25 * depths.max() else None
