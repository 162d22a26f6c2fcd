"""uiautomator2's server on the device.

The library's own client is not used to call it: that has no working time-out, and after an
error it restarts the server and repeats the call, taps included.
"""

import hashlib
import importlib.util
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from device_agent._core.errors import DeviceError
from device_agent._devices.adb import automation_rpc
from device_agent._devices.adb.errors import (
    AutomationUnavailable,
    LinkError,
    NotSent,
    ReplyLost,
    RpcError,
    ServiceRefused,
)
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

if TYPE_CHECKING:
    from device_agent._devices.adb.connection import Connection
    from device_agent._devices.adb.link import Link

_JAR = "/data/local/tmp/u2.jar"
_MIN_SDK, _ANDROID_7 = 21, 24
_DONT_SUPPRESS_ACCESSIBILITY_SERVICES = 1
_LAUNCH_S = 30.0
_POLL_S = 0.05
CONFLICT = (
    "another tool holds the device's one UiAutomation connection; "
    "close Appium, the inspector or the test runner that is using it"
)


class Automation:
    """Starts the server when first needed, and stops only one that it started."""

    def __init__(self, link: "Link") -> None:
        self.port = 9008
        self._link = link
        self._lock = threading.RLock()
        # The server lives as long as the stream that launched it.
        self._process: Connection | None = None
        self._launch_output = ""
        self._is_ready = False
        self._unavailable: tuple[int, AutomationUnavailable] | None = None

    def call(self, method: str, params: Any, deadline: Deadline) -> Any:
        """Sent once. Raises NotSent, ReplyLost, AutomationUnavailable or RpcError."""
        with self._connect(deadline) as connection:
            return self._call(connection, method, params)

    def stop(self) -> bool:
        """Whether there was a server of ours to stop."""
        with self._lock:
            process, self._process, self._is_ready = self._process, None, False
        if process is not None:
            process.close()
        return process is not None

    def _call(self, connection: "Connection", method: str, params: Any) -> Any:
        try:
            return automation_rpc.call(self._link, connection, method, params)
        except automation_rpc.Disconnected:
            self.stop()  # The next call starts a fresh one.
            raise

    def _open(self, deadline: Deadline) -> "Connection":
        return self._link.open_service(f"tcp:{self.port}", deadline)

    def _connect(self, deadline: Deadline) -> "Connection":
        try:
            if self._is_ready:
                with suppress(ServiceRefused):
                    return self._open(deadline)
            with self._lock:
                self._is_ready = False
                self._ensure_running(deadline)
                self._keep_accessibility_services(deadline)
                self._is_ready = True
            return self._open(deadline)
        except ReplyLost as error:
            raise NotSent(str(error), cause=error.cause) from error

    def _keep_accessibility_services(self, deadline: Deadline) -> None:
        """By default the server switches them all off, and a car's rotary controller is one."""
        if self._link.sdk(deadline) < _ANDROID_7:
            return
        with self._open(deadline) as connection:
            settings = self._call(connection, "getConfigurator", {})
        # Every setting is overwritten, so the others are sent back as they were.
        flags = settings.get("uiAutomationFlags", 0) | _DONT_SUPPRESS_ACCESSIBILITY_SERVICES
        with self._open(deadline) as connection:
            self._call(connection, "setConfigurator", [{**settings, "uiAutomationFlags": flags}])

    def _ensure_running(self, deadline: Deadline) -> None:
        if self._answers(deadline):
            return
        if self._unavailable and self._unavailable[0] == self._link.generation:
            raise self._unavailable[1].with_traceback(None)
        try:
            self._launch(deadline)
        except AutomationUnavailable as error:
            self.stop()
            if error.cause is Cause.UNSUPPORTED:
                self._unavailable = (self._link.generation, error)
            raise

    def _launch(self, deadline: Deadline) -> None:
        if 0 < self._link.sdk(deadline) < _MIN_SDK:
            raise self._cannot_run("it needs Android 5")
        # A launch that outlasted an earlier call's deadline is waited for, not begun again.
        if self._process is None or self._has_quit(deadline):
            self.stop()
            self._install(deadline)
            command = f"CLASSPATH={_JAR} app_process / com.wetest.uia2.Main -p {self.port}"
            self._launch_output = ""
            self._process = self._link.open_service(f"shell:{command}", deadline)
        launch = deadline.within(_LAUNCH_S)
        while not self._has_quit(deadline) and "already registered" not in self._launch_output:
            if self._answers(deadline):
                return
            if launch.expired:
                raise self._cannot_run(f"it did not start within {_LAUNCH_S:.0f} s")
        if self._answers(deadline):  # Another job started one at the same moment.
            self.stop()
        elif "already registered" in self._launch_output:
            raise self._cannot_run(CONFLICT, cause=Cause.DEVICE_BUSY)
        else:
            self._link.shell("true", deadline)  # Raises if it was the link that ended it.
            lines = self._launch_output.splitlines()
            blamed = [line for line in lines if "Error" in line or "Exception" in line]
            raise self._cannot_run(f"it quit with {(blamed or lines[-1:] or ['no message'])[0]}")

    def _install(self, deadline: Deadline) -> None:
        jar = _packaged_jar()
        if jar is None:
            raise self._cannot_run("its package is not installed")
        digest = hashlib.md5(jar.read_bytes(), usedforsecurity=False).hexdigest()
        if digest in self._link.shell(f"toybox md5sum {_JAR} || md5 {_JAR}", deadline).output:
            return
        try:
            self._link.push(jar, _JAR, deadline)
        except LinkError:
            raise
        except DeviceError as error:
            raise self._cannot_run(f"{_JAR} could not be written") from error

    def _has_quit(self, deadline: Deadline) -> bool:
        """Listens to the launched process for a moment."""
        if self._process is None:
            return True
        self._process.socket.deadline = deadline.within(_POLL_S)
        try:
            while chunk := self._process.socket.recv(4096):
                self._launch_output = self._launch_output[-8192:] + chunk.decode("utf-8", "replace")
        except OSError as error:
            return not isinstance(error, TimeoutError)
        return True

    def _answers(self, deadline: Deadline) -> bool:
        try:
            with self._open(deadline) as connection:
                return automation_rpc.ping(self._link, connection)
        except (ReplyLost, RpcError):
            if deadline.expired:
                raise
            return False

    def _cannot_run(self, why: str, *, cause: Cause = Cause.UNSUPPORTED) -> AutomationUnavailable:
        message = f"{self._link.serial}: uiautomator2 cannot run: {why.strip()}"
        return AutomationUnavailable(message, cause=cause)


def _packaged_jar() -> Path | None:
    """Found without importing uiautomator2, which is slow."""
    package = importlib.util.find_spec("uiautomator2")
    if package is None or package.origin is None:
        return None
    jar = Path(package.origin).parent / "assets" / "u2.jar"
    return jar if jar.is_file() else None
