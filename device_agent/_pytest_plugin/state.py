"""Holds a pytest process's device, and records each test that uses it."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import pytest

from device_agent._core.errors import DeviceAgentError
from device_agent._core.interruption import INTERRUPTED
from device_agent._core.result import Verdict, overall
from device_agent._core.settings import load_settings
from device_agent._driving.api.device import Device, raise_worst
from device_agent._driving.api.session import Session
from device_agent._pytest_plugin import (
    ASSIGNMENT,
    CASE,
    DEVICE,
    NOTICES,
    flag_values,
    handle_signals,
)
from device_agent._pytest_plugin.verdicts import message_of, quarantine, verdict_of
from device_agent._pytest_plugin.worker_device import WorkerDevice
from device_agent._results.store.run_log import RunLog
from device_agent._results.store.run_model import WHOLE_RUN, CaseRecord, StepRecord

__tracebackhide__ = True
_NOT_TAGS = ("parametrize", "usefixtures", "filterwarnings", "skipif", "xfail")


@dataclass
class _Test:
    case: CaseRecord
    session: Session | None = None
    verdicts: list[Verdict | None] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    own_message: str | None = None

    @property
    def device(self) -> str:
        """The serial of the test's device, or an empty string."""
        return (self.session.device.serial if self.session else None) or ""


class PluginState:
    """The settings, the run's log, the device and the current test of one pytest process."""

    def __init__(self, config: pytest.Config) -> None:
        self._assignment = getattr(config, "workerinput", {}).get(ASSIGNMENT, {})
        self.settings = load_settings(
            **{**flag_values(config), **self._assignment.get("flags", {})}
        )
        controller = config.pluginmanager.get_plugin("device_agent-controller")
        self.log = RunLog(
            self.settings, controller.run_id if controller else self._assignment.get("run_id")
        )
        self._device = WorkerDevice(self.settings, self.log, self._assignment)
        self._test: _Test | None = None
        handle_signals(config)
        if not hasattr(config, "workerinput"):
            self.log.begin(WHOLE_RUN)

    @property
    def is_in_test(self) -> bool:
        """Whether a test that uses the device has begun, and has not been recorded."""
        return self._test is not None

    def begin(self, file: str, name: str, tags: Iterable[str], connection: Any = None) -> Session:
        """Start the record of a test or flow, and return the session that it runs in."""
        quarantined = self.log.is_quarantined(name, file)
        case = CaseRecord(
            name=name, verdict=None, file=file, tags=tuple(tags), quarantined=quarantined
        )
        test = self._test = _Test(case)
        self.log.begin(case)
        session = test.session = self._device.obtain(connection)
        session.begin_test()
        self.log.begin(replace(case, device=test.device))
        return session

    def begin_test(self, item: pytest.Item, connection: Any) -> Device:
        """Start a test that uses the `device` fixture, and return its connected device."""
        file, _, name = item.nodeid.partition("::")
        tags = {marker.name for marker in item.iter_markers()}.difference(_NOT_TAGS)
        session = self.begin(file, name, sorted(tags), connection)
        session.phase = "setup"
        session.attach()
        return Device(session)

    def set_message(self, message: str) -> None:
        """Replace pytest's text of the failure, which would repeat a flow's steps."""
        if self._test:
            self._test.own_message = message

    def interrupt(self) -> DeviceAgentError:
        """Mark the current test as interrupted, and return the error that it ends with."""
        if self._test:
            self._test.case = replace(self._test.case, interrupted=True)
            self._test.own_message = INTERRUPTED
        return DeviceAgentError(INTERRUPTED)

    def end_call(self, error: BaseException | None) -> None:
        """Raise for what the test let pass: soft assertions, doubts and a late crash."""
        session = self._test and self._test.session
        if not session:
            return
        late = session.last_look()
        soft, session.deferred = [*session.deferred, late.result if late else None], []
        doubts = list(session.doubts.values())
        if error is None or not isinstance(error, Exception):
            raise_worst([*soft, *doubts])
            _warn_if_nothing_was_decided(session.steps)
        elif isinstance(error, DeviceAgentError):
            if any(result is not None and result.verdict is Verdict.FAIL for result in soft):
                raise_worst([*soft, getattr(error, "result", None)])
        elif isinstance(error, AssertionError) and doubts:
            # `assert device.check(...)` tripped over a claim that was never decided.
            raise_worst([*soft, *doubts])
        for result in soft:
            if error and result is not None:
                error.add_note(result.describe())

    def end_fixture(self) -> None:
        """Raise for the soft assertions of other fixtures' tear-down."""
        if self._device.session:
            raise_worst(self._device.session.deferred)

    def take_report(self, report: pytest.TestReport) -> None:
        """Note how one phase of the test ended, and record the test after its tear-down."""
        test = self._test
        if test is None:
            return
        setattr(report, DEVICE, test.device)
        if notices := self._device.take_notices():
            setattr(report, NOTICES, notices)
        test.verdicts.append(verdict_of(report))
        if not report.passed:
            test.messages.append(message_of(report))
        started_unix_s = test.case.started_unix_s or report.start
        elapsed_ms = round((report.stop - started_unix_s) * 1000)
        test.case = replace(test.case, started_unix_s=started_unix_s, elapsed_ms=elapsed_ms)
        steps = tuple(test.session.steps) if test.session else ()
        if replace(test.case, verdict=test.verdicts[-1], steps=steps).is_excused:
            quarantine(report)
        if report.when == "teardown":
            self._record(test, report)
        elif test.session:
            test.session.phase = "steps" if report.when == "setup" else "teardown"

    def close(self) -> None:
        """Release the device and close the log."""
        with self.log:
            self._device.close()

    def _record(self, test: _Test, report: pytest.TestReport) -> None:
        self._test = None
        verdict: Verdict | None = overall(filter(None, test.verdicts))
        if verdict is Verdict.PASS and None in test.verdicts:
            verdict = None
        case = replace(
            test.case,
            verdict=verdict if any(test.verdicts) else None,
            device=test.device,
            message="\n\n".join(test.messages) if test.own_message is None else test.own_message,
            steps=tuple(test.session.steps) if test.session else (),
        )
        self.log.add(case)
        if self._assignment:
            setattr(
                report, CASE, self.log.pack(case, with_pictures=not self._assignment["is_child"])
            )


def _warn_if_nothing_was_decided(steps: Iterable[StepRecord]) -> None:
    """Not a failure, since a test may mean to look at a verdict itself."""
    verdicts = {s.verdict for s in steps if s.result is not None and s.result.kind != "action"}
    if verdicts and not verdicts & {Verdict.PASS, Verdict.FAIL}:
        message = "none of this test's claims was decided; use expect(), or assert check()"
        warnings.warn(pytest.PytestWarning(message), stacklevel=1)
