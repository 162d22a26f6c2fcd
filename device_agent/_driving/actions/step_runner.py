"""Doing one step, whatever its kind, and giving it a result."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from device_agent._checking.trail import Trail
from device_agent._checking.wire import attempt_from_wire
from device_agent._core.errors import DeviceAgentError, DeviceError, UsageError
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._driving.actions import steps
from device_agent._driving.actions.asserting import Assertion
from device_agent._driving.actions.device_problems import DeviceProblems
from device_agent._driving.actions.host import run_on_host
from device_agent._driving.actions.open_device import OpenDevice
from device_agent._driving.actions.progress import Progress
from device_agent._driving.actions.stopped import Stopped
from device_agent._driving.actions.system import ask_to_reboot, await_boot
from device_agent._driving.actions.verbs import HANDLERS
from device_agent_protos.clock import Deadline

# A head unit can take minutes to boot, and a large app to install.
_SLOW_STEP_S = 300.0


@dataclass(frozen=True, kw_only=True)
class StepOptions:
    """How a step is done, apart from what it says."""

    folder: Path = Path()
    """Where a host command runs."""
    restart: Callable[[], object] | None = None
    """What a reboot step calls in place of `reboot`."""
    recorded: bool = True
    """If not, the result gets no evidence, ticket or place in the history."""
    fresh: bool = False


def time_allowed_s(step: steps.Step, settings: Settings) -> float:
    """A timeout that the user set is final; the default one makes room for what must take time."""
    if isinstance(step, steps.Sleep):
        return step.sleep
    if step.timeout or "timeout" in settings.model_fields_set:
        return step.timeout or settings.timeout
    if isinstance(step, steps.Reboot | steps.Install) or getattr(step, "reboots", False):
        return _SLOW_STEP_S
    spans: list[float] = [getattr(step, name, 0.0) for name in ("wait", "holds", "seconds")]
    return settings.timeout + sum(spans)


class StepRunner:
    def __init__(self, rig: OpenDevice) -> None:
        self.rig = rig
        self.findings = DeviceProblems(rig)

    def perform(self, step: steps.Step, manner: StepOptions) -> tuple[Result, Progress]:
        """Only bad usage raises. All else that goes wrong is the result's verdict."""
        refusal = self._reserve()
        deadline = Deadline.after(time_allowed_s(step, self.rig.settings))
        progress, began_s = Progress(deadline=deadline), time.perf_counter()
        conclude = partial(self._conclude, step, manner, progress, began_s)
        link = self.rig.link
        generation = link.generation if link else 0
        try:
            if refusal:
                raise refusal
            if isinstance(step, steps.Expect):
                self._begin(step, progress)
                result = Assertion(self.rig, step, progress, conclude, manner.fresh).run()
            else:
                self._act(step, manner, progress)
                result = conclude(self._result(step, progress), _trail(progress))
        except UsageError:
            raise
        except DeviceAgentError as error:
            result = conclude(self._result(step, progress, error), _trail(progress))
        if link and link.generation != generation and not _restarts(step):
            progress.note("the link dropped, and was reconnected")
        return result, progress

    def last_look(self) -> Result | None:
        """A crash or a reboot since the last step, if there was one."""
        progress = Progress(deadline=Deadline.after(0))
        clean = Result(claim="the device stays up", verdict=Verdict.PASS, device=self.rig.serial)
        result = self.findings.apply(clean, progress, patient=False)
        return None if result else self.rig.recorder.commit(result, Trail())

    def _reserve(self) -> DeviceError | None:
        try:
            self.rig.reserve()
        except DeviceError as error:
            return error
        return None

    def _begin(self, step: steps.Step, progress: Progress) -> None:
        if not (isinstance(step, steps.Expect) and self.rig.settings.camera and not step.display):
            self.rig.attach(progress)
        self.findings.begin(progress)

    def _act(self, step: steps.Step, manner: StepOptions, progress: Progress) -> None:
        if isinstance(step, steps.Sleep):
            time.sleep(step.sleep)
        elif _restarts(step):
            self._restart(step, manner, progress)
        elif isinstance(step, steps.Host):
            progress.output = run_on_host(step, manner.folder, self.rig.serial, progress.deadline)
        else:
            self._begin(step, progress)
            if isinstance(step, steps.Launch):
                self.findings.launched.add(step.launch.partition("/")[0])
            HANDLERS[type(step)](self.rig.job(step.display, progress), step)

    def _restart(self, step: steps.Step, manner: StepOptions, progress: Progress) -> None:
        rig, is_own = self.rig, isinstance(step, steps.Reboot) and not manner.restart
        try:
            rig.attach(progress)
        except DeviceAgentError:
            if is_own:
                raise
        # A reboot wipes the log, so this is the last chance to see a crash.
        if finding := self.findings.first(progress, patient=is_own):
            raise Stopped(Verdict.FAIL, finding.cause, finding.what)
        boot_id = rig.health.boot_id if rig.health.has_baseline else None
        if isinstance(step, steps.Host):
            progress.output = run_on_host(step, manner.folder, rig.serial, progress.deadline)
        elif manner.restart:
            manner.restart()
        else:
            ask_to_reboot(rig.job(None, progress))
        rig.health.allow_reboot()
        with progress.timed("boot"):
            await_boot(rig.attach(progress, patient=True), progress.deadline, after=boot_id)

    def _conclude(
        self,
        step: steps.Step,
        manner: StepOptions,
        progress: Progress,
        began_s: float,
        result: Result,
        trail: Trail,
    ) -> Result:
        # The device may be off on purpose between two host commands.
        if not isinstance(step, steps.Host | steps.Sleep) or _restarts(step):
            result = self.findings.apply(result, progress)
        result = replace(result, elapsed_ms=round((time.perf_counter() - began_s) * 1000))
        if isinstance(step, steps.Type) and step.secret:
            result = replace(result, reason=result.reason.replace(step.type, "(secret)"))
        progress.trail = trail
        is_routine = result and result.kind == "action" and not result.cloud_calls
        if is_routine or not manner.recorded:
            return result
        with progress.timed("record"):
            return self.rig.recorder.commit(result, trail)

    def _result(
        self, step: steps.Step, progress: Progress, error: DeviceAgentError | None = None
    ) -> Result:
        seen, attempts = progress.seen, tuple(map(attempt_from_wire, progress.attempts))
        is_claim = isinstance(step, steps.Expect)
        result = Result(
            claim=step.expect if isinstance(step, steps.Expect) else step.title,
            verdict=Verdict.PASS,
            kind=None if is_claim else "action",
            reason="; ".join(progress.notes),
            decided_by=progress.found_by,
            seen=progress.output,
            boxes=progress.boxes,
            attempts=attempts,
            cloud_calls=len(attempts),
            cost=sum(attempt.cost for attempt in attempts),
            assertion_id=step.id,
            source=progress.source.kind if progress.source else None,
            device=progress.source.name if progress.source else self.rig.serial,
            hierarchy=seen.hierarchy.origin if seen and seen.hierarchy else None,
        )
        if error is None:
            return result
        result = replace(result, verdict=Verdict.ERROR, cause=error.cause, reason=str(error))
        if isinstance(error, Stopped):
            return replace(result, verdict=error.verdict, expected=error.expected, seen=error.seen)
        return result


def _restarts(step: steps.Step) -> bool:
    return isinstance(step, steps.Reboot) or (isinstance(step, steps.Host) and step.reboots)


def _trail(progress: Progress) -> Trail:
    return Trail(observation=progress.seen, source=progress.source)
