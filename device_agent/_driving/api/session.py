"""A run's hold on one device. Flows, pytest, the commands and `connect` all go through it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from device_agent._checking.budget import RunBudget
from device_agent._checking.trail import Trail
from device_agent._core.errors import UsageError
from device_agent._core.interruption import INTERRUPTED
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._devices.adb.link import Link
from device_agent._driving.actions.device_problems import take_baseline
from device_agent._driving.actions.open_device import OpenDevice
from device_agent._driving.actions.recovery import Hook
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.step_runner import late_problem, run_step
from device_agent._driving.actions.steps import Looking, Step
from device_agent._results.store.evidence_request import region_of
from device_agent._results.store.run_model import StepRecord

if TYPE_CHECKING:
    from device_agent._results.store.run_log import RunLog

Phase = Literal["setup", "steps", "teardown"]


class Session:
    """Performs steps on one device, for one thread at a time.

    With a log, each step is kept with its picture for reports.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        device: Any = None,
        log: "RunLog | None" = None,
        budget: RunBudget | None = None,
    ) -> None:
        link = None if device is None else Link.from_device(device)
        self.device = OpenDevice(
            settings, link=link, run_id=log.run_id if log else None, budget=budget
        )
        self.steps: list[StepRecord] = []
        """Of the current test; kept only with a log."""
        self.deferred: list[Result] = []
        """What did not pass without stopping the test: soft assertions."""
        self.doubts: dict[str, Result] = {}
        """Undecided claims that the test took for false."""
        self.last_trail = Trail()
        """For recording a step that was performed without."""
        self.phase: Phase = "steps"
        self._log = log

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def attach(self) -> None:
        """Reach the device now, and not at the first step. Raises DeviceError."""
        self.device.reserve()
        context = StepContext(self.device)
        if self.device.needs_adb:
            context.attach()
        take_baseline(context)

    def begin_test(self, *, app: str | None = None, recovery: Hook | None = None) -> None:
        """Forget the last test, and name this one's app and recovery hook."""
        self.steps, self.deferred, self.doubts = [], [], {}
        self.device.health.app, self.device.health.launched = app, set()
        self.device.effects.begin_test()
        self.device.recovery.hook = recovery
        if recovery:
            self.device.recovery.gave_up = False

    def perform(
        self,
        step: Step,
        *,
        location: str = "",
        folder: Path = Path(),
        restart: Callable[[], object] | None = None,
        recorded: bool = True,
        bypass_cache: bool = False,
        awaits_effect: bool = False,
        in_flow: bool = False,
        followed_by: Sequence[Looking] = (),
    ) -> StepRecord:
        """Run a step, and keep its record. `StepContext` explains most of the options.

        `in_flow` promises that nothing but steps has acted on the device since the last one.
        """
        inputs = self.device.effects.inputs
        if inputs.last and inputs.last.is_on_its_way:
            raise UsageError(f"{step.title}: put this after the stimulus block, not inside it")
        if not in_flow:
            inputs.doubt_until(time.monotonic())
        started_unix_s, began_s = time.time(), time.perf_counter()
        context = StepContext(
            self.device,
            folder=folder,
            restart=restart,
            recorded=recorded,
            bypass_cache=bypass_cache,
            title=step.title,
            awaits_effect=awaits_effect,
            followed_by=followed_by,
        )
        try:
            result = run_step(context, step)
        except KeyboardInterrupt:
            cut_short = StepRecord(
                title=step.title,
                verdict=Verdict.ERROR,
                location=location,
                started_unix_s=started_unix_s,
                elapsed_ms=round((time.perf_counter() - began_s) * 1000),
                reason=INTERRUPTED,
            )
            self.keep(cut_short)
            raise
        self.last_trail, picture = context.trail, None
        if self._log and context.seen and self.device.settings.evidence != "none":
            with context.timed("record"):
                region = region_of(context.trail.request)
                picture = self._log.keep_picture(context.seen.view, result.boxes, region)
        record = replace(
            _record_of(result),
            title=step.title,
            location=location,
            started_unix_s=started_unix_s,
            elapsed_ms=round((time.perf_counter() - began_s) * 1000),
            picture=picture,
            notes=tuple(context.notes),
            timings_ms={part: round(s * 1000) for part, s in context.timings_s.items()},
        )
        return self.keep(record)

    def last_look(self) -> StepRecord | None:
        """A crash or a reboot that came after the last step."""
        result = late_problem(self.device)
        if result is None:
            return None
        return self.keep(replace(_record_of(result), started_unix_s=time.time()))

    def keep(self, record: StepRecord) -> StepRecord:
        """Add a record to the current test, in the current phase."""
        record = replace(record, phase=self.phase)
        if self._log:
            self.steps.append(record)
        return record

    def amend(self, record: StepRecord) -> StepRecord:
        """Put a record in the place of the last one."""
        del self.steps[-1:]
        return self.keep(record)

    def close(self) -> None:
        """Let go of the device."""
        self.device.close()


def _record_of(result: Result) -> StepRecord:
    # An action that passed has only its notes to tell.
    reason = "" if result and result.kind == "action" else result.reason
    return StepRecord(
        title=result.claim, verdict=result.verdict, cause=result.cause, reason=reason, result=result
    )
