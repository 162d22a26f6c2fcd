"""Where two pictures of one size differ, and a picture that shows it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

Mask = NDArray[np.bool_]

# Window side, and the mean difference in grey levels that counts. Averaging cancels dither and
# compression noise; the small window finds a decimal point, the large one a faint icon.
_WINDOWS = ((3, 24), (9, 7))
# For a camera: grey levels that are surely a difference, and that may be one.
_PLAIN_IN_A_PHOTO, _FAINT_IN_A_PHOTO = 45, 22
_SAME_PLACE_PX = 12
_RED = (40, 40, 255)


def of_screenshots(expected: Pixels, actual: Pixels, ignored: Mask) -> tuple[Mask, Mask]:
    """The pixels that plainly differ, and those that may; here they are the same."""
    changed = np.zeros_like(ignored)
    signed = cv2.subtract(actual, expected, dtype=cv2.CV_16S)
    signed[ignored] = 0
    if signed.any():
        for side, limit in _WINDOWS:
            mean = cv2.blur(signed, (side, side), borderType=cv2.BORDER_CONSTANT)
            changed |= cv2.inRange(mean, np.full(3, -limit), np.full(3, limit)) == 0
        # A window also spreads a difference over its unchanged neighbours.
        changed &= cv2.inRange(signed, np.full(3, -2), np.full(3, 2)) == 0
    return changed, changed


def of_photographs(expected: Pixels, actual: Pixels, ignored: Mask) -> tuple[Mask, Mask]:
    """Forgives a small change of exposure, noise, and a shift of a pixel."""
    actual = np.where(ignored[:, :, None], expected, _exposed_like(expected, actual, ignored))
    one, other = (cv2.GaussianBlur(picture, (0, 0), 1.0) for picture in (expected, actual))
    near = np.ones((3, 3), np.uint8)
    beyond = [cv2.subtract(a, cv2.dilate(b, near)) for a, b in ((one, other), (other, one))]
    beyond += [cv2.subtract(cv2.erode(a, near), b) for a, b in ((one, other), (other, one))]
    worst = np.maximum.reduce(beyond).max(axis=2) * ~ignored
    return worst > _PLAIN_IN_A_PHOTO, worst > _FAINT_IN_A_PHOTO


def places(changed: Mask) -> list[Box]:
    """Boxes round the groups of changed pixels, largest first."""
    joined = cv2.dilate(changed.astype(np.uint8), np.ones((_SAME_PLACE_PX,) * 2, np.uint8))
    boxes = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(joined)[2][1:].tolist():
        part = changed[y : y + height, x : x + width].astype(np.uint8)
        left, top, width, height = cv2.boundingRect(part)
        boxes.append(Box(x + left, y + top, x + left + width, y + top + height))
    return sorted(boxes, key=lambda box: -box.area)


def draw(
    expected: Pixels, actual: Pixels, changed: Mask, boxes: list[Box], ignored: Mask
) -> Pixels:
    """Both pictures faded into one, with differences in red and masks hatched."""
    grey = cv2.cvtColor(cv2.addWeighted(expected, 0.2, actual, 0.2, 60), cv2.COLOR_BGR2GRAY)
    picture = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    ys, xs = np.nonzero(ignored)
    stripe = (ys + xs) % 12 < 2
    picture[ys[stripe], xs[stripe]] = (220, 160, 60)
    picture[changed] = _RED
    for box in boxes:
        ring = box.grown(6, 6)
        cv2.rectangle(picture, (ring.left, ring.top), (ring.right, ring.bottom), _RED, 2)
    return np.asarray(picture, np.uint8)


def _exposed_like(expected: Pixels, actual: Pixels, ignored: Mask) -> Pixels:
    """The gain is bounded, so that a screen gone dark is not brightened into a match."""
    seen = (~ignored).astype(np.uint8)
    means = [np.array(cv2.mean(picture, seen)[:3]) + 1 for picture in (expected, actual)]
    gains = np.clip(means[0] / means[1], 0.75, 1.33)
    return np.asarray(cv2.transform(actual, np.diag(gains)), np.uint8)
