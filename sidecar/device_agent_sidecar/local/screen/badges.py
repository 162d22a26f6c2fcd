"""Finds the dot or the count at the top right corner of an icon."""

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.scene import Scene

# Saturation and brightness, out of 255, of a badge, and of what may be a pale one.
_VIVID, _TINTED = (140, 150), (50, 70)
# The reds, as OpenCV's halved degrees.
_REDS = ((0, 12), (168, 180))
# A badge's height over its icon's size, and the share of its box that a disc or a pill fills.
_SMALLEST, _LARGEST, _ROUND = 0.14, 0.8, (0.68, 0.95)
_LONGEST = 2.4
# A dot further inside than this share of an icon is a part of it, as a camera's light is.
_INSIDE = 0.06


def corner_of(scene: Scene, icon: Box) -> Box:
    """Return where a badge on an icon can be."""
    size, (x, y) = max(icon.width, icon.height), icon.centre
    corner = Box(x - size // 8, icon.top - size * 2 // 3, icon.right + size, y + size // 4)
    return corner.intersection(scene.frame)


def red_badge_on(scene: Scene, icon: Box) -> Box | None:
    """Return the red disc or pill that touches an icon's corner, or all but does."""
    corner, size = corner_of(scene, icon), max(icon.width, icon.height)
    far_half = icon._replace(right=icon.centre[0]).intersection(scene.frame)
    if not corner.area or not far_half.area or _coloured(scene, far_half, _VIVID, _REDS).any():
        # A round part of a red icon is no badge.
        return None
    mask = _coloured(scene, corner, _VIVID, _REDS)
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        box = Box(corner.left + x, corner.top + y, corner.left + x + width, corner.top + y + height)
        filled = cv2.contourArea(contour) / max(1, (width - 1) * (height - 1))
        if (
            _SMALLEST * size < height < _LARGEST * size
            and 0.85 * height < width < _LONGEST * height
            and _ROUND[0] < filled < _ROUND[1]
            and corner.grown(-1, -1).intersection(box) == box
            and box.grown(size // 3, size // 3).contains(icon.right, icon.top)
            and max(box.right - icon.right, icon.top - box.top) >= -_INSIDE * size
        ):
            return box
    return None


def may_have_a_badge(scene: Scene, area: Box, icon_px: int, *, red: bool) -> bool:
    """Tell whether an area has as much colour as the smallest badge of an icon."""
    hues = ((0, 22), (155, 180)) if red else ((0, 180),)
    least = (_SMALLEST * icon_px) ** 2 / 3
    return cv2.countNonZero(_coloured(scene, area, _TINTED, hues)) > least


def _coloured(
    scene: Scene, box: Box, least: tuple[int, int], hues: tuple[tuple[int, int], ...]
) -> cv2.typing.MatLike:
    hsv = cv2.cvtColor(scene.pixels[box.slices], cv2.COLOR_BGR2HSV)
    masks = [cv2.inRange(hsv, (low, *least), (high, 255, 255)) for low, high in hues]
    return np.asarray(np.max(masks, axis=0))
