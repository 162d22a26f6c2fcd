"""One device, reached through an adb server. Every call ends by its deadline."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from device_agent._core.errors import DeviceError, UsageError
from device_agent._core.files import read_bytes
from device_agent._devices.adb import attach, shell_protocol, sync_protocol
from device_agent._devices.adb.automation import Automation
from device_agent._devices.adb.errors import LinkError, NotSent, ReplyLost, ServiceRefused
from device_agent._devices.adb.secrets import Secrets
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.adb.shell_protocol import ShellReply
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.limits import MAX_MESSAGE_BYTES
from device_agent_protos.retry import backoff_s

if TYPE_CHECKING:
    from device_agent._devices.adb.connection import Connection

_T = TypeVar("_T")
_PROPERTY = re.compile(r"^\[([^\]\n]+)\]: \[(.*)\]$", re.MULTILINE)
_MAX_TRIES = 3
# How long a read waits for a device that has dropped out.
_PATIENCE_S = 5.0
# adbd accepts a request at once, so silence this long means a dead peer that adb still lists.
_MIN_ACCEPT_S, _MAX_ACCEPT_S = 2.0, 10.0
# A longer request makes the adb server abort: the protocol's length field, and old adbd's packets.
_MAX_SERVICE_BYTES, _MAX_LEGACY_SERVICE_BYTES = 65_000, 4_000


class Link:
    """Runs commands on one device, through an adb server.

    Thread safe. Only `query` and `repeating` ever send anything twice.
    """

    def __init__(self, server: AdbServer, serial: str) -> None:
        self.server = server
        self.serial = serial
        self.generation = 0
        """Goes up at each reconnection, after which what was known of the device may be stale."""
        self.automation = Automation(self)
        self.secrets = Secrets()
        self._has_shell_v2: bool | None = None
        self._properties: Mapping[str, str] | None = None

    @classmethod
    def open(
        cls, serial: str | None, deadline: Deadline, *, server: AdbServer | None = None
    ) -> Self:
        """The named device, or the only one."""
        server = server or AdbServer.from_environment()
        serial = attach.choose_serial(server, serial, deadline)
        attach.bring_online(server, serial, deadline)
        return cls(server, serial)

    @classmethod
    def from_device(cls, device: Any) -> Self:
        """The same device, on the same server, as an adbutils or uiautomator2 object."""
        adb_device = getattr(device, "adb_device", device)
        client = getattr(adb_device, "_client", None)
        if client is None:
            raise UsageError(f"{type(device).__name__} is not an adbutils or uiautomator2 device")
        link = cls(AdbServer(client.host, client.port), device.serial or adb_device.get_serialno())
        link.automation.port = getattr(device, "_device_server_port", link.automation.port)
        return link

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.automation.stop()

    def shell(self, command: str, deadline: Deadline) -> ShellReply:
        """Sent once. Raises NotSent or ReplyLost."""
        if self._speaks_shell_v2(deadline):
            service = shell_protocol.v2_service(command)
            reply = shell_protocol.parse_v2(
                self.exchange(service, deadline, send=shell_protocol.CLOSE_STDIN)
            )
        else:
            service = shell_protocol.legacy_service(command)
            reply = shell_protocol.parse_legacy(self.exchange(service, deadline))
        if reply is None:
            raise self.lost(EOFError())
        return reply

    def query(self, command: str, deadline: Deadline) -> ShellReply:
        """For a command that is harmless to run twice."""
        return self.repeating(lambda: self.shell(command, deadline), deadline)

    def exec_out(self, command: str, deadline: Deadline) -> bytes:
        """Binary output, sent once. A dropped link can cut it short without an error."""
        try:
            return self.exchange(f"exec:{command}", deadline)
        except ServiceRefused:
            if self._speaks_shell_v2(deadline):
                raise
        # Before Android 5 there is only a terminal, which turns LF into CRLF.
        return self.exchange(f"shell:{command}", deadline)

    def push(self, local: Path, remote: str, deadline: Deadline) -> None:
        data = read_bytes(local)
        with self.stream("sync:", deadline) as connection:
            for packet in sync_protocol.send_packets(data, remote):
                connection.send_unless_closed(packet)
            why = sync_protocol.refusal(connection.socket.read_to_end(max_bytes=MAX_MESSAGE_BYTES))
        if why:
            message = f"{self.serial}: could not copy {local.name} to {remote}: {why}"
            raise DeviceError(message, cause=Cause.ACTION_FAILED)

    def properties(self, deadline: Deadline) -> Mapping[str, str]:
        """As `getprop` gave them after the last connection."""
        if self._properties is None:
            self._properties = dict(_PROPERTY.findall(self.query("getprop", deadline).stdout))
        return self._properties

    def sdk(self, deadline: Deadline) -> int:
        """The API level; 0 when the device does not say."""
        level = self.properties(deadline).get("ro.build.version.sdk", "")
        return int(level) if level.isdecimal() else 0

    def repeating(self, call: Callable[[], _T], deadline: Deadline) -> _T:
        """Runs a call that is harmless to repeat, reconnecting when the link drops."""
        for _ in range(_MAX_TRIES - 1):
            try:
                return call()
            except LinkError as error:
                if deadline.expired or error.cause is Cause.DEVICE_UNAUTHORIZED:
                    raise
                self.reconnect(deadline.within(_PATIENCE_S))
        return call()

    def reconnect(self, deadline: Deadline) -> None:
        """Waits until the device answers, as it does some time into a boot."""
        failures = 0
        while True:
            try:
                self._answer_or_drop(deadline)
                break
            except LinkError:
                failures += 1
                delay_s = min(1.0, backoff_s(failures, first_delay_s=0.05))
                if deadline.remaining_s < 2 * delay_s:
                    raise
                deadline.sleep(delay_s)
        self._properties = None
        self.generation += 1

    def exchange(self, service: str, deadline: Deadline, *, send: bytes = b"") -> bytes:
        """All that a service writes before it closes."""
        with self.stream(service, deadline) as connection:
            if send:
                connection.send_unless_closed(send)
            return connection.socket.read_to_end(max_bytes=MAX_MESSAGE_BYTES)

    @contextmanager
    def stream(self, service: str, deadline: Deadline) -> Iterator["Connection"]:
        """Failures inside the block become ReplyLost."""
        from device_agent._devices.adb.connection import FAILURES

        with self.open_service(service, deadline) as connection:
            try:
                yield connection
            except OverflowError as error:
                raise DeviceError(f"{self.serial}: {error}", cause=Cause.TOO_LARGE) from error
            except FAILURES as error:
                raise self.lost(error) from error

    def open_service(self, service: str, deadline: Deadline) -> "Connection":
        """The caller closes it."""
        from device_agent._devices.adb.connection import FAILURES

        self._check_sendable(service)
        accept_s = min(_MAX_ACCEPT_S, max(_MIN_ACCEPT_S, deadline.remaining_s / 3))
        connection = self.server.open(deadline.within(accept_s))
        sent = False
        try:
            connection.request(f"host:transport:{self.serial}")
            sent = True
            connection.request(service)
        except FAILURES as error:
            connection.close()
            raise (self.lost(error) if sent else self._not_sent(error)) from error
        connection.socket.deadline = deadline
        return connection

    def lost(self, error: BaseException) -> ReplyLost:
        from device_agent._devices.adb.connection import timed_out

        if timed_out(error):
            return ReplyLost(f"{self.serial}: did not answer in time", cause=Cause.DEADLINE)
        kind = ServiceRefused if str(error) == "closed" else ReplyLost
        return kind(f"{self.serial}: the link dropped before the reply", cause=Cause.LINK_LOST)

    def _not_sent(self, error: BaseException) -> NotSent:
        from device_agent._devices.adb.connection import timed_out

        if timed_out(error):
            return NotSent(f"{self.serial}: did not answer in time", cause=Cause.DEADLINE)
        text = str(error).replace(self.serial, "")
        for state in ("unauthorized", "authorizing", "offline", "connecting"):
            if state in text:
                return attach.unusable(self.serial, state)
        if "not found" in text:
            return attach.unusable(self.serial, None)
        return NotSent(f"{self.serial}: adb said {text!r}", cause=Cause.LINK_LOST)

    def _check_sendable(self, service: str) -> None:
        limit = _MAX_SERVICE_BYTES if self._has_shell_v2 else _MAX_LEGACY_SERVICE_BYTES
        try:
            size = len(service.encode())
        except UnicodeEncodeError:
            raise UsageError("a command for the device is not valid Unicode") from None
        if size > limit:
            message = f"a command for the device is over the limit of {limit:,} bytes"
            raise UsageError(message, cause=Cause.TOO_LARGE)
        if "\0" in service:
            raise UsageError("a command for the device cannot hold a NUL character")

    def _speaks_shell_v2(self, deadline: Deadline) -> bool:
        from device_agent._devices.adb.connection import FAILURES

        if self._has_shell_v2 is None:
            with self.server.open(deadline) as connection:
                try:
                    connection.request(f"host-serial:{self.serial}:features")
                    self._has_shell_v2 = "shell_v2" in connection.read_string_block().split(",")
                except FAILURES as error:
                    raise self._not_sent(error) from error
        return self._has_shell_v2

    def _answer_or_drop(self, deadline: Deadline) -> None:
        """A network device that is listed but silent is dropped, to be connected afresh."""
        attach.bring_online(self.server, self.serial, deadline)
        self._has_shell_v2 = None
        try:
            self.shell("true", deadline)
        except ReplyLost as error:
            if error.cause is Cause.DEADLINE and attach.is_network(self.serial):
                attach.disconnect(self.server, self.serial, deadline)
            raise
