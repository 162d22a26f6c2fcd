"""A zip file of a device's raw replies, for a bug report."""

import io
import platform
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import version

from device_agent._core.errors import DeviceError
from device_agent._devices.adb.displays import capture_ids, list_displays
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.source import AdbSource
from device_agent._tools.doctor.device_checks import DeviceCheck
from device_agent._tools.doctor.diagnosis import Diagnosis
from device_agent_protos.clock import Deadline

_QUESTIONS = {
    "getprop.txt": "getprop",
    "display.txt": "dumpsys display",
    "surfaceflinger-display-id.txt": "dumpsys SurfaceFlinger --display-id",
    "surfaceflinger-displays.txt": "dumpsys SurfaceFlinger --displays",
    "power.txt": "dumpsys power",
    "windows.txt": "dumpsys window windows",
    "wm.txt": "wm size; wm density",
    "screencap-help.txt": "screencap -h",
}
_PACKAGES = ("device_agent", "adbutils", "uiautomator2")


def build_bundle(diagnoses: Sequence[Diagnosis], device: DeviceCheck, timeout_s: float) -> bytes:
    """A reply that cannot be had is replaced by the reason."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as bundle:
        host = [f"{name} {version(name)}" for name in _PACKAGES]
        host += [f"Python {platform.python_version()} on {platform.platform()}", ""]
        bundle.writestr("doctor.txt", "\n".join([*host, *map(str, diagnoses), ""]))
        if device.link:
            for name, reply in _replies(device.link, device, Deadline.after(timeout_s)):
                bundle.writestr(name, reply)
    return file.getvalue()


def _replies(link: Link, device: DeviceCheck, deadline: Deadline) -> Iterator[tuple[str, bytes]]:
    for name, command in _QUESTIONS.items():
        yield _ask(link, name, command, deadline)
    if not device.may_show_screens:
        return
    yield _ask(link, "logcat.txt", "logcat -d -v threadtime -t 500", deadline)
    try:
        yield from _captures(link, deadline)
        if not device.no_hierarchy:
            yield from _hierarchy(link, deadline)
    except DeviceError as error:
        yield "screens.error.txt", str(error).encode()


def _captures(link: Link, deadline: Deadline) -> Iterator[tuple[str, bytes]]:
    """With any warning or banner left in."""
    for display in list_displays(link, deadline):
        try:
            capture_id = capture_ids(link, display, deadline)[0]
        except DeviceError as error:
            yield f"display-{display.id}.error.txt", str(error).encode()
            continue
        command = f"screencap -d {capture_id}" if capture_id else "screencap"
        yield _ask(link, f"display-{display.id}.raw", command, deadline)
        yield _ask(link, f"display-{display.id}.png", f"{command} -p", deadline)


def _hierarchy(link: Link, deadline: Deadline) -> Iterator[tuple[str, bytes]]:
    source = AdbSource(link)
    source.hierarchies.announces = False
    source.hierarchy(deadline)
    for way, reply in source.hierarchies.replies.items():
        yield f"{way.replace(' ', '-')}.xml", reply.encode("utf-8", "backslashreplace")


def _ask(link: Link, name: str, command: str, deadline: Deadline) -> tuple[str, bytes]:
    try:
        # A command that hangs must leave time for the others.
        return name, link.exec_out(command, deadline.within(deadline.remaining_s / 2))
    except DeviceError as error:
        return f"{name}.error.txt", str(error).encode()
