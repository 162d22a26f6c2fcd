"""`device_agent screenshot`"""

import logging
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from device_agent._checking.sources import open_source
from device_agent._cli import options as shared
from device_agent._cli.output import plain
from device_agent._cli.setting_flags import DEVICE, SettingFlags, with_flags
from device_agent._core.errors import DeviceError, UsageError
from device_agent._core.files import save
from device_agent._core.hierarchy.write import to_xml
from device_agent._core.settings import Settings, load_settings
from device_agent._core.source import FRAMEBUFFER, Frame, Source
from device_agent._frames.normalise.layout import FrameLayout
from device_agent._frames.normalise.redaction import painted_over, without_words_in
from device_agent._profiles import choose_profile
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

app = shared.new_app()

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp")


@app.command()
@with_flags(*DEVICE, "timeout")
def screenshot(
    file: Annotated[Path, Argument(metavar="FILE")] = Path("screenshot.png"),
    *,
    flags: SettingFlags,
    hierarchy: Annotated[
        Path | None, Option("--hierarchy", metavar="FILE", help="Save the hierarchy too, as XML.")
    ] = None,
) -> None:
    """Save a display's picture in the device's own pixels, less what the profile redacts."""
    if file.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"{file}: the name must end in one of {', '.join(_SUFFIXES)}")
    settings = load_settings(**flags).without_external_source()
    if hierarchy and settings.no_hierarchy:
        raise UsageError("--hierarchy cannot be saved under --no-hierarchy")
    deadline = Deadline.after(settings.timeout)
    with closing(open_source(settings, deadline)) as source:
        frame = _lit_frame(source, deadline)
        hidden = _redacted_boxes(source, frame, settings, deadline)
        save(file, _encode(painted_over(frame.pixels, hidden), file.suffix))
        print(plain(f"{file}: {frame.size[0]}x{frame.size[1]} from {source.name}"))
        if hierarchy:
            _save_hierarchy(hierarchy, source, hidden, deadline)


def _lit_frame(source: Source, deadline: Deadline) -> Frame:
    frame = source.grab(deadline)
    if frame.asleep:
        message = f"{source.name}: the screen is off; `device_agent act wake` turns it on"
        raise DeviceError(message, cause=Cause.CAPTURE_FAILED)
    if frame.protected:
        logging.getLogger(__name__).warning(
            "%s: a protected window (FLAG_SECURE) is black in the picture", source.name
        )
    return frame


def _redacted_boxes(
    source: Source, frame: Frame, settings: Settings, deadline: Deadline
) -> tuple[Box, ...]:
    properties = source.properties(deadline)
    profile = choose_profile(
        settings.profile,
        settings=settings,
        properties=properties,
        size=frame.size,
        traits=FRAMEBUFFER,
    )
    return FrameLayout.of(profile, frame.size, photographed=False).hidden if profile.redact else ()


def _save_hierarchy(
    path: Path, source: Source, hidden: tuple[Box, ...], deadline: Deadline
) -> None:
    found = source.hierarchy(deadline)
    if found is None:
        message = f"{source.name}: no hierarchy could be read; `device_agent doctor` says why"
        raise DeviceError(message, cause=Cause.CAPTURE_FAILED)
    save(path, to_xml(without_words_in(found, hidden)).encode())
    print(plain(f"{path}: {len(found.nodes)} views from {found.origin}"))


def _encode(pixels: Pixels, suffix: str) -> bytes:
    import cv2

    return cv2.imencode(suffix.lower(), pixels)[1].tobytes()
