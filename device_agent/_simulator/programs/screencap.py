"""`screencap`, with each Android version's idea of a display id."""

import struct

import numpy as np
from PIL import Image

from device_agent._simulator.device import SimulatedDevice
from device_agent._simulator.process import Exit, Process
from device_agent._simulator.ui.display import Shot, SimulatedDisplay
from device_agent._simulator.ui.views import to_pixels

WARNING = (
    "[Warning] Multiple displays were found, but no display id was specified! Defaulting to the "
    "first display found, however this default is not guaranteed to be consistent across captures."
    " A display id should be specified.\nA display ID can be specified with the [-d display-id] "
    'option.\nSee "dumpsys SurfaceFlinger --display-id" for valid display IDs.'
)
_ANDROID_8_1, _ANDROID_10, _ANDROID_13, _ANDROID_14 = 27, 29, 33, 34


def screencap(process: Process) -> int:
    device, faults, costs = process.device, process.device.faults, process.device.costs
    wanted = process.option("-d")
    path = "".join(process.operands[:1])
    as_png = process.flag("-p") or path.endswith(".png")
    if process.args != process.operands:
        raise Exit("usage: screencap [-hp] [-d display-id] [FILENAME]")
    if faults.secure_window == "empty":
        device.log.add("W", "SurfaceFlinger", "FB is protected: PERMISSION_DENIED")
        return 1
    with process.taking(costs.grab_s + costs.png_s * as_png):
        shot = _capture(process, None if faults.ignores_display_id else wanted)
        if shot is None:
            return _refuse(process, wanted)
        data = shot.png if as_png else _raw(shot, faults.pixel_format, device.sdk)
    if faults.strikes("truncated_captures"):
        data = data[: len(data) // 2]
    if path:
        return 0 if device.write_file(path, data) else 1
    process.stdout(faults.banner.encode() + data if faults.banner else data)
    return 0


def _capture(process: Process, wanted: str | None) -> Shot | None:
    device = process.device
    panels = sum(not display.virtual for display in device.displays.values())
    if wanted is None and device.sdk >= _ANDROID_14 and (panels > 1 or device.idle_panel):
        process.complain(WARNING)
    # The first panel found need not be the one in use.
    if device.idle_panel and wanted in (None, str(device.idle_panel[0])):
        return Shot(Image.new("RGB", device.idle_panel[1]))
    if wanted is None:
        return composed(device, device.displays[0])
    found = [d for d in device.displays.values() if wanted in _accepted_ids(device, d)]
    return composed(device, found[0]) if found else None


def _accepted_ids(device: SimulatedDevice, display: SimulatedDisplay) -> list[str]:
    if device.sdk < _ANDROID_10:
        return [] if display.virtual else [str(min(display.id, 1))]
    by_surface = not display.virtual or device.sdk >= _ANDROID_14
    return [str(display.surface_id)] * by_surface + [str(display.id)] * (device.sdk < _ANDROID_13)


def _refuse(process: Process, wanted: str | None) -> int:
    if process.device.sdk < _ANDROID_10:
        process.complain(f"Unable to get handle for display {wanted}")
    elif process.device.sdk >= _ANDROID_14:
        process.complain("Failed to take screenshot. Status: -2\nCapturing failed.")
    return 1


def composed(device: SimulatedDevice, display: SimulatedDisplay) -> Shot:
    """What a capture of the display holds, after sleep and secure windows have had their say."""
    with device.lock:
        shot = display.shot(device.state)
    if not device.state.awake and not device.faults.stale_when_asleep:
        return Shot(Image.new("RGB", shot.image.size))
    if device.faults.secure_window and display.id == 0:
        shot = Shot(shot.image.copy())
        apps = [to_pixels(w.box, display.scale) for w in display.windows(device.state)[:1]]
        shot.image.paste("black", apps[0] if apps else (0, 0, *shot.image.size))
    if device.faults.unrotated_captures:
        shot = Shot(shot.image.rotate(-90 * display.rotation, expand=True))
    return shot


def _raw(shot: Shot, pixel_format: int, sdk: int) -> bytes:
    header = struct.pack("<III", *shot.image.size, pixel_format)
    header += struct.pack("<I", 1) if sdk >= _ANDROID_8_1 else b""
    if header not in shot.raw:
        shot.raw[header] = header + _rows(shot.image, pixel_format)
    return shot.raw[header]


def _rows(image: Image.Image, pixel_format: int) -> bytes:
    if pixel_format == 4:
        red, green, blue = np.moveaxis(np.asarray(image).astype("<u2"), 2, 0)
        return bytes((red >> 3 << 11 | green >> 2 << 5 | blue >> 3).tobytes())
    if pixel_format == 5:
        return image.convert("RGBA").tobytes("raw", "BGRA")
    return image.tobytes("raw", "RGB" if pixel_format == 3 else "RGBX")
