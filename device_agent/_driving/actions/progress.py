"""One step in progress: its deadline, and what is learnt on the way."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from device_agent._checking.trail import Trail
from device_agent._core.observation import Observation
from device_agent._core.source import Source
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box
from device_agent_protos.v1.cloud_pb2 import Attempt


@dataclass(kw_only=True)
class Progress:
    deadline: Deadline
    notes: list[str] = field(default_factory=list)
    timings_s: dict[str, float] = field(default_factory=dict)
    source: Source | None = None
    seen: Observation | None = None
    """The screen that was acted on or judged."""
    boxes: tuple[Box, ...] = ()
    found_by: str | None = None
    attempts: list[Attempt] = field(default_factory=list)
    output: str | None = None
    trail: Trail = field(default_factory=Trail)
    """Of the result, once there is one."""

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    @contextmanager
    def timed(self, part: str) -> Iterator[None]:
        began_s = time.perf_counter()
        try:
            yield
        finally:
            self.timings_s[part] = self.timings_s.get(part, 0.0) + time.perf_counter() - began_s
