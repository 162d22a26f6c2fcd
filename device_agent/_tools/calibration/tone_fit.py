"""The tone that takes a camera's colours to the framebuffer's."""

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent._frames.normalise.light import Lighting, coarse_grid
from device_agent._profiles.schema import Glare, Tone
from device_agent_protos.pictures import Pixels

_GAMMAS = np.geomspace(0.5, 2.0, 25)
_MIN_RANGE = 60
_LEVEL_BANDS = 8
_Samples = NDArray[np.float64]


def fitted_tone(rectified: Pixels, screenshot: Pixels, glare: Glare) -> Tone | None:
    """None when the screen has too few colours to tell."""
    cleared = Lighting.of(coarse_grid(rectified), glare).apply(rectified)
    unclipped = _samples(rectified).max(axis=1) < glare.blown_level
    seen, wanted = _samples(cleared)[unclipped], _samples(screenshot)[unclipped]
    if not len(seen) or min(np.ptp(seen, axis=0).min(), np.ptp(wanted, axis=0).min()) < _MIN_RANGE:
        return None
    # Otherwise the background, which is most of any screen, would be all that was fitted.
    bands = (wanted.mean(axis=1) * _LEVEL_BANDS / 256).astype(int)
    weights = 1 / np.sqrt(np.bincount(bands)[bands] + 50)
    fits = [_fit(seen, wanted, weights, gamma) for gamma in _GAMMAS]
    return min(fits, key=lambda fit: fit[0])[1]


def _samples(pixels: Pixels) -> _Samples:
    """Red, green and blue, blurred so that the lens's own blur makes no difference."""
    step = max(1, round((pixels.size / 3 / 20_000) ** 0.5))
    return cv2.GaussianBlur(pixels, (0, 0), 2.5)[::step, ::step, ::-1].reshape(-1, 3).astype(float)


def _fit(seen: _Samples, wanted: _Samples, weights: _Samples, gamma: float) -> tuple[float, Tone]:
    linear = 255 * (wanted / 255) ** (1 / gamma)
    lines = np.array([np.polyfit(seen[:, c], linear[:, c], 1, w=weights) for c in range(3)])
    gain = lines[:, 0].clip(0.1, 10)
    black = (-lines[:, 1] / gain).clip(-255, 254)
    result = 255 * ((seen - black) * gain / 255).clip(0, 1) ** gamma
    tone = Tone(
        black=tuple(black.round(1).tolist()),
        gain=tuple(gain.round(3).tolist()),
        gamma=round(float(gamma), 2),
    )
    return float(np.square((result - wanted) * weights[:, None]).sum()), tone
