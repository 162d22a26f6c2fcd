"""Apps and users. A car's user 0 is headless, so everything is done as the current user."""

import shlex
import uuid
from contextlib import suppress

from device_agent._devices.adb.errors import LinkError
from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import await_effect, run
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken, gist
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.retry import Effect

_LAUNCHER = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"
_START_S = 3.0
_CLEAN_UP_S = 5.0
_POLL_S = 0.25


def current_user(context: StepContext) -> int:
    """0 on builds that are too old to say."""
    said = context.query("am get-current-user").stdout.strip()
    return int(said) if said.isdecimal() else 0


def launch(context: StepContext, step: steps.Launch) -> None:
    user, display = current_user(context), context.display_id()
    before = context.look(hierarchy=False)
    where = f" --display {display}" if display else ""
    command = f"am start --user {user}{where} {_intent(context, step.launch, user)}"
    reply = run(context, command, Effect.IDEMPOTENT)
    # It exits 0 for an activity that does not exist.
    if reply.exit_code or "Error" in reply.output or "Exception" in reply.output:
        raise broken(f"{step.launch} did not start for user {user}: {gist(reply.output)}")
    await_effect(context, before, effect_s=0.3 if "Warning" in reply.output else _START_S)


def stop(context: StepContext, step: steps.Stop) -> None:
    package, user = step.stop.partition("/")[0], current_user(context)
    _require_installed(context, package, user)
    before = context.look(hierarchy=False)
    reply = run(context, f"am force-stop --user {user} {package}", Effect.IDEMPOTENT)
    if reply.exit_code:
        raise broken(f"{package} did not stop: {gist(reply.output)}")
    await_effect(context, before)


def install(context: StepContext, step: steps.Install) -> None:
    remote, user = f"/data/local/tmp/device_agent_{uuid.uuid4().hex[:8]}.apk", current_user(context)
    try:
        context.persist(lambda: context.link.push(step.install, remote, context.deadline))
        reply = run(context, f"pm install -r -t --user {user} {remote}", Effect.IDEMPOTENT)
    finally:
        with suppress(LinkError):
            context.link.shell(f"rm -f {remote}", Deadline.after(_CLEAN_UP_S))
    if "Success" not in reply.stdout:
        raise broken(f"{step.install.name} was not installed: {gist(reply.output)}")


def switch_user(context: StepContext, step: steps.SwitchUser) -> None:
    if current_user(context) == step.switch_user:
        context.note("it was already the current user")
        return
    before = context.look(hierarchy=False)
    reply = run(context, f"am switch-user {step.switch_user}", Effect.IDEMPOTENT)
    if reply.exit_code or "Error" in reply.output:
        raise broken(f"could not switch to user {step.switch_user}: {gist(reply.output)}")
    until = context.deadline.within(0.8 * context.deadline.remaining_s)
    while (user := current_user(context)) != step.switch_user:
        if until.expired:
            raise broken(f"the current user is still {user}", Cause.DEADLINE)
        until.sleep(_POLL_S)
    await_effect(context, before)


def _intent(context: StepContext, app: str, user: int) -> str:
    if "/" in app:
        return f"-n {shlex.quote(app)}"
    resolve = f"cmd package resolve-activity --brief --user {user} {_LAUNCHER} {app}"
    for line in context.query(resolve).stdout.split():
        if line.startswith(f"{app}/"):
            return f"{_LAUNCHER} -n {shlex.quote(line)}"
    _require_installed(context, app, user)
    return f"{_LAUNCHER} {app}"


def _require_installed(context: StepContext, package: str, user: int) -> None:
    """`am force-stop` says nothing of a misspelt package."""
    reply = context.query(f"pm list packages --user {user} {package}")
    if not reply.exit_code and f"package:{package}" not in reply.stdout.split():
        raise broken(f"{package} is not installed for user {user}")
