"""What one camera frame says about a rig."""

from dataclasses import dataclass

import cv2
import numpy as np
from pydantic import ValidationError

from device_agent._core.errors import UsageError
from device_agent._core.toml_file import explain
from device_agent._frames.normalise.colour import is_night
from device_agent._frames.normalise.corners import Quad, find_corners
from device_agent._frames.normalise.layout import Size, size_of
from device_agent._frames.normalise.light import coarse_grid
from device_agent._frames.normalise.optics import Optics, Warp, outline
from device_agent._frames.normalise.pose import natural_size
from device_agent._profiles import Profile
from device_agent._profiles.schema import Camera, Corners, Tone
from device_agent._tools.calibration.registration import screen_corners
from device_agent._tools.calibration.tone_fit import fitted_tone
from device_agent_protos.pictures import Pixels


@dataclass(frozen=True, kw_only=True)
class Measurement:
    frame_size: Size
    corners: Corners
    screen_size: Size
    tone: Tone | None
    night: bool


def measure(
    frame: Pixels,
    base: Profile,
    *,
    screenshot: Pixels | None = None,
    corners: Quad | None = None,
    screen_size: Size | None = None,
) -> Measurement:
    """With neither a screenshot nor corners, the display's outline has to be plain to see."""
    optics = _optics_of(base, size_of(frame))
    if corners is None:
        corners = (
            _outline_in(frame) if screenshot is None else screen_corners(frame, screenshot, optics)
        )
    checked = _checked(corners)
    ideal = optics.ideal(corners)
    size = screen_size or base.screen.size or natural_size(ideal)
    if screenshot is not None:
        size = size_of(screenshot)
    from_ideal = np.asarray(cv2.getPerspectiveTransform(ideal, outline(size)), float)
    rectified = Warp(optics, from_ideal, size_of(frame), size).apply(frame)
    return Measurement(
        frame_size=size_of(frame),
        corners=checked,
        screen_size=size,
        tone=None if screenshot is None else fitted_tone(rectified, screenshot, base.glare),
        night=is_night(base.colour, float(coarse_grid(rectified).mean())),
    )


def _optics_of(base: Profile, frame: Size) -> Optics:
    measured_at = base.camera.size
    if base.camera.lens and measured_at not in (None, frame):
        raise UsageError(
            f"{base.path}: camera.lens: it is for camera.size {list(measured_at or ())}, "
            f"but the picture is {frame[0]}x{frame[1]}"
        )
    return Optics(base.camera.lens)


def _outline_in(frame: Pixels) -> Quad:
    corners = find_corners(frame)
    if corners is None:
        raise UsageError("no display's outline was found; give --screenshot, --serial or --corners")
    return corners


def _checked(corners: Quad) -> Corners:
    rounded = [[round(value, 1) for value in corner] for corner in corners.tolist()]
    try:
        checked = Camera.model_validate({"corners": rounded}).corners
    except ValidationError as error:
        raise UsageError(f"corners: {explain(error.errors()[0], Camera)}") from None
    assert checked
    return checked
