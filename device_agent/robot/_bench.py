"""Holds the device through a Robot run, and keeps a test red that swallowed a doubt."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from robot.api import ContinuableFailure
from robot.result import Keyword, TestCase, TestSuite

from device_agent import ClaimFailed, ClaimNotPassed, Device, DeviceAgentError, connect
from device_agent.robot._log import in_output_folder, show_evidence
from device_agent_protos.causes import FINDINGS


class Bench:
    """The library's listener."""

    ROBOT_LISTENER_API_VERSION = 3

    def __init__(self, serial: str | None, settings: Mapping[str, Any]) -> None:
        self._serial, self._settings = serial, settings
        self._device: Device | None = None
        self._troubles: list[DeviceAgentError] = []
        """The errors of the current test or suite fixture that are not a plain "no"."""

    @contextmanager
    def step(self, display: str | None, *, soft: bool = False) -> Iterator[Device]:
        try:
            if self._device is None:
                settings = {"out": in_output_folder("evidence"), **self._settings}
                self._device = connect(self._serial, **settings)
            yield self._device.display(display) if display else self._device
        except DeviceAgentError as error:
            self._note(error)
            if soft and isinstance(error, ClaimNotPassed) and error.result.kind != "action":
                raise ContinuableFailure(str(error)) from None
            raise

    def end_test(self, _: object, test: TestCase) -> None:
        troubles = self._finish(test)
        test.tags.add(f"device:{word}" for word in map(_verdict_of, troubles) if word != "fail")

    def end_keyword(self, _: object, keyword: Keyword) -> None:
        """A suite's setup or teardown that fails takes the suite's tests with it."""
        if isinstance(keyword.parent, TestSuite):
            self._finish(keyword)

    def close(self) -> None:
        if self._device:
            self._device.close()

    def _finish(self, outcome: TestCase | Keyword) -> list[DeviceAgentError]:
        """Look for a late crash, and fail a test or fixture that had troubles. Return them."""
        if self._device:
            with suppress(DeviceAgentError), self.step(None) as unit:
                unit.finish_test()
        troubles, self._troubles = self._troubles, []
        if troubles:
            unsaid = [str(error) for error in troubles if str(error) not in outcome.message]
            outcome.status = "FAIL"
            outcome.message = "\n\n".join(filter(None, [outcome.message, *unsaid]))
        return troubles

    def _note(self, error: DeviceAgentError) -> None:
        if isinstance(error, ClaimNotPassed):
            show_evidence(error.result)
        if not isinstance(error, ClaimFailed) or error.cause in FINDINGS:
            self._troubles.append(error)


def _verdict_of(error: DeviceAgentError) -> str:
    return error.result.verdict if isinstance(error, ClaimNotPassed) else "error"
