"""What an action needs to reach its display."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from device_agent._core.observation import Observation
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.shell_protocol import ShellReply
from device_agent._driving.actions.display import Display
from device_agent._driving.actions.progress import Progress
from device_agent._driving.actions.recovery import Recovery
from device_agent_protos.clock import Deadline

_T = TypeVar("_T")


@dataclass(frozen=True)
class StepContext:
    stage: Display
    recovery: Recovery
    progress: Progress

    @property
    def link(self) -> Link:
        return self.stage.source.link

    @property
    def deadline(self) -> Deadline:
        return self.progress.deadline

    def persist(self, read: Callable[[], _T]) -> _T:
        return self.recovery.persist(self.link, read, self.progress)

    def reconnect(self) -> None:
        self.recovery.reconnect(self.link, self.progress)

    def query(self, command: str) -> ShellReply:
        return self.persist(lambda: self.link.shell(command, self.deadline))

    def look(self, *, hierarchy: bool = True) -> Observation:
        with self.progress.timed("look"):
            seen = self.persist(lambda: self.stage.look(self.deadline, hierarchy=hierarchy))
        self.progress.seen = seen
        return seen

    def display_id(self) -> int:
        return self.persist(lambda: self.stage.source.display(self.deadline)).id
