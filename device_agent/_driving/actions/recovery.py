"""Getting a dropped link back, inside the step's one deadline."""

from collections.abc import Callable

from device_agent._devices.adb.errors import LinkError
from device_agent._devices.adb.link import Link
from device_agent._driving.actions.stopped import broken
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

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

    def reconnect(self, link: Link, deadline: Deadline, note: Callable[[str], None]) -> None:
        """Wait for the device, with the hook's help if there is one. Raises Stopped."""
        began_s = deadline.clock.now()
        try:
            self._reconnect(link, deadline, note)
        except LinkError as error:
            self.gave_up = True
            waited_s = deadline.clock.now() - began_s
            raise broken(f"{error}; gave up after {waited_s:.0f} s", error.cause) from error
        self.gave_up = False

    def _reconnect(self, link: Link, deadline: Deadline, note: Callable[[str], None]) -> None:
        if self.hook is None or self.gave_up:
            link.reconnect(deadline.within(_PATIENCE_S) if self.gave_up else deadline)
            return
        try:
            link.reconnect(deadline.within(min(_PATIENCE_S, deadline.remaining_s / 4)))
        except LinkError as error:
            if error.cause is Cause.DEVICE_UNAUTHORIZED:
                raise
            note("the device did not come back by itself, so the recovery hook ran")
            self.hook(link, deadline)
            link.reconnect(deadline)
