"""The before-and-after picture."""

import cv2
import numpy as np

from device_agent._core.observation import View
from device_agent._frames.normalise.layout import size_of
from device_agent._profiles.schema import Corners
from device_agent_protos.pictures import Pixels

_WIDTH = 1280
_CAPTION_HEIGHT = 40
_GREEN, _RED, _PAPER = (80, 220, 80), (40, 40, 240), (245, 245, 245)


def before_and_after(frame: Pixels, corners: Corners, view: View) -> Pixels:
    # The camera's own frame shows what the profile redacts.
    before = np.full_like(frame, 128) if view.redacted else frame.copy()
    thickness = max(2, frame.shape[1] // 500)
    points = np.rint(corners).astype(np.int32)
    cv2.polylines(before, [points], True, _GREEN, thickness, cv2.LINE_AA)
    cv2.circle(before, points[0].tolist(), 5 * thickness, _GREEN, cv2.FILLED, cv2.LINE_AA)
    after = view.pixels.copy()
    for box in view.unreadable:
        after[box.slices] = after[box.slices] // 2 + np.array(_RED, np.uint8) // 2
    withheld = " (withheld, since the profile redacts)" if view.redacted else ""
    return np.vstack(
        [
            *_panel(before, f"Before{withheld}: the dot is the screen's top left corner"),
            *_panel(after, "After: what is judged; anything unreadable is tinted red"),
        ]
    )


def _panel(pixels: Pixels, caption: str) -> tuple[Pixels, Pixels]:
    strip = np.full((_CAPTION_HEIGHT, _WIDTH, 3), _PAPER, np.uint8)
    cv2.putText(strip, caption, (12, 27), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (0, 0, 0), 1, cv2.LINE_AA)
    width, height = size_of(pixels)
    size = _WIDTH, max(1, round(height * _WIDTH / width))
    return strip, np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))
