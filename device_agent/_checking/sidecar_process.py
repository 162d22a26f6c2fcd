"""Telling a frozen background sidecar from a busy one, and ending it."""

import time
from contextlib import suppress
from pathlib import Path

from device_agent_protos.channels import HEARTBEAT_S

SIDECAR_MODULE = "device_agent_sidecar"
_SILENT_S = 4 * HEARTBEAT_S
# A second look, since a host that has just woken from sleep has had no beats either.
_WATCH_S = 2 * HEARTBEAT_S


class SidecarProcess:
    """The process behind a pid file, which a living sidecar touches at each heartbeat."""

    def __init__(self, pid_path: Path) -> None:
        self._path = pid_path

    @property
    def pid(self) -> int | None:
        try:
            return int(self._path.read_bytes())
        except (OSError, ValueError):
            return None

    def frozen_pid(self) -> int | None:
        """Its pid, if it neither beats nor computes. That takes a second to confirm."""
        beat_s = self._beat_s()
        if beat_s is None or abs(time.time() - beat_s) < _SILENT_S or not (pid := self.pid):
            return None
        import psutil

        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            # The number may be another container's, or have gone to another program since.
            if SIDECAR_MODULE in process.cmdline() and self._path.parent.samefile(process.cwd()):
                # One long call into a library holds the beats up too, but uses the processor.
                used = process.cpu_times()
                time.sleep(_WATCH_S)
                if (self._beat_s(), process.cpu_times()) == (beat_s, used):
                    return pid
        return None

    def kill_if_frozen(self) -> int | None:
        """Gives the pid that it killed. Other jobs' calls to it fail, and are sent again."""
        if pid := self.frozen_pid():
            import psutil

            with suppress(psutil.NoSuchProcess):
                psutil.Process(pid).kill()
        return pid

    def _beat_s(self) -> float | None:
        try:
            return self._path.stat().st_mtime
        except OSError:
            return None
