"""The user's background sidecars: one for each version and configuration, started on demand."""

import hashlib
import importlib.util
import json
import logging
import os
import secrets
import sys
from pathlib import Path

from device_agent._checking.sidecar_process import SIDECAR_MODULE, SidecarProcess
from device_agent._core import platform
from device_agent._core.errors import SidecarError
from device_agent._core.settings import Settings
from device_agent_protos.causes import Cause
from device_agent_protos.channels import Endpoint
from device_agent_protos.clock import Deadline
from device_agent_protos.cloud_config import CloudConfig

# -P keeps the working folder off the import path.
SIDECAR_COMMAND = (sys.executable, "-P", "-m", SIDECAR_MODULE)
_POLL_S = 0.05


class BackgroundSidecar:
    """The files by which one background sidecar is found."""

    def __init__(self, home: Path, name: str) -> None:
        self._home = home.absolute()
        self._folder = self._home / "sidecars"
        self.name = name
        self.log_path = self._folder / f"{name}.log"
        self._address_path = self._folder / f"{name}.json"
        self._alive_path = self._folder / f"{name}.alive"
        self._pid_path = self._folder / f"{name}.pid"
        self.process = SidecarProcess(self._pid_path)

    @classmethod
    def for_settings(cls, settings: Settings) -> "BackgroundSidecar":
        cloud = settings.table("cloud", CloudConfig)
        variables = {name: os.environ.get(name) for name in cloud.environment}
        identity = [sys.executable, _code_stamp(), cloud.model_dump_json(), variables]
        digest = hashlib.sha256(json.dumps([*identity, settings.sidecar_loopback]).encode())
        return cls(settings.home, digest.hexdigest()[:12])

    @classmethod
    def all(cls, home: Path) -> list["BackgroundSidecar"]:
        """Those that run now, of any version."""
        found = (cls(home, path.stem) for path in sorted((home / "sidecars").glob("*.json")))
        return [sidecar for sidecar in found if sidecar.is_alive()]

    def announced(self) -> Endpoint | None:
        """Where it last said that it listens. It may have been killed since."""
        try:
            announcement = json.loads(self._address_path.read_bytes())
            return Endpoint(announcement["address"], announcement["token"])
        except (OSError, ValueError, KeyError):
            return None

    def is_alive(self) -> bool:
        from filelock import FileLock, Timeout

        try:
            with FileLock(self._alive_path, timeout=0):
                return False
        except Timeout:
            return True

    def ensure_running(self, settings: Settings, deadline: Deadline) -> Endpoint:
        from filelock import FileLock, Timeout

        try:
            platform.make_private_folder(self._folder)
            with FileLock(self._folder / f"{self.name}.start", timeout=deadline.remaining_s):
                return self._await_or_start(settings, deadline)
        except Timeout:
            raise self._too_slow() from None
        except OSError as error:
            raise SidecarError(
                f"cannot start the sidecar in {self._folder}: {error.strerror or error}; "
                "set DEVICE_AGENT_HOME to a folder that you can write to",
                cause=Cause.SIDECAR_UNAVAILABLE,
            ) from error

    def ask_to_stop(self) -> None:
        """It leaves when its address is gone, which works across versions and without a call."""
        self._address_path.unlink(missing_ok=True)

    def end_if_frozen(self) -> None:
        if pid := self.process.kill_if_frozen():
            logging.getLogger(__name__).warning("the sidecar (pid %d) was frozen; killed it", pid)

    def await_exit(self, deadline: Deadline) -> None:
        while self.is_alive():
            self.end_if_frozen()
            if deadline.expired:
                pid = self.process.pid or "unknown"
                message = f"a sidecar (pid {pid}) did not stop; its log is {self.log_path}"
                raise SidecarError(message, cause=Cause.DEADLINE)
            deadline.sleep(_POLL_S)

    def _await_or_start(self, settings: Settings, deadline: Deadline) -> Endpoint:
        # One that lives without an address is starting, or on its way out.
        while self.is_alive():
            if endpoint := self.announced():
                return endpoint
            self.end_if_frozen()
            self._pause(deadline)
        self._address_path.unlink(missing_ok=True)
        with self.log_path.open("wb") as log:
            exit_code = platform.spawn_detached(
                SIDECAR_COMMAND,
                environment=self._environment(settings),
                folder=self._folder,
                log=log,
            )
        while not (endpoint := self.announced()):
            if exit_code.done():
                raise self._died()
            self._pause(deadline)
        return endpoint

    def _environment(self, settings: Settings) -> dict[str, str]:
        from device_agent_protos.service_config import CONFIG_VARIABLE, Background, ServiceConfig

        socket = None
        if not settings.sidecar_loopback:
            socket = platform.private_socket_path(self._folder, self.name)
        config = ServiceConfig(
            listen=f"unix:{socket}" if socket else "127.0.0.1:0",
            # Any user of the host can reach a port.
            token=None if socket else secrets.token_urlsafe(),
            cloud=settings.table("cloud", CloudConfig),
            cache_dir=self._home / "cache",
            background=Background(
                lock_path=self._alive_path,
                pid_path=self._pid_path,
                address_path=self._address_path,
                idle_s=settings.sidecar_idle,
            ),
        )
        return {**os.environ, CONFIG_VARIABLE: config.model_dump_json()}

    def _pause(self, deadline: Deadline) -> None:
        if deadline.expired:
            raise self._too_slow()
        deadline.sleep(_POLL_S)

    def _too_slow(self) -> SidecarError:
        message = f"the sidecar did not start before the deadline; its log is {self.log_path}"
        return SidecarError(message, cause=Cause.DEADLINE)

    def _died(self) -> SidecarError:
        lines = self.log_path.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        last = lines[-1].removeprefix("error: ") if lines else "no output"
        message = f"the sidecar could not start: {last} (its log is {self.log_path})"
        return SidecarError(message, cause=Cause.SIDECAR_UNAVAILABLE)


def _code_stamp() -> list[tuple[str, int, int]]:
    """Changes with any install or edit; the version number misses those from git."""
    stamp = []
    for package in ("device_agent_sidecar", "device_agent_protos"):
        spec = importlib.util.find_spec(package)
        for root in (spec.submodule_search_locations if spec else None) or ():
            for folder, subfolders, names in os.walk(root):
                subfolders[:] = [name for name in subfolders if name != "__pycache__"]
                for name in names:
                    status = Path(folder, name).stat()
                    stamp.append((name, status.st_size, status.st_mtime_ns))
    return sorted(stamp)
