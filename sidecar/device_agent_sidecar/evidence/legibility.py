"""Recognises frames on which nothing could be made out, by the pre-check or by a model."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from device_agent_protos.pictures import Pixels

# Grey levels. Nobody reads type this dim; dark themes have lighter grounds than an undrawn window.
_TOO_DIM, _UNDRAWN = 24, 12
_STUCK_PIXELS = 12
# Grey levels between the darkest and the lightest pixel. A camera adds noise to a blank panel.
_BLANK_SPREAD, _BLANK_SPREAD_IN_A_PHOTO = 12, 24
# The share of the height that each system bar may take.
_BAR_SHARE = 0.09
_EDGE_CONTRAST = 24
# A crisp edge makes this much of its step within 3 pixels; a blur of 2 pixels leaves none that do.
_CRISP_STEP, _CRISP_SHARE = 0.65, 0.01
_NOISE_LEVELS = 48
# Contrast ratios as WCAG defines them. It asks for 4.5, and greyed-out labels have about 2.
_FAINT_RATIO, _INVISIBLE_RATIO = 1.3, 1.12
# Levels between the channels of a difference at which hue alone sets a text off from its ground.
_ANOTHER_HUE = 40
_LUMINANCE = np.array([0.0722, 0.7152, 0.2126])
# WCAG asks this much of whatever can be used.
_PALE_RATIO = 3.0
# Light text on a grey lighter than this is how many apps draw a disabled button.
_MID_GREY, _FAINTEST_TINT = 105, 12


def is_blank(grey: Pixels, *, photographed: bool) -> bool:
    """Tell whether a picture is too flat to prove anything absent."""
    return spread_of(grey) <= (_BLANK_SPREAD_IN_A_PHOTO if photographed else _BLANK_SPREAD)


def spread_of(grey: Pixels) -> int:
    """Return the grey levels between the darkest and the lightest pixel."""
    return int(np.ptp(grey)) if grey.size else 0


def is_black(grey: Pixels, level: int = _TOO_DIM) -> bool:
    """Tell whether all but a few stuck pixels are at or below a grey level."""
    return int(np.count_nonzero(grey > level)) <= _STUCK_PIXELS


def is_black_between_bars(grey: Pixels) -> bool:
    """How a secure window or a dead video surface looks when the system bars are still drawn."""
    bar = round(_BAR_SHARE * grey.shape[0])
    return is_black(grey) or is_black(grey[bar : -bar or None], _UNDRAWN)


def defect_of(grey: Pixels) -> str | None:
    """What would hide small text from the detector, and not only from the recogniser."""
    # Blur counts in the frame's own pixels, since a large frame can hold small type too.
    near, far = (
        cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((size, size), np.uint8))[::3, ::3]
        for size in (3, 15)
    )
    if np.count_nonzero(near > _NOISE_LEVELS) > 0.8 * near.size:
        return "mostly noise"
    edges = far >= _EDGE_CONTRAST
    crisp = np.count_nonzero(near[edges] >= _CRISP_STEP * far[edges])
    return "out of focus" if crisp < _CRISP_SHARE * np.count_nonzero(edges) else None


def is_faint(ink: ArrayLike, ground: ArrayLike) -> bool:
    """Tell whether text in these BGR colours is too faint for a person to be sure of."""
    return _is_below(_FAINT_RATIO, ink, ground)


def is_pale(ink: ArrayLike, ground: ArrayLike) -> bool:
    """Tell whether text or an icon in these BGR colours is grey enough to look disabled."""
    levels = np.asarray(ground, float)
    on_grey = np.ptp(levels) < _FAINTEST_TINT and _MID_GREY < levels.mean() < np.mean(
        np.asarray(ink)
    )
    return bool(on_grey) or _is_below(_PALE_RATIO, ink, ground)


def is_invisible(ink: ArrayLike, ground: ArrayLike) -> bool:
    """Tell whether a person would overlook text in these BGR colours."""
    return _is_below(_INVISIBLE_RATIO, ink, ground)


def _is_below(ratio: float, ink: ArrayLike, ground: ArrayLike) -> bool:
    colours = np.array([ink, ground], float)
    darker, lighter = sorted(((colours / 255 + 0.055) / 1.055) ** 2.4 @ _LUMINANCE + 0.05)
    return bool(lighter < ratio * darker and np.ptp(colours[0] - colours[1]) < _ANOTHER_HUE)
