"""The adb server, on this machine or another."""

import os
import re
import socket
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from device_agent._core.errors import UsageError
from device_agent._devices.adb.errors import NotSent
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

if TYPE_CHECKING:
    from device_agent._devices.adb.connection import Connection

_LOOPBACK = "127.0.0.1"
_DEFAULT_PORT = 5037
_START_S = 30.0


@dataclass(frozen=True)
class ListedDevice:
    serial: str
    state: str
    """`device` when usable; else `offline`, `unauthorized`, `no permissions` and the like."""
    model: str = ""


@dataclass(frozen=True)
class AdbServer:
    host: str = _LOOPBACK
    port: int = _DEFAULT_PORT

    @classmethod
    def from_environment(cls) -> "AdbServer":
        """The adb command and adbutils read different variables; all of them work."""
        if address := os.environ.get("ADB_SERVER_SOCKET", "").strip():
            found = re.fullmatch(r"tcp:(?:(.+):)?(\d+)", address)
            if found is None:
                raise UsageError(f"ADB_SERVER_SOCKET is {address!r}; it must be tcp:HOST:PORT")
            return cls((found[1] or _LOOPBACK).strip("[]"), _port("ADB_SERVER_SOCKET", found[2]))
        hosts = (os.environ.get(f"ANDROID_ADB_SERVER_{key}", "") for key in ("HOST", "ADDRESS"))
        port = os.environ.get("ANDROID_ADB_SERVER_PORT", "").strip() or str(_DEFAULT_PORT)
        host = next((host.strip() for host in hosts if host.strip()), _LOOPBACK)
        return cls(host, _port("ANDROID_ADB_SERVER_PORT", port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def environment(self) -> Mapping[str, str]:
        """The variables that point this tool, adbutils and the adb command at this server."""
        return {
            "ADB_SERVER_SOCKET": f"tcp:{self.port}" if self.is_local else f"tcp:{self}",
            "ANDROID_ADB_SERVER_HOST": self.host,
            "ANDROID_ADB_SERVER_PORT": str(self.port),
        }

    @property
    def is_local(self) -> bool:
        return self.host in (_LOOPBACK, "localhost", "::1")

    def open(self, deadline: Deadline) -> "Connection":
        """Starts a local server that is not running, as the adb command does."""
        from device_agent._devices.adb.connection import Connection

        try:
            try:
                return Connection(self.host, self.port, deadline)
            except ConnectionRefusedError:
                if not self.is_local:
                    raise
                self.start(deadline)
                return Connection(self.host, self.port, deadline)
        except (OSError, UnicodeError) as error:
            raise self._unreachable(error) from error

    def start(self, deadline: Deadline, *, extra: Mapping[str, str] | None = None) -> None:
        try:
            # The server outlives this process, so it must not inherit its pipes.
            subprocess.run(
                [adb_program(), "-L", f"tcp:{self.port}", "start-server"],
                env={**os.environ, **(extra or {})},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=min(_START_S, deadline.remaining_s),
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise self._unreachable(error) from error

    def stop(self, deadline: Deadline) -> None:
        from device_agent._devices.adb.connection import FAILURES, Connection

        with suppress(*FAILURES), Connection(self.host, self.port, deadline) as connection:
            connection.request("host:kill")
            connection.read(1)  # Returns when the server has gone.

    def ask(self, service: str, deadline: Deadline) -> str:
        """The answer to a `host:` request. A refusal raises NotSent."""
        from device_agent._devices.adb.connection import FAILURES

        with self.open(deadline) as connection:
            try:
                connection.request(service)
                return str(connection.read_string_block())
            except FAILURES as error:
                raise self._unreachable(error) from error

    def devices(self, deadline: Deadline) -> list[ListedDevice]:
        """In every state. adbutils' own list splits states and serials that hold a space."""
        models = self.ask("host:devices-l", deadline)
        listed = []
        for line in self.ask("host:devices", deadline).splitlines():
            serial, _, state = line.partition("\t")
            model = re.search(rf"^{re.escape(serial)} .* model:(\S+)", models, re.MULTILINE)
            state = "no permissions" if state.startswith("no permissions") else state.strip()
            listed.append(ListedDevice(serial, state, model[1] if model else ""))
        return listed

    def _unreachable(self, error: Exception) -> NotSent:
        problem = getattr(error, "strerror", None) or error
        return NotSent(f"the adb server at {self} did not answer: {problem}", cause=Cause.LINK_LOST)


def adb_program() -> str:
    """ADBUTILS_ADB_PATH, else the adb on PATH, else the one that adbutils carries."""
    import adbutils

    try:
        return str(adbutils.adb_path())
    except adbutils.AdbError as error:
        raise NotSent(
            "no adb program found; install Android's platform-tools or set ADBUTILS_ADB_PATH",
            cause=Cause.NO_DEVICE,
        ) from error


# Keeps a private server away from the user's own USB devices, emulators and network.
ISOLATED = {"ADB_USB": "0", "ADB_EMU": "0", "ADB_MDNS": "0", "ADB_LOCAL_TRANSPORT_MAX_PORT": "1"}


@contextmanager
def private_server() -> Iterator[AdbServer]:
    """A server on a free port, for simulated devices."""
    with socket.create_server((_LOOPBACK, 0)) as placeholder:
        server = AdbServer(port=placeholder.getsockname()[1])
    try:
        server.start(Deadline.after(_START_S), extra=ISOLATED)
        yield server
    finally:
        server.stop(Deadline.after(_START_S))


def _port(variable: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or not 0 < int(text) < 65536:
        raise UsageError(f"{variable}: {text!r} is not a port number")
    return int(text)
