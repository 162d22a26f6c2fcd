"""Locates a screenshot in a camera's frame of the same screen."""

import contextlib

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent._core.errors import UsageError
from device_agent._frames.normalise.corners import Quad
from device_agent._frames.normalise.layout import Matrix, scaling, size_of
from device_agent._frames.normalise.optics import (
    TO_EDGES,
    Optics,
    Warp,
    outline,
    shrunk,
    transformed,
)
from device_agent_protos.pictures import Pixels

_LONG_SIDE = 1600
_DISTINCT_RATIO = 0.8
_MIN_MATCHES = 10
# Between the fine detail of the two pictures. A shared status bar alone gives far less.
_MIN_CORRELATION = 0.55
_REFINE_UNTIL = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 25, 1e-4)
_NOT_FOUND = (
    "the screenshot was not found in the camera's picture; "
    "show the same still screen to both, one with text all over it, or give --corners"
)


def screen_corners(frame: Pixels, screenshot: Pixels, optics: Optics) -> Quad:
    """In the frame's pixels, starting at the screen's own top left however it is turned."""
    seen, wanted = _small_grey(frame), _small_grey(screenshot)
    to_frame = scaling(size_of(seen), size_of(frame))
    on_screen, in_frame = _matching_points(wanted, seen)
    in_ideal = optics.ideal(transformed(in_frame, to_frame))
    tolerance_px = 3 * to_frame[0, 0]
    rough, agree = cv2.findHomography(on_screen, in_ideal, cv2.RANSAC, tolerance_px)
    if rough is None or agree.sum() < _MIN_MATCHES or not _is_plausible(np.asarray(rough), wanted):
        raise UsageError(_NOT_FOUND)
    warp = Warp(optics, np.linalg.inv(rough), size_of(frame), size_of(wanted))
    rectified = np.asarray(cv2.cvtColor(warp.apply(frame), cv2.COLOR_BGR2GRAY), np.uint8)
    exact = rough @ _correction(wanted, rectified)
    return optics.distorted(transformed(outline(size_of(wanted)), exact))


def _small_grey(pixels: Pixels) -> Pixels:
    width, height = size_of(pixels)
    scale = min(1.0, _LONG_SIDE / max(width, height))
    grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8)
    return shrunk(grey, (max(1, round(width * scale)), max(1, round(height * scale))))


def _matching_points(one: Pixels, other: Pixels) -> tuple[Quad, Quad]:
    # Glare leaves little contrast, so the usual threshold would find nothing under it.
    sift = cv2.SIFT.create(nfeatures=4000, contrastThreshold=0.015)
    points, descriptors = sift.detectAndCompute(one, None)
    other_points, other_descriptors = sift.detectAndCompute(other, None)
    if min(len(points), len(other_points)) < _MIN_MATCHES:
        raise UsageError(_NOT_FOUND)
    pairs = [
        (points[best.queryIdx].pt, other_points[best.trainIdx].pt)
        for best, second in cv2.BFMatcher().knnMatch(descriptors, other_descriptors, k=2)
        if best.distance < _DISTINCT_RATIO * second.distance
    ]
    if len(pairs) < _MIN_MATCHES:
        raise UsageError(_NOT_FOUND)
    both = np.array(pairs, np.float32) + np.float32(0.5)
    return both[:, 0].copy(), both[:, 1].copy()


def _is_plausible(to_frame: Matrix, screen: Pixels) -> bool:
    corners = transformed(outline(size_of(screen)), to_frame)
    return cv2.isContourConvex(corners) and cv2.contourArea(corners, oriented=True) > 64 * 64


def _correction(wanted: Pixels, rectified: Pixels) -> Matrix:
    """Every edge has a say here, where only matched points had one before."""
    correlation, matrix = 0.0, np.eye(3, dtype=np.float32)
    # OpenCV raises when the pictures have nothing in common.
    with contextlib.suppress(cv2.error):
        correlation, _ = cv2.findTransformECC(
            _detail(wanted), _detail(rectified), matrix, cv2.MOTION_HOMOGRAPHY, _REFINE_UNTIL
        )
    if correlation < _MIN_CORRELATION:
        raise UsageError(_NOT_FOUND)
    return np.asarray(TO_EDGES @ matrix @ np.linalg.inv(TO_EDGES))


def _detail(grey: Pixels) -> NDArray[np.float32]:
    levels = grey.astype(np.float32)
    fine, broad = (cv2.GaussianBlur(levels, (0, 0), sigma) for sigma in (1.5, 6))
    return np.asarray(fine - broad, np.float32)
