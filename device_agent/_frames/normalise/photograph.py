"""Making a camera's frame look as much like the framebuffer as its pixels allow."""

from dataclasses import dataclass

import cv2
import numpy as np

from device_agent._frames.normalise.colour import (
    automatic_tone,
    chosen_tone,
    toned,
    without_clipping,
)
from device_agent._frames.normalise.layout import Matrix, size_of
from device_agent._frames.normalise.light import Field, Lighting, coarse_grid
from device_agent._frames.normalise.optics import outline, transformed
from device_agent._frames.normalise.pose import Pose, find_pose
from device_agent._frames.normalise.unreadable import blown_out, boxes_of
from device_agent._profiles import Profile
from device_agent._profiles.schema import Tone
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_CHANGED_LEVELS = 14
_NEW_PICTURE_SHARE = 0.03
_UNSEEN_CELL_PX = 8


@dataclass(frozen=True, eq=False, kw_only=True)
class Restored:
    pixels: Pixels
    unreadable: tuple[Box, ...]
    to_device: Matrix
    """To the screen's own pixels where the profile gives its size, else to the frame's."""
    is_screen: bool
    """Whether the picture's edges are the screen's, so that a profile's areas apply."""


@dataclass(frozen=True, eq=False)
class _Correction:
    made_for: Field
    lighting: Lighting
    tone: Tone

    def suits(self, coarse: Field) -> bool:
        same_size = self.made_for.shape == coarse.shape
        return same_size and bool(_changed(self.made_for, coarse).mean() < _NEW_PICTURE_SHARE)


class Restorer:
    """Keeps its pose and its correction while they hold, so that a still screen stays still."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._posed: tuple[Pose, tuple[int, ...], Field] | None = None
        self._correction: _Correction | None = None

    def restore(self, frame: Pixels) -> Restored:
        pose = self._pose_for(frame)
        pixels = pose.warp.apply(frame)
        correction = self._correction_for(pixels)
        blown = blown_out(pixels, correction.lighting.veil, self._profile.glare.blown_level)
        unreadable = boxes_of(blown, *pose.warp.size)
        pixels = toned(correction.lighting.apply(pixels), correction.tone)
        if cv2.countNonZero(pose.warp.unseen):
            _blank_out(pixels, pose.warp.unseen)
            if pose.shows_only_the_screen:
                unseen = pose.warp.unseen[::_UNSEEN_CELL_PX, ::_UNSEEN_CELL_PX]
                unreadable += boxes_of(unseen, *pose.warp.size)
        in_device_pixels = (
            pose.shows_only_the_screen and pose.warp.size == self._profile.screen.size
        )
        return Restored(
            pixels=pixels,
            unreadable=tuple(unreadable),
            to_device=np.eye(3) if in_device_pixels else np.linalg.inv(pose.warp.from_ideal),
            is_screen=pose.shows_only_the_screen,
        )

    def _pose_for(self, frame: Pixels) -> Pose:
        if self._posed and self._posed[1] == frame.shape:
            pose, _, scene = self._posed
            if pose.found_by in ("profile", "alignment") or _still_holds(pose, scene, frame):
                return pose
        pose = find_pose(frame, self._profile)
        self._posed = pose, frame.shape, coarse_grid(frame)
        return pose

    def _correction_for(self, pixels: Pixels) -> _Correction:
        coarse, known = coarse_grid(pixels), self._correction
        if known and known.suits(coarse):
            return known
        lighting = Lighting.of(coarse, self._profile.glare)
        tone = chosen_tone(self._profile.colour, float(coarse.mean()))
        cleared = lighting.apply(pixels)
        tone = without_clipping(tone, cleared) if tone else automatic_tone(cleared)
        self._correction = _Correction(coarse, lighting, tone)
        return self._correction


def _changed(before: Field, after: Field) -> Pixels:
    return np.asarray(cv2.absdiff(before, after).max(axis=2) > _CHANGED_LEVELS, np.uint8)


def _still_holds(pose: Pose, scene: Field, frame: Pixels) -> bool:
    """A change outside the outline means that it was not the display's, or the camera moved."""
    changed = _changed(scene, coarse_grid(frame))
    if pose.found_by == "corners":
        corners = transformed(outline(pose.warp.size), np.linalg.inv(pose.warp.from_ideal))
        on_grid = np.rint(corners * np.divide(size_of(changed), size_of(frame))).astype(np.int32)
        cv2.fillConvexPoly(changed, on_grid, 0)
        cv2.polylines(changed, [on_grid], True, 0, 3)
    return not changed.any()


def _blank_out(pixels: Pixels, unseen: Pixels) -> None:
    """The warp repeats the frame's border outwards, and those streaks would look like rules."""
    usual = np.median(pixels[::8, ::8], axis=(0, 1)).astype(np.uint8)
    cv2.copyTo(np.full_like(pixels, usual), unseen, pixels)
