"""A camera's lens, and redrawing its picture from another point of view."""

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent._frames.normalise.layout import Matrix, Size, scaling, size_of
from device_agent._profiles.schema import Lens
from device_agent_protos.pictures import Pixels

# OpenCV puts a pixel's centre at whole numbers; boxes and corners put its edge there.
TO_EDGES = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
_TO_CENTRES = np.linalg.inv(TO_EDGES)
_UNDISTORT_UNTIL = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 50, 1e-3)


def outline(size: Size) -> NDArray[np.float32]:
    return np.array([[0, 0], [size[0], 0], size, [0, size[1]]], np.float32)


class Optics:
    """Ideal pixels are those of the same camera with a lens that keeps straight lines straight."""

    def __init__(self, lens: Lens | None = None, scale: float = 1.0) -> None:
        """`scale` is the frame's size over the size that the lens was measured at."""
        self._distortion = np.array(lens.distortion if lens else ())
        self._intrinsics = np.eye(3)
        if lens:
            self._intrinsics[[0, 1], [0, 1]] = np.multiply(lens.focal_px, scale)
            self._intrinsics[:2, 2] = np.multiply(lens.centre_px, scale)

    @property
    def distorts(self) -> bool:
        return bool(self._distortion.any())

    def ideal(self, points: NDArray[np.float32]) -> NDArray[np.float32]:
        if not self.distorts:
            return points
        centres = (points - 0.5).astype(np.float32)[:, None]
        moved = cv2.undistortImagePoints(
            centres, self._intrinsics, self._distortion, None, _UNDISTORT_UNTIL
        )
        return np.asarray(moved[:, 0] + 0.5, np.float32)

    def distorted(self, points: NDArray[np.float32]) -> NDArray[np.float32]:
        """The inverse of `ideal`."""
        if not self.distorts:
            return points
        rays = np.c_[points - 0.5, np.ones(len(points))] @ np.linalg.inv(self._intrinsics).T
        still = np.zeros(3)
        moved, _ = cv2.projectPoints(rays, still, still, self._intrinsics, self._distortion)
        return np.asarray(moved[:, 0] + 0.5, np.float32)

    def maps(self, from_ideal: Matrix, size: Size) -> tuple[Pixels, Pixels]:
        """For `cv2.remap`: where each new pixel is in the camera's frame."""
        target = _TO_CENTRES @ from_ideal @ TO_EDGES @ self._intrinsics
        distortion = self._distortion if self.distorts else np.zeros(4)
        where, fraction = cv2.initUndistortRectifyMap(
            self._intrinsics, distortion, np.eye(3), target, size, cv2.CV_16SC2
        )
        return np.asarray(where), np.asarray(fraction)


class Warp:
    """Lens and perspective undone in one resampling, since each would blur small text."""

    def __init__(self, optics: Optics, from_ideal: Matrix, frame: Size, size: Size) -> None:
        self.from_ideal = from_ideal
        self.size = size
        # Interpolation alone would skip pixels where the camera has more than the result.
        seen = transformed(outline(size), np.linalg.inv(from_ideal))
        density = (cv2.contourArea(seen) / (size[0] * size[1])) ** 0.5
        factor = min(4, max(1, round(density)))
        # The slower, sharper method pays only where there is no detail to spare.
        self._method = cv2.INTER_CUBIC if density < 1.15 else cv2.INTER_LINEAR
        dense = size[0] * factor, size[1] * factor
        self._maps = optics.maps(scaling(size, dense) @ from_ideal, dense)
        where = self._maps[0][::factor, ::factor]
        self.unseen = np.asarray(cv2.bitwise_not(cv2.inRange(where, (-2, -2), frame)), np.uint8)
        """255 where the camera's frame does not reach."""

    def apply(self, pixels: Pixels) -> Pixels:
        warped = np.asarray(
            cv2.remap(pixels, *self._maps, self._method, None, cv2.BORDER_REPLICATE), np.uint8
        )
        return warped if size_of(warped) == self.size else shrunk(warped, self.size)


def transformed(points: NDArray[np.float32], matrix: Matrix) -> NDArray[np.float32]:
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], np.float32)


def shrunk(pixels: Pixels, size: Size) -> Pixels:
    """Area averaging, by halves first: OpenCV is many times faster at exactly a half."""
    while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:
        width, height = pixels.shape[1] // 2, pixels.shape[0] // 2
        pixels = np.asarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_LINEAR))
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))
