"""What a display's video stream tells. It is lossy, so no claim is judged on it."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from device_agent._core.source import Frame
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels


class Change(NamedTuple):
    """When and where a frame differed from the one before. Boxes are in the display's pixels."""

    earliest_s: float
    """An estimate: the arrival, less the lag allowed for. A recording's first frame has -inf."""
    latest_s: float
    """When the frame began to arrive, by which time the screen had certainly shown it."""
    boxes: tuple[Box, ...]
    """Empty for a very faint change."""
    plain_boxes: tuple[Box, ...]
    """What changed too much to be an encoder's noise."""


@dataclass(frozen=True, eq=False)
class VideoFrame:
    """A picture that the device sent because its screen changed."""

    pixels: Pixels
    """Shrunk, and not redacted."""
    size: tuple[int, int]
    """The display's width and height."""
    change: Change

    @property
    def latest_s(self) -> float:
        """When it began to arrive."""
        return self.change.latest_s


class Video(Protocol):
    """A stream that tells only what stills have borne out. In trouble, it tells nothing."""

    notes: list[str]
    """Trouble that the user has not been told of. Whoever tells takes it out."""
    borne_out_s: float
    """When the last still began that the stream is known to have shown."""

    def check(self, still: Frame, ended_s: float) -> None:
        """Take each still in order."""

    def changes(self) -> list[Change]:
        """The latest changes, oldest first. Within a recording, none is left out."""

    def shown_since_s(self, still: Frame) -> float | None:
        """When the stream's last frame arrived, if that shows this still, the latest one."""

    def is_silent_since(self, arrived_s: float) -> bool:
        """Whether it is running, and no frame has come after the one that arrived then."""

    def recent(self, since_s: float) -> list[VideoFrame]:
        """Some frames of the last seconds, oldest first."""

    def close(self) -> None:
        """End the recording on the device. The next still would start another."""
