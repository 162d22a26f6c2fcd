"""Where frames come from: a display over ADB, a camera or a file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture as it was captured."""

    pixels: Pixels
    captured_at: float
    """When the capture began, on the deadline's clock."""
    protected: bool = False
    """The device withheld the pixels (FLAG_SECURE), so they are black."""
    asleep: bool = False
    ended: bool = False
    """A video has run out. Its last frame stands as one picture does, and shows no time pass."""

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.pixels.shape[1], self.pixels.shape[0]


@dataclass(frozen=True, kw_only=True)
class Node:
    """One view, with its bounds in device pixels. Mirrors `Node` in screen.proto."""

    bounds: Box
    parent: int = -1
    class_name: str = ""
    package: str = ""
    resource_id: str = ""
    text: str = ""
    description: str = ""
    hint: str = ""
    checkable: bool = False
    checked: bool = False
    clickable: bool = False
    enabled: bool = True
    focused: bool = False
    selected: bool = False
    scrollable: bool = False
    password: bool = False
    visible: bool = True

    @property
    def is_field(self) -> bool:
        """Whether it is a view that one types into."""
        return "EditText" in self.class_name or "AutoComplete" in self.class_name

    @property
    def content(self) -> str:
        """Its text, unless that is only the hint, which an empty field gives as its text."""
        return "" if self.text == self.hint else self.text


@dataclass(frozen=True)
class Hierarchy:
    nodes: tuple[Node, ...]
    """In document order, for one display."""
    origin: str
    """`uiautomator2`, `uiautomator dump` or `file`."""


@dataclass(frozen=True, kw_only=True)
class SourceTraits:
    """What a kind of source can do. Code decides by these, and never by the label."""

    label: str
    """What a result's `source` and a profile's `match.source` call it."""
    live: bool
    """Each grab may show something new, so a claim can be waited for and watched."""
    photographed: bool | None
    """Its frames come through a lens. None where only the picture itself can tell."""


FRAMEBUFFER = SourceTraits(label="adb", live=True, photographed=False)
CAMERA = SourceTraits(label="camera", live=True, photographed=True)
PICTURE_FILE = SourceTraits(label="image", live=False, photographed=None)


class Source(Protocol):
    """Gives frames. Its methods raise DeviceError, and return by the deadline."""

    @property
    def traits(self) -> SourceTraits:
        """What it can do."""

    @property
    def name(self) -> str:
        """The serial, with the display unless it is the default; or the camera or file."""

    def grab(self, deadline: Deadline) -> Frame:
        """A frame captured after this call began."""

    def hierarchy(self, deadline: Deadline) -> Hierarchy | None:
        """None when there is none to be had, or the user wants none."""

    def properties(self, deadline: Deadline) -> Mapping[str, str]:
        """The device's build properties (`ro.product.model`, ...); empty without a device."""

    def log_tail(self, deadline: Deadline) -> str:
        """The last lines of logcat; empty without a device."""

    def crash_log(self, deadline: Deadline) -> str:
        """The traces of the latest crashes; empty without a device."""

    def close(self) -> None:
        """Release the link, camera or file."""
