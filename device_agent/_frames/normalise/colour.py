"""Colour correction: a profile's day or night tone, or else levels taken from the picture."""

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent._profiles.schema import Colour, Tone
from device_agent_protos.pictures import Pixels

_MAX_AUTO_BLACK = 110
# More would turn a dimmed or disabled screen into a bright one.
_MAX_AUTO_GAIN = 1.6
_AUTO_WHITE = 245
# Highlights further from grey than this are coloured by design, not by the camera.
_MAX_CAST = 1.2


def is_night(colour: Colour, mean_level: float) -> bool:
    return (
        mean_level < colour.night_below if colour.variant == "auto" else colour.variant == "night"
    )


def chosen_tone(colour: Colour, mean_level: float) -> Tone | None:
    """A profile with one variant uses it at all hours."""
    if is_night(colour, mean_level):
        return colour.night or colour.day
    return colour.day or colour.night


def automatic_tone(pixels: Pixels) -> Tone:
    """Stretches the levels and takes a slight cast out of white, the same way everywhere."""
    darkest, lightest = _extremes(pixels)
    black = min(_MAX_AUTO_BLACK, float(darkest.min()))
    white = np.maximum(lightest - black, 1)
    if white.max() > _MAX_CAST * white.min():
        white[:] = white.max()
    # What lowering the black level took from white is given back on top.
    most = _MAX_AUTO_GAIN * 255 / (255 - black)
    gain = white.max() / white * np.clip(_AUTO_WHITE / white.max(), 1, most)
    return Tone(black=(black, black, black), gain=tuple(gain.tolist()))


def without_clipping(tone: Tone, pixels: Pixels) -> Tone:
    """A tone measured on another screen, or in other light, must not wipe out faint text."""
    darkest, lightest = _extremes(pixels)
    black = np.minimum(tone.black, darkest)
    overshoot = max(1.0, float(((lightest - black) * tone.gain).max()) / 255)
    gain = np.maximum(np.divide(tone.gain, overshoot), 0.1)
    return Tone(
        black=tuple(black.clip(max=254).tolist()), gain=tuple(gain.tolist()), gamma=tone.gamma
    )


def toned(pixels: Pixels, tone: Tone) -> Pixels:
    levels = np.arange(256.0)[:, None]
    linear = np.clip((levels - tone.black[::-1]) * tone.gain[::-1] / 255, 0, 1)
    table = np.rint(255 * linear**tone.gamma).astype(np.uint8)
    return np.asarray(cv2.LUT(pixels, table[None]))


def _extremes(pixels: Pixels) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Red, green and blue of the darkest and of the lightest few pixels."""
    step = max(1, round((pixels.size / 3 / 150_000) ** 0.5))
    sample = pixels[::step, ::step, ::-1].reshape(-1, 3)
    brightness = sample @ np.ones(3, np.float32)
    low, high = np.percentile(brightness, (0.2, 99.8))
    return sample[brightness <= low].mean(axis=0), sample[brightness >= high].mean(axis=0)
