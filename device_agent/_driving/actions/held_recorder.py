"""A recorder that waits for the step's last word."""

from device_agent._checking.trail import Trail
from device_agent._core.result import Result
from device_agent._results.recorder import Recorder


class HeldRecorder(Recorder):
    """A dropped link may yet be mended, and a crash may yet overturn a pass."""

    _held: tuple[Trail, ...] = ()

    def finish(self, result: Result, trail: Trail) -> Result:
        self._held += (trail,)
        return result

    def release(self) -> tuple[Trail, ...]:
        """The trails of the results since the last call, in their order."""
        trails, self._held = self._held, ()
        return trails

    def commit(self, result: Result, trail: Trail) -> Result:
        return super().finish(result, trail)
