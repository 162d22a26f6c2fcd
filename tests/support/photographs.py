"""A simulated camera: what a screen looks like through perspective, glare, blur and noise."""

from dataclasses import dataclass

import cv2
import numpy as np


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """Lengths are shares of the screen's size; levels are out of 255."""

    tilt_degrees: float = 4.0
    keystone: float = 0.08
    veil: float = 110.0
    hot_spot: tuple[float, float, float] | None = None
    """The x, y and radius of a reflection that blows the picture out."""
    vignette: float = 0.3
    exposure: float = 0.85
    blur_px: float = 0.8
    noise: float = 4.0
    bezel: float = 0.03
    surround: float = 70.0
    jpeg_quality: int | None = 88


@dataclass(frozen=True)
class Photograph:
    pixels: np.ndarray
    corners: np.ndarray
    """Where the screen's corners really are, clockwise from the top left."""
    from_screen: np.ndarray


def photograph(screen, conditions=None, *, seed=0, noise_seed=None):
    """The same seed gives the same pose and light; `noise_seed` then varies the noise alone."""
    conditions = conditions or Conditions()
    random = np.random.default_rng(seed)
    height, width = screen.shape[:2]
    corners, size = _pose(width, height, conditions, random)
    outline = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    from_screen = cv2.getPerspectiveTransform(outline, corners)
    light = _mounted(screen, from_screen, size, conditions)
    light = _lit(light, corners, conditions, random)
    pixels = _exposed(light, conditions, np.random.default_rng([seed, noise_seed or 0]))
    return Photograph(pixels, corners, from_screen)


def _pose(width, height, conditions, random):
    half = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
    yaw, pitch = random.choice([-1, 1], 2) * random.uniform(0.5, 1, 2) * conditions.keystone
    depth = 1 + 2 * yaw * half[:, :1] + pitch * half[:, 1:]
    angle = np.radians(random.choice([-1, 1]) * random.uniform(0.5, 1) * conditions.tilt_degrees)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    corners = (half * (width, height) / depth) @ turn
    margin = 0.14 * min(width, height)
    corners += margin - corners.min(axis=0)
    return np.float32(corners), tuple(int(side) // 2 * 2 for side in corners.max(axis=0) + margin)


def _mounted(screen, from_screen, size, conditions):
    """A panel's black glows a little, and its bezel does not."""
    bezel = round(conditions.bezel * min(screen.shape[:2]))
    panel = screen.astype(np.float32) * 0.97 + 8
    framed = cv2.copyMakeBorder(panel, *[bezel] * 4, cv2.BORDER_CONSTANT, value=(4, 4, 4))
    # OpenCV puts a pixel's centre at whole numbers; the corners are between pixels.
    to_edges = np.array([[1, 0, 0.5 - bezel], [0, 1, 0.5 - bezel], [0, 0, 1]])
    to_centres = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
    matrix = to_centres @ from_screen @ to_edges
    return cv2.warpPerspective(framed, matrix, size, borderValue=(conditions.surround,) * 3)


def _lit(light, corners, conditions, random):
    height, width = light.shape[:2]
    x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]

    def glow(at_x, at_y, radius_x, radius_y):
        spread = np.exp(-(((x - at_x) / radius_x) ** 2)) * np.exp(-(((y - at_y) / radius_y) ** 2))
        return spread.astype(np.float32)[:, :, None]

    centre = random.uniform(0.2, 0.8, (2, 2)) * (width, height)
    shade = 1 - conditions.vignette * (1 - glow(*centre[0], 0.6 * width, 0.8 * height))
    cast = random.uniform(0.9, 1.0, 3).astype(np.float32)
    light = light * shade * (cast * np.float32(conditions.exposure))
    radii = random.uniform(0.25, 0.45, 2) * (width, 1.5 * height)
    veil = conditions.veil * (0.25 + 0.75 * glow(*centre[1], *radii))
    # A camera's response flattens towards white, so glare also takes contrast away.
    light += veil * (1 - light / 255)
    if conditions.hot_spot:
        across, down, radius = conditions.hot_spot
        square = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])
        to_picture = cv2.getPerspectiveTransform(square, corners)
        at = cv2.perspectiveTransform(np.float32([[[across, down]]]), to_picture)[0, 0]
        radius_px = radius * np.linalg.norm(corners[3] - corners[0])
        light += 700 * glow(*at, radius_px, radius_px)
    return light


def _exposed(light, conditions, random):
    if conditions.blur_px:
        light = cv2.GaussianBlur(light, (0, 0), conditions.blur_px)
    light += conditions.noise * random.standard_normal(light.shape, dtype=np.float32)
    pixels = np.clip(light + 0.5, 0, 255).astype(np.uint8)
    if conditions.jpeg_quality is None:
        return pixels
    encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, conditions.jpeg_quality])[1]
    return cv2.imdecode(encoded, cv2.IMREAD_COLOR)
