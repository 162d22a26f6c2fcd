"""How a result came about: what its evidence is made from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from device_agent._core.observation import Observation
from device_agent._core.source import Source
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest

if TYPE_CHECKING:
    from device_agent._checking.last_seconds import LastSeconds


@dataclass(frozen=True, eq=False, kw_only=True)
class Trail:
    """The observations and the request behind a result. Evidence is written from it."""

    observation: Observation | None = None
    """The look that the result rests on; None when there was no looking."""
    earlier: tuple[Observation, ...] = ()
    """The last few looks before it, oldest first."""
    last_seconds: "Callable[[], LastSeconds | None] | None" = None
    """Called only for evidence, since redacting every frame is not free."""
    source: Source | None = None
    """Asked for its build and its log when evidence is written."""
    request: JudgeRequest | None = None
    """What the sidecar was, or would have been, asked about `observation`."""
    difference_png: bytes = b""
    clock: tuple[Box, ...] = ()
    """Where the status bar's clock is in the view, if the pre-check left a doubt."""
    over_time: bool = False
    """The claim is about a stretch of time (holds, blinks), which one picture cannot answer."""
