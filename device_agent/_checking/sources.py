"""Opens the device, camera or picture that the settings name."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from device_agent._core.errors import UsageError
from device_agent._core.files import read_bytes, read_text
from device_agent._core.settings import Settings
from device_agent._core.source import CAMERA, FRAMEBUFFER, PICTURE_FILE, Frame, Hierarchy, Source
from device_agent._core.video import Video
from device_agent._profiles import choose_profile
from device_agent_protos.clock import Deadline
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_HIERARCHY_BYTES, MAX_PICTURE_PIXELS
from device_agent_protos.pictures import Pixels, decode

if TYPE_CHECKING:
    from device_agent._devices.adb.link import Link
    from device_agent._devices.adb.source import AdbSource

# The largest picture allowed, stored at 16 bits in four channels.
_MAX_PICTURE_BYTES = 8 * MAX_PICTURE_PIXELS + 2**20


@dataclass(frozen=True, eq=False)
class StillSource:
    """A screenshot or a photograph."""

    name: str
    pixels: Pixels
    dump: Hierarchy | None = None
    traits = PICTURE_FILE

    @classmethod
    def read(cls, image: Path, hierarchy: Path | None = None) -> "StillSource":
        try:
            pixels = decode(read_bytes(image, max_bytes=_MAX_PICTURE_BYTES))
        except InvalidInputError as error:
            raise UsageError(f"{image}: {error}", cause=error.cause) from error
        return cls(str(image), pixels, _read_hierarchy(hierarchy) if hierarchy else None)

    def grab(self, deadline: Deadline) -> Frame:
        return Frame(self.pixels, deadline.clock.now())

    def hierarchy(self, deadline: Deadline) -> Hierarchy | None:
        return self.dump

    def properties(self, deadline: Deadline) -> Mapping[str, str]:
        return {}

    def log_tail(self, deadline: Deadline) -> str:
        return ""

    def crash_log(self, deadline: Deadline) -> str:
        return ""

    def close(self) -> None:
        pass


def open_source(
    settings: Settings,
    deadline: Deadline,
    *,
    image: Path | None = None,
    hierarchy: Path | None = None,
) -> Source:
    """Open the picture, if one is given; else the external source, if any; else the device."""
    if image:
        return StillSource.read(image, None if settings.no_hierarchy else hierarchy)
    if hierarchy:
        raise UsageError("--hierarchy goes with --image; a device gives its own")
    if settings.camera:
        return _open_camera(settings.camera, settings)
    from device_agent._devices.adb.link import Link

    return open_display(Link.open(settings.serial, deadline), settings, deadline, owns_link=True)


def open_display(
    link: "Link", settings: Settings, deadline: Deadline, *, owns_link: bool = False
) -> "AdbSource":
    """Open the display that the settings name, on a device that is already linked."""
    from device_agent._devices.adb.source import AdbSource

    profile = choose_profile(
        settings.profile,
        settings=settings,
        properties=link.properties(deadline),
        size=None,
        traits=FRAMEBUFFER,
    )
    return AdbSource(
        link,
        display=settings.display,
        no_hierarchy=settings.no_hierarchy or profile.no_hierarchy,
        home=settings.home,
        profile_displays=profile.displays,
        owns_link=owns_link,
    )


def open_video(source: Source, settings: Settings) -> Video | None:
    """A display's video stream, which starts with its next still. None for any other source."""
    if settings.no_stream or source.traits is not FRAMEBUFFER or not find_spec("av"):
        return None
    from device_agent._devices.adb.source import AdbSource
    from device_agent._devices.adb.video.stream import VideoStream

    return VideoStream(source, lag_s=settings.stream_lag) if isinstance(source, AdbSource) else None


def _open_camera(spec: str, settings: Settings) -> Source:
    from device_agent._devices.camera.capture import public_name
    from device_agent._devices.camera.source import CameraSource

    profile = choose_profile(
        settings.profile,
        settings=settings,
        properties={},
        size=None,
        traits=CAMERA,
        source_name=public_name(spec),
    )
    return CameraSource(spec, profile)


def _read_hierarchy(path: Path) -> Hierarchy:
    from device_agent._core.hierarchy.parse import parse_hierarchy

    text = read_text(path, max_bytes=2 * MAX_HIERARCHY_BYTES)
    try:
        return parse_hierarchy(text, origin="file")
    except (InvalidInputError, UsageError) as error:
        raise UsageError(f"{path}: {error}", cause=error.cause) from error
