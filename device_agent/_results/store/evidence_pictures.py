"""The pictures of a piece of evidence. Each has the profile's redacted regions painted over."""

from weakref import WeakKeyDictionary

import numpy as np

from device_agent._core.observation import Observation
from device_agent._core.result import Result
from device_agent_protos.geometry import Box, map_point
from device_agent_protos.pictures import encode_png

_BGR = {
    "pass": (80, 190, 60),
    "fail": (60, 60, 240),
    "inconclusive": (0, 190, 255),
    "error": (220, 90, 190),
}
_IGNORED_BGR = (255, 190, 80)
# A lens bends what the view's transform takes for straight.
_LENS_MARGIN = 0.04

# Claims that fail on one look share one encoding of it.
_view_pngs: WeakKeyDictionary[Observation, bytes] = WeakKeyDictionary()


def view_png(observation: Observation) -> bytes:
    if observation not in _view_pngs:
        _view_pngs[observation] = encode_png(observation.view.pixels)
    return _view_pngs[observation]


def raw_png(observation: Observation) -> bytes:
    """The frame as captured. Evidence is passed around, so even this one is redacted."""
    import cv2

    view, pixels = observation.view, observation.frame.pixels
    if pixels is view.pixels:
        return view_png(observation)
    if view.redacted:
        pixels = pixels.copy()
        margin = round(_LENS_MARGIN * max(view.pixels.shape)) if view.photographed else 2
        for box in view.redacted:
            left, top, right, bottom = box.grown(margin, margin)
            corners = ((left, top), (right, top), (right, bottom), (left, bottom))
            outline = np.array([map_point(view.to_device, *corner) for corner in corners])
            cv2.fillConvexPoly(pixels, outline.round().astype(np.int32), (0, 0, 0))
    return encode_png(pixels)


def annotated_png(observation: Observation, result: Result, region: Box | None) -> bytes:
    """What decided, in the verdict's colour; what moved or could not be read, in thin blue.

    What lies outside the claim's region is dimmed.
    """
    import cv2

    view = observation.view
    pixels = view.pixels // 2 if region else view.pixels.copy()
    if region:
        pixels[region.slices] = view.pixels[region.slices]
    height, width = pixels.shape[:2]
    stroke = max(2, round(max(height, width) / 480))
    if region:
        cv2.rectangle(pixels, region[:2], region[2:], (255, 255, 255), stroke // 2)
    for box in (*observation.live, *view.unreadable):
        cv2.rectangle(pixels, box[:2], box[2:], _IGNORED_BGR, stroke // 2)
    marks = marks_of(observation, result) or [region or Box(0, 0, width, height)]
    for mark in marks:
        box = mark.grown(2 * stroke, 2 * stroke).intersection(Box(0, 0, width - 1, height - 1))
        cv2.rectangle(pixels, box[:2], box[2:], (0, 0, 0), 2 * stroke)
        cv2.rectangle(pixels, box[:2], box[2:], _BGR[result.verdict], stroke)
    return encode_png(pixels)


def marks_of(observation: Observation, result: Result) -> list[Box]:
    """What the verdict relied on, in the view's pixels."""
    return [Box(*box).mapped(observation.view.from_device) for box in result.boxes]
