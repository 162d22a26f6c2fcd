"""Runs flows on many devices, by handing them to pytest-xdist."""

import io
import json
import logging
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from device_agent._core.errors import DeviceAgentError
from device_agent._results.store.run_model import CaseRecord
from device_agent._results.store.stored import build, loads

# None of the user's own pytest set-up applies to a run of flows.
_ENVIRONMENT = {"PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
_PLUGINS = ("xdist.plugin", "device_agent._pytest_plugin", "no:cacheprovider", "no:logging")


@dataclass(frozen=True, kw_only=True)
class SpreadRun:
    """A run of flows over several devices."""

    paths: Sequence[Path]
    variables: Sequence[str]
    tags: Sequence[str]
    flags: Mapping[str, object]
    """As `load_settings` takes them."""
    serials: Sequence[str]
    flow_count: int
    each: bool
    fail_fast: bool

    @property
    def repeats(self) -> int:
        """How many times each flow runs."""
        return len(self.serials) if self.each else 1

    def run(self, run_id: str, show: Callable[[CaseRecord], None]) -> list[CaseRecord]:
        """Run the flows, and call `show` with each one's record. Raises if any went missing."""
        import pytest

        listener, said = _Listener(self, show), io.StringIO()
        environment = {**_ENVIRONMENT, "DEVICE_AGENT_RECORDS_RUN": run_id}
        with tempfile.TemporaryDirectory() as empty, _set(environment), redirect_stdout(said):
            Path(empty, "pytest.ini").touch()
            code = pytest.main(self._arguments(empty), plugins=[listener])
        if code == pytest.ExitCode.INTERRUPTED and not listener.stopped_early:
            raise KeyboardInterrupt
        ended, expected = len(listener.cases), self.flow_count * self.repeats
        if ended < expected and not listener.stopped_early:
            last_words = " ".join(said.getvalue().strip().splitlines()[-3:])
            raise DeviceAgentError(f"only {ended} of {expected} flows ran: {last_words}")
        return listener.cases

    def _arguments(self, empty: str) -> list[str]:
        workers = len(self.serials) if self.each else min(len(self.serials), self.flow_count)
        return [
            *(empty, "--noconftest", "--capture=no", f"-c{empty}/pytest.ini", f"--rootdir={empty}"),
            "--disable-plugin-autoload",
            *(f"-p{name}" for name in _PLUGINS),
            *("-n", str(workers), "--dist", "each" if self.each else "worksteal"),
            *(["--exitfirst"] if self.fail_fast else []),
            *(f"--device-flows={path}" for path in self.paths),
            *(f"--device-var={pair}" for pair in self.variables),
            *(f"--device-tag={tag}" for tag in self.tags),
        ]


class _Listener:
    def __init__(self, spread: SpreadRun, show: Callable[[CaseRecord], None]) -> None:
        self._spread, self._show, self._stdout = spread, show, sys.stdout
        self._notices: set[str] = set()
        self.cases: list[CaseRecord] = []
        self.stopped_early = False

    def pytest_configure_node(self, node: Any) -> None:
        from device_agent._pytest_plugin import ASSIGNMENT

        flags = json.loads(json.dumps(self._spread.flags, default=str))
        assignment = node.workerinput.setdefault(ASSIGNMENT, {})
        assignment.update(flags=flags, serials=list(self._spread.serials))

    def pytest_runtest_logreport(self, report: Any) -> None:
        from device_agent._pytest_plugin import CASE, NOTICES

        self.stopped_early |= self._spread.fail_fast and report.failed
        for line in set(getattr(report, NOTICES, ())) - self._notices:
            self._notices.add(line)
            logging.getLogger(__name__).warning("%s", line)
        if packed := getattr(report, CASE, None):
            self.cases.append(build(CaseRecord, loads(packed)["case"]))
            with redirect_stdout(self._stdout):
                self._show(self.cases[-1])


@contextmanager
def _set(variables: dict[str, str]) -> Iterator[None]:
    earlier = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(earlier)
