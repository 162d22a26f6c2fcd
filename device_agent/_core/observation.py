"""One look at a screen, ready for the judge."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from device_agent._core.source import Frame, Hierarchy
from device_agent_protos.geometry import IDENTITY, Box
from device_agent_protos.pictures import Pixels


@dataclass(frozen=True, eq=False, kw_only=True)
class View:
    """A frame after normalising and redaction. Its boxes are in its own pixels."""

    pixels: Pixels
    to_device: tuple[float, ...] = IDENTITY
    """Row-major 3x3 transform to the pixels of the captured frame."""
    from_device: tuple[float, ...] = IDENTITY
    photographed: bool = False
    unreadable: tuple[Box, ...] = ()
    redacted: tuple[Box, ...] = ()
    masked: tuple[Box, ...] = ()
    """What the profile says keeps changing, such as the clock."""
    regions: Mapping[str, Box] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, kw_only=True)
class Observation:
    """A frame, its view and its hierarchy: what the sidecar is told about a screen."""

    frame: Frame
    """As captured, so not redacted."""
    view: View
    hierarchy: Hierarchy | None = None
    """In device pixels, without the text of redacted regions."""
    live: tuple[Box, ...] = ()
    """In the view's pixels."""
    unsettled: bool = False
    series: tuple[tuple[float, Pixels], ...] = ()
    """Seconds and view pixels, for claims about time. Equal frames share one array."""
