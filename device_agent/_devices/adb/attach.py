"""Choosing a device, and bringing it online."""

import re
from contextlib import suppress

from device_agent._core.errors import UsageError
from device_agent._devices.adb.errors import NotSent
from device_agent._devices.adb.server import AdbServer
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.retry import Effect, Situation, Trouble, retry_or_not

_NETWORK_SERIAL = re.compile(r"(\[[0-9a-fA-F:.%\w]+\]|[\w.-]+):\d{1,5}")
_BARE_ADDRESS = re.compile(r"\d{1,3}(\.\d{1,3}){3}")
_COMING_UP = ("connecting", "authorizing")
_MAX_POLLS = 5


def is_network(serial: str) -> bool:
    return _NETWORK_SERIAL.fullmatch(serial) is not None


def choose_serial(server: AdbServer, serial: str | None, deadline: Deadline) -> str:
    """Never a guess among several: the wrong device could pass a claim."""
    if serial := (serial or "").strip():
        if not serial.isprintable() or len(serial) > 255:
            raise UsageError(f"{serial[:40]!r} is not a device's serial")
        if is_network(serial) and not 0 < int(serial.rpartition(":")[2]) < 2**16:
            raise UsageError(f"{serial}: a port is from 1 to 65535")
        return f"{serial}:5555" if _BARE_ADDRESS.fullmatch(serial) else serial
    serials = [device.serial for device in server.devices(deadline)]
    if not serials:
        raise NotSent(
            "no device is attached; plug one in, give --serial HOST:PORT, "
            "or try `device_agent simulate`",
            cause=Cause.NO_DEVICE,
        )
    if len(set(serials)) > 1:
        raise NotSent(
            f"several devices are attached ({', '.join(serials)}); choose one with --serial",
            cause=Cause.SEVERAL_DEVICES,
        )
    return serials[0]


def bring_online(server: AdbServer, serial: str, deadline: Deadline) -> None:
    """Connects a network device if need be. Raises NotSent unless adb can then use it."""
    state = _state(server, serial, deadline)
    connecting = is_network(serial) and state in (None, "offline")
    if connecting:
        _connect(server, serial, deadline, listed=state is not None)
        state = _state(server, serial, deadline)
    for failures in range(1, _MAX_POLLS + 1):
        decision = retry_or_not(
            Situation(
                effect=Effect.READ,
                trouble=Trouble.DEVICE_NOT_FOUND,
                just_connected=state in _COMING_UP or (connecting and state in (None, "offline")),
                failures=failures,
                first_delay_s=0.05,
            )
        )
        if not decision.retry or decision.delay_s >= deadline.remaining_s:
            break
        deadline.sleep(decision.delay_s)
        state = _state(server, serial, deadline)
    if state != "device":
        raise unusable(serial, state)


def disconnect(server: AdbServer, serial: str, deadline: Deadline) -> None:
    with suppress(NotSent):  # It was not connected.
        server.ask(f"host:disconnect:{serial}", deadline)


def unusable(serial: str, state: str | None) -> NotSent:
    """Why a device in this state cannot be used, and how to mend that."""
    match state:
        case None:
            problem = "not found; `device_agent devices` lists what is attached"
            cause = Cause.NO_DEVICE
        case "unauthorized" | "authorizing":
            problem = "unauthorized; accept the USB debugging prompt on its screen"
            cause = Cause.DEVICE_UNAUTHORIZED
        case "no permissions":
            problem = "no permission to open its USB port; add a udev rule for it"
            cause = Cause.DEVICE_UNAUTHORIZED
        case "offline" | "connecting":
            problem = "offline; check its power and its cable or network"
            cause = Cause.DEVICE_OFFLINE
        case _:
            problem, cause = f"in {state} mode; boot it into Android", Cause.DEVICE_OFFLINE
    return NotSent(f"{serial}: {problem}", cause=cause)


def _state(server: AdbServer, serial: str, deadline: Deadline) -> str | None:
    states = [device.state for device in server.devices(deadline) if device.serial == serial]
    if len(states) > 1:
        problem = "several devices have this serial; unplug one, or connect it over the network"
        raise NotSent(f"{serial}: {problem}", cause=Cause.SEVERAL_DEVICES)
    return states[0] if states else None


def _connect(server: AdbServer, serial: str, deadline: Deadline, *, listed: bool) -> None:
    if listed:  # adb would answer "already connected", and leave it offline.
        disconnect(server, serial, deadline)
    try:
        answer = server.ask(f"host:connect:{serial}", deadline)
    except NotSent as error:
        if deadline.expired:
            raise unusable(serial, "offline") from error
        raise
    # Failure arrives as text. Without a reason, the device's listed state tells more.
    if reason := re.match(r"(?:failed|unable|cannot) .*: (.+)", answer):
        raise NotSent(f"{serial}: cannot connect: {reason[1].strip()}", cause=Cause.NO_DEVICE)
