"""Lets a crash, a reboot or a lost lease overturn a step's result."""

from dataclasses import replace

from device_agent._core.errors import DeviceAgentError
from device_agent._core.result import Result, Verdict
from device_agent._driving.actions.health import DeviceProblem
from device_agent._driving.actions.open_device import OpenDevice
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

# Its own allowance, for a step that used all of its time.
_GLANCE_S = 3.0


def take_baseline(context: StepContext) -> None:
    """Read the device's log once, so that what happened before the first step is not reported."""
    if not context.device.health.has_baseline:
        _news(context, patient=True)


def with_device_problems(context: StepContext, result: Result, *, patient: bool = True) -> Result:
    """Overturn the result if the device had a problem. With `patient`, a pass waits to be sure."""
    patient = patient and bool(result)
    try:
        context.device.confirm_lease()
    except DeviceAgentError as error:
        # What the screen showed may have been another job's doing.
        return _overturned(result, Verdict.ERROR, error.cause, str(error))
    try:
        problem = first_problem(context, patient=patient)
    except DeviceAgentError as error:
        reason = f"could not check for a crash or a reboot: {error}"
        return _overturned(result, Verdict.ERROR, error.cause, reason)
    if problem is None:
        return result
    may_be_another_app = problem.package and not _apps(context.device)
    advice = "; name your app to ignore others" if may_be_another_app else ""
    return _overturned(result, Verdict.FAIL, problem.cause, problem.what + advice)


def first_problem(context: StepContext, *, patient: bool) -> DeviceProblem | None:
    """The first new problem that fails the run. Those that do not become notes."""
    device, blocking = context.device, []
    for problem in _news(context, patient=patient):
        if problem.concerns(_apps(device)) and not device.settings.allow_crashes:
            blocking.append(problem)
        else:
            context.note(problem.what)
    trouble = device.health.log_trouble
    if trouble and patient and not blocking and not device.settings.allow_crashes:
        advice = "turn logging on, or go without the check by --allow-crashes"
        raise broken(f"logcat failed ({trouble}); {advice}", Cause.UNSUPPORTED)
    return blocking[0] if blocking else None


def _apps(device: OpenDevice) -> set[str]:
    app = device.health.app or device.settings.app
    return {app.partition("/")[0], *device.health.launched} if app else set()


def _news(context: StepContext, *, patient: bool) -> list[DeviceProblem]:
    if context.device.link is None:
        return []

    def read() -> list[DeviceProblem]:
        left_s = context.deadline.remaining_s if patient else 0.0
        with context.timed("health"):
            return context.device.health.news(context.link, Deadline.after(max(left_s, _GLANCE_S)))

    try:
        return context.persist(read) if patient else read()
    except DeviceAgentError:
        if patient:
            raise
        return []


def _overturned(result: Result, verdict: Verdict, cause: Cause, reason: str) -> Result:
    """Filed as an action's: it is about the device, so no decision on the claim may answer it."""
    return replace(
        result,
        verdict=verdict,
        cause=cause,
        reason=reason,
        kind="action",
        confidence=0.0,
        decided_by=None,
        leaning=None,
        expected=None,
        seen=None,
        witnesses=(),
    )
