"""Holds the device through a Robot run, and keeps a test red that swallowed a doubt."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from robot.api import ContinuableFailure
from robot.result import TestCase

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
        """The current test's errors that are not a plain "no"."""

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
        if self._device:
            with suppress(DeviceAgentError), self.step(None) as unit:
                unit.finish_test()
        troubles, self._troubles = self._troubles, []
        test.tags.add(f"device:{word}" for word in map(_verdict_of, troubles) if word != "fail")
        if unsaid := [str(error) for error in troubles if str(error) not in test.message]:
            test.status = "FAIL"
            test.message = "\n\n".join(filter(None, [test.message, *unsaid]))

    def close(self) -> None:
        if self._device:
            self._device.close()

    def _note(self, error: DeviceAgentError) -> None:
        if isinstance(error, ClaimNotPassed):
            show_evidence(error.result)
        if not isinstance(error, ClaimFailed) or error.cause in FINDINGS:
            self._troubles.append(error)


def _verdict_of(error: DeviceAgentError) -> str:
    return error.result.verdict if isinstance(error, ClaimNotPassed) else "error"
