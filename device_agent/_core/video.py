"""What a display's video stream tells. It is lossy, so no claim is judged on it."""

from dataclasses import dataclass
from typing import Protocol

from device_agent._core.source import Frame
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels


@dataclass(frozen=True, eq=False)
class VideoFrame:
    """A picture that the device sent because its screen changed."""

    pixels: Pixels
    """Shrunk, and not redacted."""
    size: tuple[int, int]
    """The display's width and height."""
    earliest_s: float
    """An estimate, since a frame carries no time: its arrival, less the lag that is allowed for."""
    latest_s: float
    """When it began to arrive, by which time the screen had certainly shown it."""
    changed: tuple[Box, ...]
    """Since the frame before, in the display's pixels. Empty for a very faint change."""


class Video(Protocol):
    """A stream that tells only what stills have borne out. In trouble, it tells nothing."""

    notes: list[str]
    """Trouble that the user has not been told of. Whoever tells takes it out."""

    def check(self, still: Frame, ended_s: float) -> list[tuple[float, float]]:
        """Take each still in order. Gives the earliest and latest time of each confirmed change."""

    def shown_since_s(self, still: Frame) -> float | None:
        """When the stream's last frame arrived, if that shows this still, the latest one."""

    def is_silent_since(self, arrived_s: float) -> bool:
        """Whether it is running, and no frame has come after the one that arrived then."""

    def recent(self, since_s: float) -> list[VideoFrame]:
        """Some frames of the last seconds, oldest first."""

    def close(self) -> None:
        """End the recording on the device. The next still would start another."""
