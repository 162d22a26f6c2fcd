"""Getting a dropped link back, inside the step's one deadline."""

from collections.abc import Callable
from typing import TypeVar

from device_agent._devices.adb.errors import LinkError
from device_agent._devices.adb.link import Link
from device_agent._driving.actions.progress import Progress
from device_agent._driving.actions.stopped import broken
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

_T = TypeVar("_T")
Hook = Callable[[Link, Deadline], object]
"""The user's way to bring back a device that adb cannot reach."""

MAX_RECONNECTIONS = 5
# How long a device gets to return by itself before the hook runs, or once it has been given up.
_PATIENCE_S = 3.0


class Recovery:
    def __init__(self) -> None:
        self.hook: Hook | None = None
        self.gave_up = False
        """Later steps then wait briefly, so that a dead device costs one budget and not many."""

    def persist(self, link: Link, read: Callable[[], _T], progress: Progress) -> _T:
        """Runs what is harmless to repeat, through dropped links."""
        for _ in range(MAX_RECONNECTIONS):
            try:
                return read()
            except LinkError:
                if progress.deadline.expired:
                    raise
                self.reconnect(link, progress)
        return read()

    def reconnect(self, link: Link, progress: Progress) -> None:
        began_s = progress.deadline.clock.now()
        try:
            with progress.timed("recovery"):
                self._reconnect(link, progress)
        except LinkError as error:
            self.gave_up = True
            waited_s = progress.deadline.clock.now() - began_s
            raise broken(f"{error}; gave up after {waited_s:.0f} s", error.cause) from error
        self.gave_up = False

    def _reconnect(self, link: Link, progress: Progress) -> None:
        deadline = progress.deadline
        if self.hook is None or self.gave_up:
            link.reconnect(deadline.within(_PATIENCE_S) if self.gave_up else deadline)
            return
        try:
            link.reconnect(deadline.within(min(_PATIENCE_S, deadline.remaining_s / 4)))
        except LinkError as error:
            if error.cause is Cause.DEVICE_UNAUTHORIZED:
                raise
            progress.note("the device did not come back by itself, so the recovery hook ran")
            self.hook(link, deadline)
            link.reconnect(deadline)
