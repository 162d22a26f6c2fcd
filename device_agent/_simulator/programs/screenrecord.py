"""`screenrecord`, which writes raw H.264 to stdout, with each Android version's options."""

import math
import time
from collections.abc import Iterator

from PIL import Image

from device_agent._simulator.process import Exit, Process
from device_agent._simulator.programs.screencap import composed
from device_agent._simulator.ui.display import SimulatedDisplay

_ANDROID_5_1, _ANDROID_11, _ANDROID_14 = 22, 30, 34
_LIMIT_S = 180
_BITS_PER_S = 20_000_000
_FALLBACK_SIZE = (1280, 720)
_REFRESH_S = 1 / 60
_STALL_S = 0.2


def screenrecord(process: Process) -> None:
    if process.device.sdk < _ANDROID_5_1 or not process.flag("--output-format=h264"):
        raise Exit("screenrecord: unrecognized option or output format", 2)
    display, limit_s = _display(process), _limit_s(process)
    bits_per_s = int(process.option("--bit-rate") or _BITS_PER_S)
    size = _accepted_size(process, display)
    if process.args != ["-"]:
        raise Exit("Must specify output file (see --help).", 2)
    try:
        from device_agent._simulator.encoder import Encoder
    except ModuleNotFoundError:
        raise Exit("ERROR: the simulator encodes video only with device_agent[video]") from None
    encoder = Encoder(size, bits_per_s)
    process.stdout(encoder.parameters)
    for image in _changes(process, display, limit_s):
        if not process.device.faults.frozen_video:
            with process.taking(process.device.costs.encode_s):
                data = encoder.encode(image)
            _send(process, data)


def _display(process: Process) -> SimulatedDisplay:
    device, wanted = process.device, process.option("--display-id")
    if wanted is None:
        return device.displays[0]
    if device.sdk < _ANDROID_11:
        raise Exit("screenrecord: unrecognized option `--display-id'", 2)
    panels = {str(d.surface_id): d for d in device.displays.values() if not d.virtual}
    if wanted not in panels or (wanted == "0" and device.sdk == _ANDROID_11):
        raise Exit("Invalid physical display ID", 2)
    return device.displays[0] if device.faults.ignores_display_id else panels[wanted]


def _limit_s(process: Process) -> float:
    seconds = int(process.option("--time-limit") or _LIMIT_S)
    if process.device.sdk < _ANDROID_14 and not 0 < seconds <= _LIMIT_S:
        raise Exit(f"Time limit {seconds}s outside acceptable range [1,{_LIMIT_S}]", 2)
    return seconds or math.inf


def _accepted_size(process: Process, display: SimulatedDisplay) -> tuple[int, int]:
    """Odd sizes are rounded down. Only a size that was not asked for is tried again, at 720p."""
    asked, largest = process.option("--size"), process.device.faults.largest_video
    width, height = (int(side) // 2 * 2 for side in (asked.split("x") if asked else display.size))
    if width * height > largest and not asked:
        smaller = _FALLBACK_SIZE if width > height else _FALLBACK_SIZE[::-1]
        process.complain(f"WARNING: failed at {width}x{height}, retrying at %dx%d" % smaller)
        width, height = smaller
    if width * height > largest:
        raise Exit(f"ERROR: unable to configure video/avc codec at {width}x{height} (err=-38)")
    return width, height


def _changes(process: Process, display: SimulatedDisplay, limit_s: float) -> Iterator[Image.Image]:
    """The first picture, and then only those that differ: a still screen gives nothing."""
    began, last, faults = time.monotonic(), None, process.device.faults
    while (time.monotonic() - began) * faults.video_clock_rate < limit_s:
        if process.hung_up.is_set():
            return
        with process.taking(_REFRESH_S):
            image = composed(process.device, display).image
            if image is not last and image != last:
                yield image
            last = image


def _send(process: Process, frame: bytes) -> None:
    """With no length and no time stamp, so only the next frame shows where this one ends."""
    faults, half = process.device.faults, len(frame) // 2
    if faults.strikes("garbled_video_frames"):
        frame = frame[:half] + frame[half:][::-1]
    if faults.strikes("stalled_video_frames"):
        process.stdout(frame[:half])
        process.hung_up.wait(_STALL_S)
        frame = frame[half:]
    process.stdout(frame)
