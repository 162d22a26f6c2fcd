"""One entry of a timeline."""

from dataclasses import dataclass
from typing import NamedTuple

from device_agent._core.observation import View
from device_agent._core.source import Frame
from device_agent._frames.settle.settler import Stillness
from device_agent._frames.settle.tiles import Tiles


class Span(NamedTuple):
    """Two times between which something happened, on the deadline's clock."""

    earliest_s: float
    latest_s: float

    @property
    def seconds(self) -> float:
        """How long it is."""
        return self.latest_s - self.earliest_s

    def since(self, at_s: float) -> "Span":
        """The part from that time on."""
        return Span(max(at_s, self.earliest_s), max(at_s, self.latest_s))


@dataclass(frozen=True, eq=False, kw_only=True)
class Look:
    """A frame and its view, with whether the screen was at rest. Equal frames share one view."""

    number: int
    """Counts the timeline's looks."""
    frame: Frame
    view: View
    """Redacted as the profile says. A typed secret is still in it: see `Concealer`."""
    stillness: Stillness
    latest_s: float
    """When the capture ended. The pixels are of some moment between `at_s` and this."""
    unchanged_since_s: float
    """Since when it has been watched without a pause, and no tile has changed."""
    stood: Span | None = None
    """For how long a video stream showed this picture and no other."""
    before_effect: bool = False
    """The last input has changed nothing so far, and still may."""
    starts_motion: bool = False
    after_gap: bool = False
    """Looks before this one were dropped unjudged."""

    @property
    def at_s(self) -> float:
        """When the capture began."""
        return self.frame.captured_at

    @property
    def span(self) -> Span:
        """The earliest and the latest moment that the pixels can be of."""
        return Span(self.at_s, self.latest_s)

    def differs_from(self, other: "Look") -> Tiles:
        """The tiles that are not the same in both."""
        return self.stillness.grid.changed(other.view.pixels, self.view.pixels)
