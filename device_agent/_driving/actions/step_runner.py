"""Runs one step, whatever its kind, and gives it a result."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from device_agent._checking.trail import Trail
from device_agent._checking.wire import attempt_from_wire
from device_agent._core.errors import DeviceAgentError, DeviceError, UsageError
from device_agent._core.reading import as_reading
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._driving.actions import steps
from device_agent._driving.actions.asserting import (
    checker_for,
    expect,
    is_judged_externally,
    never,
    read,
)
from device_agent._driving.actions.device_problems import (
    first_problem,
    take_baseline,
    with_device_problems,
)
from device_agent._driving.actions.host import run_on_host
from device_agent._driving.actions.open_device import OpenDevice
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import Stopped
from device_agent._driving.actions.system import ask_to_reboot, await_boot
from device_agent._driving.actions.users import await_unlocked
from device_agent._driving.actions.verbs import HANDLERS
from device_agent_protos.clock import Deadline

# A head unit can take minutes to boot, and a large app to install.
_SLOW_STEP_S = 300.0
_GLANCE_S = 8.0
_SPANS = ("wait", "holds", "within", "seconds")


def time_allowed_s(step: steps.Step, settings: Settings) -> float:
    """The step's time limit. One that the user set is final; the default makes room for waits."""
    if isinstance(step, steps.Sleep):
        return step.sleep
    if step.timeout or "timeout" in settings.model_fields_set:
        return step.timeout or settings.timeout
    if isinstance(step, steps.Reboot | steps.Install) or getattr(step, "reboots", False):
        return _SLOW_STEP_S
    spans: list[float] = [getattr(step, name, None) or 0.0 for name in _SPANS]
    return settings.timeout + sum(spans)


def run_step(context: StepContext, step: steps.Step) -> Result:
    """Do the step. Only bad usage raises; all else that goes wrong is the result's verdict."""
    refusal = _reserve(context.device)
    # Set only now, since waiting for the lease is no part of the step's time.
    context.deadline = Deadline.after(time_allowed_s(step, context.device.settings))
    conclude = partial(_conclude, context, step, time.perf_counter())
    link = context.device.link
    generation = link.generation if link else 0
    try:
        if refusal:
            raise refusal
        if isinstance(step, steps.Expect):
            _begin(context, step)
            result = expect(context, step, conclude)
        elif isinstance(step, steps.Never):
            _begin(context, step)
            result = conclude(*never(context, step))
        elif isinstance(step, steps.Read):
            _begin(context, step)
            result = conclude(*read(context, step))
        else:
            open_screens(context.device, context.followed_by)
            _act(context, step)
            result = conclude(_result(context, step), _trail(context))
    except UsageError:
        raise
    except DeviceAgentError as error:
        result = conclude(_result(context, step, error), _trail(context))
    if link and link.generation != generation and not _restarts(step):
        context.note("the link dropped, and was reconnected")
    for note in context.device.effects.take_stream_notes():
        context.note(note)
    return result


def open_screens(device: OpenDevice, later: Sequence[steps.Looking]) -> None:
    """Take a first look for these steps before their input, since opening a screen is slow."""
    for step in later:
        context = StepContext(device)
        context.deadline = context.deadline.within(_GLANCE_S)
        # The input may be what switches the device on, and the step itself reports any trouble.
        if device.link or not device.recovery.hook:
            with suppress(DeviceAgentError):
                checker_for(context, step).timeline.current(context.deadline)


def late_problem(device: OpenDevice) -> Result | None:
    """Record and return a crash or a reboot since the last step, if there was one."""
    clean = Result(claim="the device stays up", verdict=Verdict.PASS, device=device.serial)
    context = StepContext(device)
    _await_effect_if_reachable(context)
    result = with_device_problems(context, clean, patient=False)
    return None if result else device.recorder.finish(result, Trail(source=device.any_source))


def _reserve(device: OpenDevice) -> DeviceError | None:
    try:
        device.reserve()
    except DeviceError as error:
        return error
    return None


def _begin(context: StepContext, step: steps.Step) -> None:
    if not (isinstance(step, steps.Looking) and is_judged_externally(context, step)):
        context.attach()
    take_baseline(context)


def _act(context: StepContext, step: steps.Step) -> None:
    device = context.device
    if isinstance(step, steps.Sleep):
        time.sleep(step.sleep)
    elif _restarts(step):
        _restart(context, step)
    elif isinstance(step, steps.Host):
        _await_effect_if_reachable(context)
        _run_on_host(context, step)
    else:
        _begin(context, step)
        if isinstance(step, steps.Launch):
            device.health.launched.add(step.launch.partition("/")[0])
        context.use_display(step.display)
        HANDLERS[type(step)](context, step)
        if context.awaits_effect:
            context.await_effect()


def _await_effect_if_reachable(context: StepContext) -> None:
    """Let the last input take effect. It is no error here if the device is away."""
    if due := context.device.effects.due:
        with suppress(DeviceAgentError), context.timed("look"):
            deadline = context.deadline.within(_GLANCE_S)
            context.note_effect(due.checker, due.checker.observe(deadline, hierarchy=False))


def _run_on_host(context: StepContext, step: steps.Host) -> None:
    with context.sending(effect_s=0):
        context.output = run_on_host(step, context.folder, context.device.serial, context.deadline)


def _restart(context: StepContext, step: steps.Step) -> None:
    device, over_adb = context.device, isinstance(step, steps.Reboot) and not context.restart
    try:
        context.attach()
    except DeviceAgentError:
        if over_adb:
            raise
    _await_effect_if_reachable(context)
    device.effects.stop_watching()
    # A reboot wipes the log, so this is the last chance to see a crash.
    if problem := first_problem(context, patient=over_adb):
        raise Stopped(Verdict.FAIL, problem.cause, problem.what)
    boot_id = device.health.boot_id if device.health.has_baseline else None
    if over_adb:
        context.use_display(None)  # Its source gives the evidence the build and the log.
    # Not through `context.sending`, since a device that is going down cannot be watched.
    with device.effects.inputs.sending(step.title):
        if isinstance(step, steps.Host):
            context.output = run_on_host(step, context.folder, device.serial, context.deadline)
        elif context.restart:
            context.restart()
        else:
            ask_to_reboot(context)
    device.health.allow_reboot()
    with context.timed("boot"):
        await_boot(context.attach(patient=True), context.deadline, after=boot_id)
        await_unlocked(context)


def _conclude(
    context: StepContext, step: steps.Step, began_s: float, result: Result, trail: Trail
) -> Result:
    """Let the device's problems overturn the result, and only then record it."""
    # The device may be off on purpose between two host commands.
    if not isinstance(step, steps.Host | steps.Sleep) or _restarts(step):
        result = with_device_problems(context, result)
    result = replace(result, elapsed_ms=round((time.perf_counter() - began_s) * 1000))
    if link := context.device.link:
        result = replace(result, reason=link.secrets.out_of_message(result.reason))
        context.notes[:] = map(link.secrets.out_of_message, context.notes)
    context.trail = trail
    is_routine = result and result.kind == "action" and not result.cloud_calls
    if is_routine or not context.recorded:
        return result
    with context.timed("record"):
        return context.device.recorder.finish(result, trail)


def _result(
    context: StepContext, step: steps.Step, error: DeviceAgentError | None = None
) -> Result:
    seen, source = context.seen, context.source
    attempts = tuple(map(attempt_from_wire, context.attempts))
    result = Result(
        claim=step.expect if isinstance(step, steps.Expect) else step.title,
        verdict=Verdict.PASS,
        kind=None if isinstance(step, steps.Expect | steps.Never) else "action",
        reason="; ".join(context.notes),
        decided_by=context.found_by,
        seen=context.output,
        boxes=context.boxes,
        attempts=attempts,
        cloud_calls=len(attempts),
        cost=sum(attempt.cost for attempt in attempts),
        assertion_id=step.id,
        source=source.traits.label if source else None,
        device=source.name if source else context.device.serial,
        hierarchy=seen.hierarchy.origin if seen and seen.hierarchy else None,
    )
    if error is None:
        return result
    result = replace(result, verdict=Verdict.ERROR, cause=error.cause, reason=str(error))
    if isinstance(step, steps.Read):
        result = as_reading(replace(result, claim=step.read))
    if isinstance(error, Stopped):
        return replace(result, verdict=error.verdict, expected=error.expected, seen=error.seen)
    return result


def _restarts(step: steps.Step) -> bool:
    return isinstance(step, steps.Reboot) or (isinstance(step, steps.Host) and step.reboots)


def _trail(context: StepContext) -> Trail:
    return Trail(
        observation=context.seen,
        source=context.source or context.device.any_source,
        last_seconds=context.display.checker.last_seconds() if context.source else None,
    )
