"""A pytest process's device, and the record of each test that uses it."""

from dataclasses import dataclass, field, replace
from typing import Any

import pytest

from device_agent._api.device import Device, raise_worst
from device_agent._api.session import Session
from device_agent._core.errors import DeviceAgentError
from device_agent._core.result import Verdict, overall
from device_agent._core.settings import Settings, load_settings
from device_agent._judging.budget import Budget
from device_agent._pytest_plugin.verdicts import message_of, quarantine, verdict_of
from device_agent._records.run_log import RunLog
from device_agent._records.run_model import CaseRecord

__tracebackhide__ = True
_OPTIONS = ("serial", "profile", "no_hierarchy", "app", "local_only", "sidecar", "out", "evidence")
_NOT_TAGS = ("parametrize", "usefixtures", "filterwarnings", "skipif", "xfail")


@dataclass
class _Test:
    case: CaseRecord
    session: Session | None = None
    verdicts: list[Verdict | None] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)


class Bench:
    def __init__(self, config: pytest.Config) -> None:
        self.settings = _settings(config)
        self.log = RunLog(self.settings)
        self._budget = Budget(self.settings)
        self._session: Session | None = None
        self._connection: Any = None
        self._test: _Test | None = None

    def begin(self, item: pytest.Item, connection: Any) -> Device:
        file, _, name = item.nodeid.partition("::")
        tags = {marker.name for marker in item.iter_markers()}.difference(_NOT_TAGS)
        quarantined = self.log.is_quarantined(name, file)
        case = CaseRecord(
            name=name, verdict=None, file=file, tags=tuple(sorted(tags)), quarantined=quarantined
        )
        test = self._test = _Test(case)
        session = test.session = self._obtain(connection)
        session.begin_test()
        session.phase = "setup"
        session.attach()
        return Device(session)

    def end_call(self, error: BaseException | None) -> None:
        """Raises for what the test let pass: soft assertions, doubts and a late crash."""
        session = self._test and self._test.session
        if not session:
            return
        late = session.last_look()
        soft, session.deferred = [*session.deferred, late and late.result], []
        doubts = list(session.doubts.values())
        if error is None or not isinstance(error, Exception):
            raise_worst([*soft, *doubts])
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
        """Raises for the soft assertions of other fixtures' tear-down."""
        if self._session:
            raise_worst(self._session.deferred)

    def take(self, report: pytest.TestReport) -> None:
        test = self._test
        if test is None:
            return
        test.verdicts.append(verdict_of(report))
        if not report.passed:
            test.messages.append(message_of(report))
        started_unix_s = test.case.started_unix_s or report.start
        elapsed_ms = round((report.stop - started_unix_s) * 1000)
        test.case = replace(test.case, started_unix_s=started_unix_s, elapsed_ms=elapsed_ms)
        if report.failed and test.case.quarantined:
            quarantine(report)
        if report.when == "teardown":
            self._record(test)
        elif test.session:
            test.session.phase = "steps" if report.when == "setup" else "teardown"

    def close(self) -> None:
        with self.log:
            if self._session:
                self._session.close()

    def _obtain(self, connection: Any) -> Session:
        """The one place where a test gets its device."""
        if self._session is None or connection is not self._connection:
            if self._session:
                self._session.close()
            self._session = Session(
                self.settings, device=connection, log=self.log, budget=self._budget
            )
            self._connection = connection
        return self._session

    def _record(self, test: _Test) -> None:
        self._test = None
        verdict: Verdict | None = overall(filter(None, test.verdicts))
        if verdict is Verdict.PASS and None in test.verdicts:
            verdict = None
        session = test.session
        self.log.add(
            replace(
                test.case,
                verdict=verdict if any(test.verdicts) else None,
                device=(session and session.rig.serial) or "",
                message="\n\n".join(test.messages),
                steps=tuple(session.steps) if session else (),
            )
        )


def _settings(config: pytest.Config) -> Settings:
    flags = {name: config.getoption(f"device_{name}") for name in _OPTIONS}
    return load_settings(models=config.getoption("device_model"), **flags)
