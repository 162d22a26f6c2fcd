"""The second pass: whether a place shows the reference picture, in shape and then in colour."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.matching.template import Floats, Template, resized

# The side of a square with the area at which the two are compared, at most.
_FINE_PX = 56
# Each pair is the most that a match shows and the least that a mismatch does; between is doubt.
_FLAW = (0.2, 0.3)
_FLAW_IN_A_PHOTO = (0.24, 0.45)
_TINT = (0.13, 0.22)
_TINT_IN_A_PHOTO = (0.18, 0.36)
_DIMMING = (0.25, 0.42)
_MOST_DISTORTION = 0.09
# Levels between the strongest and the weakest channel. Tinted themes stay below this.
_VIVID = 80
# The share of the strongest ink from which a broad area counts as a part of the drawing.
_FILL = 0.3
_SAME, _UNSURE, _DIFFERENT = 0.995, 0.5, 0.0
_ALIGNMENT = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-3)


@dataclass(frozen=True)
class Likeness:
    box: Box
    probability: float
    shape: float
    """1 less the worst local difference in shape, as a share of the picture's contrast."""
    remark: str = ""
    """What is there instead, if it is close."""


def confirm(pixels: Pixels, template: Template, box: Box, *, photographed: bool) -> Likeness:
    """Correlation averages over the picture, so it forgives a missing stroke. This does not."""
    shrink = min(1.0, box.width / template.size[0], _FINE_PX / math.sqrt(math.prod(template.size)))
    size = max(4, round(template.size[0] * shrink)), max(4, round(template.size[1] * shrink))
    wanted = resized(template.shape, size)
    if (aligned := _aligned(pixels, template, wanted, box)) is None:
        return Likeness(box, _DIFFERENT, 0.0)
    seen, box = aligned
    care = resized(template.care, size) > 0.99
    flaw = _worst_flaw(wanted, seen @ template.weights, care)
    in_shape = _grade(flaw, _FLAW_IN_A_PHOTO if photographed else _FLAW)
    if in_shape == _DIFFERENT:
        return Likeness(box, _DIFFERENT, 1 - flaw, "a similar shape" if flaw < 0.6 else "")
    in_colour, remark = _colour(template, seen, photographed)
    return Likeness(box, min(in_shape, in_colour), 1 - flaw, remark)


def _aligned(
    pixels: Pixels, template: Template, wanted: Floats, box: Box
) -> tuple[Floats, Box] | None:
    """The screen's pixels laid exactly over the template's, and where they came from."""
    height, width = wanted.shape
    margin = max(2, round(0.25 * min(box.width, box.height)))
    around = box.grown(margin, margin).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0]))
    size = round(around.width * width / box.width), round(around.height * height / box.height)
    patch = resized(pixels[around.slices].astype(np.float32), size)
    across, down = size[0] / around.width, size[1] / around.height
    start = [[1, 0, (box.left - around.left) * across], [0, 1, (box.top - around.top) * down]]
    warp = np.array(start, np.float32)
    shape = patch @ template.weights
    if np.vdot(_warped(shape, warp, wanted), wanted - wanted.mean()) < 0:
        shape = -shape
    try:
        for blur in (5, 3):
            cv2.findTransformECC(wanted, shape, warp, cv2.MOTION_AFFINE, _ALIGNMENT, None, blur)  # type: ignore[call-overload]
    except cv2.error:
        return None  # Nothing to converge on.
    zoom = float(warp[0, 0] + warp[1, 1]) / 2
    if not 0.75 < zoom < 1.33 or np.abs(warp[:, :2] / zoom - np.eye(2)).max() > _MOST_DISTORTION:
        return None
    back = (1 / across, 0, around.left, 0, 1 / down, around.top, 0, 0, 1)
    found = Box(0, 0, width, height).mapped([*warp.ravel().tolist(), 0, 0, 1]).mapped(back)
    return _warped(patch, warp, wanted), found.intersection(around)


def _warped(picture: Floats, warp: Floats, like: Floats) -> Floats:
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    warped = cv2.warpAffine(
        picture, warp, like.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return np.asarray(warped, np.float32)


def _worst_flaw(wanted: Floats, seen: Floats, care: "np.typing.NDArray[np.bool_]") -> float:
    """Blurred first, so that sharper or softer edges are no flaw."""
    seen = np.where(
        care, seen, np.median(np.concatenate([seen[0], seen[-1], seen[:, 0], seen[:, -1]]))
    )
    one, other = (cv2.GaussianBlur(picture, (0, 0), 1.0) for picture in (wanted, seen))
    one, other = one - one[care].mean(), other - other[care].mean()
    gain = math.copysign(one[care].std() / max(other[care].std(), 1e-3), float(np.vdot(one, other)))
    return float(np.abs(one - gain * other)[care].max() / max(float(np.ptp(one)), 1.0))


def _colour(template: Template, seen: Floats, photographed: bool) -> tuple[float, str]:
    """The drawing's own colours must agree. A neutral ground may change, as by night."""
    size = seen.shape[1], seen.shape[0]
    ink, wanted = resized(template.ink, size), resized(template.pixels, size)
    bare = (ink <= np.percentile(ink, 15)) & (resized(template.care, size) > 0.5)
    shift = np.zeros(3, np.float32)
    if bare.any():
        shift += np.median((seen - wanted)[bare], axis=0)
    if template.opaque and (in_ground := _ground(template.ground, shift, photographed)) != _SAME:
        return in_ground, "the same shape on another colour"
    expected = wanted + (1 - ink[:, :, None]) * shift
    core = ink >= 0.8 * np.percentile(ink, 98)
    one, other = (cv2.GaussianBlur(p, (0, 0), 0.8)[core].clip(0, 255) for p in (expected, seen))
    dimming = 1 - min(
        gain := (other.max(axis=1).mean() + 20) / (one.max(axis=1).mean() + 20), 1 / gain
    )
    tint = float(np.percentile(np.abs(_hues(one) - _hues(other)).max(axis=1), 80))
    # A lamp's fill is broad, but may be less bright than the symbol on it.
    fill = cv2.erode(((ink > _FILL) & ~core).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    if fill.sum() > core.sum() / 4:
        fills = np.array([np.median(picture[fill], axis=0) for picture in (expected, seen)])
        tint = max(tint, float(np.ptp(_hues(fills.clip(0, 255)), axis=0).max()))
    in_tint = _grade(tint, _TINT_IN_A_PHOTO if photographed else _TINT)
    if in_tint != _SAME:
        return in_tint, "the same shape in another colour"
    reversed_ = (
        np.vdot(
            (wanted - wanted.mean()) @ template.weights, (seen - seen.mean()) @ template.weights
        )
        < 0
    )
    if reversed_ and dimming > _DIMMING[0]:
        return _UNSURE, ""  # A theme's way to draw the same icon, or a way to show a state.
    return _grade(dimming, _DIMMING), f"the same shape, but {'dimmer' if gain < 1 else 'brighter'},"


def _ground(ground: Floats, shift: Floats, photographed: bool) -> float:
    """A vivid ground is a lamp's light, whose colour is its meaning."""
    grounds = np.array([ground, ground + shift], np.float32).clip(0, 255)
    vivid = np.ptp(grounds, axis=1) > _VIVID
    if not vivid.any():
        return _SAME
    tint = float(np.ptp(_hues(grounds), axis=0).max())
    dimming = 1 - float(grounds.max(axis=1).min() / grounds.max())
    in_tint = _grade(tint, _TINT_IN_A_PHOTO if photographed else _TINT)
    grade = min(in_tint, _grade(dimming, _DIMMING))
    # Vivid against neutral may be a lamp that is off, or only a highlight or another theme.
    return grade if vivid.all() else max(grade, _UNSURE)


def _hues(colours: Floats) -> Floats:
    """Each colour without its brightness. Dark ones count as grey, as their hue is mostly noise."""
    brightest = colours.max(axis=1, keepdims=True)
    return np.asarray((brightest - colours) / np.maximum(brightest, 110), np.float32)


def _grade(difference: float, limits: tuple[float, float]) -> float:
    return _SAME if difference <= limits[0] else _UNSURE if difference < limits[1] else _DIFFERENT
