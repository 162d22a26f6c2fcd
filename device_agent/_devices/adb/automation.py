"""uiautomator2's server on the device.

The library's own client is not used to call it: that has no working time-out, and after an
error it restarts the server and repeats the call, taps included.
"""

import hashlib
import importlib.util
import json
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from device_agent._core.errors import DeviceError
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
from device_agent_protos.limits import MAX_HIERARCHY_BYTES

if TYPE_CHECKING:
    from device_agent._devices.adb.connection import Connection
    from device_agent._devices.adb.link import Link

_JAR = "/data/local/tmp/u2.jar"
_MIN_SDK = 21
_LAUNCH_S = 30.0
_POLL_S = 0.05
_DEAD = ("UiAutomation not connected", "DeadObjectException", "DeadSystemRuntimeException")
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
        self._unavailable: tuple[int, AutomationUnavailable] | None = None

    def call(self, method: str, params: Any, deadline: Deadline) -> Any:
        """Sent once. Raises NotSent, ReplyLost, AutomationUnavailable or RpcError."""
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
        with self._connect(deadline) as connection:
            body = self._http(connection, "POST", "/jsonrpc/0", json.dumps(request).encode())
        try:
            reply = json.loads(body.decode("utf-8", "replace"))
            if "error" not in reply:
                return reply["result"]
            lines = f"{reply['error'].get('data') or reply['error']['message']}".splitlines()
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise self._rpc_error(method, f"unreadable reply {body[:60]!r}") from error
        if any(sign in line for sign in _DEAD for line in lines):
            self.stop()  # The next call starts a fresh one.
        raise self._rpc_error(method, "".join(lines[:1]))

    def stop(self) -> bool:
        """Whether there was a server of ours to stop."""
        with self._lock:
            process, self._process = self._process, None
        if process is not None:
            process.close()
        return process is not None

    def _connect(self, deadline: Deadline) -> "Connection":
        try:
            with suppress(ServiceRefused):
                return self._link.open_service(f"tcp:{self.port}", deadline)
            with self._lock:
                self._ensure_running(deadline)
            return self._link.open_service(f"tcp:{self.port}", deadline)
        except ReplyLost as error:
            raise NotSent(str(error), cause=error.cause) from error

    def _ensure_running(self, deadline: Deadline) -> None:
        if self._unavailable and self._unavailable[0] == self._link.generation:
            raise self._unavailable[1].with_traceback(None)
        if self._process is not None and self._answers(deadline):
            return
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
            with self._link.open_service(f"tcp:{self.port}", deadline) as connection:
                return self._http(connection, "GET", "/ping", None) == b"pong"
        except (ReplyLost, RpcError):
            if deadline.expired:
                raise
            return False

    def _http(self, connection: "Connection", method: str, path: str, body: bytes | None) -> bytes:
        import http.client

        client = http.client.HTTPConnection("localhost", self.port)
        client.sock = connection.socket
        # The server's gzip leaks memory, so none is offered.
        headers = {"Content-Type": "application/json", "Accept-Encoding": ""}
        try:
            client.request(method, path, body, headers)
            with client.getresponse() as response:
                if (response.length or 0) > 2 * MAX_HIERARCHY_BYTES:
                    raise self._rpc_error(path, "the reply is too large")
                content = response.read()
        except (OSError, http.client.HTTPException) as error:
            raise self._link.lost(error) from error
        if response.status != http.client.OK:
            raise self._rpc_error(path, f"HTTP {response.status}")
        return content

    def _cannot_run(self, why: str, *, cause: Cause = Cause.UNSUPPORTED) -> AutomationUnavailable:
        message = f"{self._link.serial}: uiautomator2 cannot run: {why.strip()}"
        return AutomationUnavailable(message, cause=cause)

    def _rpc_error(self, method: str, problem: str) -> RpcError:
        message = f"{self._link.serial}: uiautomator2's {method} failed: {problem}"
        return RpcError(message, cause=Cause.ACTION_FAILED)


def _packaged_jar() -> Path | None:
    """Found without importing uiautomator2, which is slow."""
    package = importlib.util.find_spec("uiautomator2")
    if package is None or package.origin is None:
        return None
    jar = Path(package.origin).parent / "assets" / "u2.jar"
    return jar if jar.is_file() else None
