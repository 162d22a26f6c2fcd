"""The controller's side of a run under pytest-xdist: how many workers, and one merged record."""

import os
import signal
import socket
import sys
from collections.abc import Generator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._pytest_plugin import (
    ASSIGNMENT,
    CASE,
    DEVICE,
    STATE,
    STATUS,
    flag_values,
    handle_signals,
    state_of,
)
from device_agent._results.store.run_id import new_run_id

_LOOPBACK = ("127.0.0.1", "localhost")
_ANSWER_S = 1.0


def worker_count(config: pytest.Config, usual: int) -> int:
    """One for each device. A run that may be about something else never gets fewer than usual."""
    if not _is_about_devices(config) and not _adb_is_running():
        return usual
    with suppress(DeviceAgentError):
        count = len(_local_serials(config))
        is_exact = _is_about_devices(config) or config.getoption("dist") == "each"
        return count if is_exact else max(usual, count)
    return usual


class Controller:
    def __init__(self, config: pytest.Config) -> None:
        self.run_id = new_run_id()
        self._config = config
        self._specs: list[Any] = []
        self._devices: dict[str, str] = {}
        self._children: dict[Any, int] = {}
        """The workers on this host that have not ended, with their process ids."""
        self._is_about_devices = _is_about_devices(config)
        if self._is_about_devices:
            handle_signals(config)

    @pytest.hookimpl(trylast=True)
    def pytest_configure_node(self, node: Any) -> None:
        """A worker that replaces a crashed one has its spec, and so its slot."""
        spec = node.gateway.spec
        if not any(spec is known for known in self._specs):
            self._specs.append(spec)
        neighbours = [id(known) for known in self._specs if _host(known) == _host(spec)]
        assignment = node.workerinput.setdefault(ASSIGNMENT, {})
        assignment.update(
            run_id=self.run_id,
            slot=neighbours.index(id(spec)),
            workers=node.workerinput["workercount"],
            each=self._config.getoption("dist") == "each",
            is_child=bool(spec.popen),
            is_about_devices=self._is_about_devices,
        )
        if spec.popen and not spec.via:
            asked = node.gateway.remote_exec("import os; channel.send(os.getpid())")
            self._children[node] = asked.receive()
            asked.waitclose()
        if assignment["each"] and spec.popen and "serials" not in assignment:
            assignment["serials"] = self._serials

    def pytest_testnodedown(self, node: Any) -> None:
        self._children.pop(node, None)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        try:
            return (yield)
        except KeyboardInterrupt:
            with suppress(KeyboardInterrupt):  # A second one ends the wait.
                self._stop_children()
            raise

    def _stop_children(self) -> None:
        """Interrupt the workers and await their tear-down, which pytest-xdist would cut short."""
        nodes = [
            n for n in self._children if self._is_about_devices or n.gateway.id in self._devices
        ]
        # On Windows this would kill them, and the console's Ctrl-C has reached them all.
        for node in nodes if sys.platform != "win32" else ():
            with suppress(ProcessLookupError):
                os.kill(self._children[node], signal.SIGTERM)
        for node in nodes:
            with suppress(EOFError, node.channel.RemoteError):
                node.channel.waitclose()

    @cached_property
    def _serials(self) -> list[str]:
        """Listed once, or a device that left would shift the others onto the wrong workers."""
        with suppress(DeviceAgentError):
            return _local_serials(self._config) if _adb_is_running() else []
        return []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if device := getattr(report, DEVICE, ""):
            self._devices[report.node.gateway.id] = device
            state_of(self._config)  # From now on, the run is on record as unfinished.
        if (case := getattr(report, CASE, None)) and not report.node.gateway.spec.popen:
            state_of(self._config).log.add_packed(case)

    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        """Record the test that a worker died in, with the reason."""
        device = self._devices.get(report.node.gateway.id, "")
        if not (device or STATE in self._config.stash or self._is_about_devices):
            return
        from device_agent._core.result import Verdict
        from device_agent._results.store.run_model import CaseRecord

        file, _, name = crashitem.partition("::")
        case = CaseRecord(
            name=name,
            verdict=Verdict.ERROR,
            file=file,
            device=device,
            interrupted=True,
            message=str(report.longrepr),
        )
        log = state_of(self._config).log
        log.add(case)
        setattr(report, STATUS, "error")
        setattr(report, CASE, log.pack(case))


def _host(spec: Any) -> str:
    if spec.ssh:
        return str(spec.ssh).split()[-1].rpartition("@")[2]
    host = str(spec.socket or "").rpartition(":")[0]
    return "" if host in _LOOPBACK else host


def _is_about_devices(config: pytest.Config) -> bool:
    here = Path.cwd()
    return any(config.getoption(f"device_{name}") for name in ("flows", "report", "junit")) or (
        any(flag_values(config).values())
        or any((folder / "device_agent.toml").is_file() for folder in (here, *here.parents))
    )


def _adb_is_running() -> bool:
    """Asked directly, so that an unrelated run neither starts a server nor loads adbutils."""
    from device_agent._devices.adb.server import AdbServer

    with suppress(OSError, UsageError):
        server = AdbServer.from_environment()
        with socket.create_connection((server.host, server.port), _ANSWER_S):
            return True
    return False


def _local_serials(config: pytest.Config) -> list[str]:
    from device_agent._core.settings import load_settings
    from device_agent._devices.adb.server import AdbServer
    from device_agent._devices.leases.serials import farm_serials

    return farm_serials(load_settings(**flag_values(config)), AdbServer.from_environment())
