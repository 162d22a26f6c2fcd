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


def current_user(job: StepContext) -> int:
    """0 on builds that are too old to say."""
    said = job.query("am get-current-user").stdout.strip()
    return int(said) if said.isdecimal() else 0


def launch(job: StepContext, step: steps.Launch) -> None:
    user, display = current_user(job), job.display_id()
    before = job.look(hierarchy=False)
    where = f" --display {display}" if display else ""
    command = f"am start --user {user}{where} {_intent(job, step.launch, user)}"
    reply = run(job, command, Effect.IDEMPOTENT)
    # It exits 0 for an activity that does not exist.
    if reply.exit_code or "Error" in reply.output or "Exception" in reply.output:
        raise broken(f"{step.launch} did not start for user {user}: {gist(reply.output)}")
    await_effect(job, before, effect_s=0.3 if "Warning" in reply.output else _START_S)


def stop(job: StepContext, step: steps.Stop) -> None:
    package, user = step.stop.partition("/")[0], current_user(job)
    _require_installed(job, package, user)
    before = job.look(hierarchy=False)
    reply = run(job, f"am force-stop --user {user} {package}", Effect.IDEMPOTENT)
    if reply.exit_code:
        raise broken(f"{package} did not stop: {gist(reply.output)}")
    await_effect(job, before)


def install(job: StepContext, step: steps.Install) -> None:
    remote, user = f"/data/local/tmp/device_agent_{uuid.uuid4().hex[:8]}.apk", current_user(job)
    try:
        job.persist(lambda: job.link.push(step.install, remote, job.deadline))
        reply = run(job, f"pm install -r -t --user {user} {remote}", Effect.IDEMPOTENT)
    finally:
        with suppress(LinkError):
            job.link.shell(f"rm -f {remote}", Deadline.after(_CLEAN_UP_S))
    if "Success" not in reply.stdout:
        raise broken(f"{step.install.name} was not installed: {gist(reply.output)}")


def switch_user(job: StepContext, step: steps.SwitchUser) -> None:
    if current_user(job) == step.switch_user:
        job.progress.note("it was already the current user")
        return
    before = job.look(hierarchy=False)
    reply = run(job, f"am switch-user {step.switch_user}", Effect.IDEMPOTENT)
    if reply.exit_code or "Error" in reply.output:
        raise broken(f"could not switch to user {step.switch_user}: {gist(reply.output)}")
    until = job.deadline.within(0.8 * job.deadline.remaining_s)
    while (user := current_user(job)) != step.switch_user:
        if until.expired:
            raise broken(f"the current user is still {user}", Cause.DEADLINE)
        until.sleep(_POLL_S)
    await_effect(job, before)


def _intent(job: StepContext, app: str, user: int) -> str:
    if "/" in app:
        return f"-n {shlex.quote(app)}"
    resolve = f"cmd package resolve-activity --brief --user {user} {_LAUNCHER} {app}"
    for line in job.query(resolve).stdout.split():
        if line.startswith(f"{app}/"):
            return f"{_LAUNCHER} -n {shlex.quote(line)}"
    _require_installed(job, app, user)
    return f"{_LAUNCHER} {app}"


def _require_installed(job: StepContext, package: str, user: int) -> None:
    """`am force-stop` says nothing of a misspelt package."""
    reply = job.query(f"pm list packages --user {user} {package}")
    if not reply.exit_code and f"package:{package}" not in reply.stdout.split():
        raise broken(f"{package} is not installed for user {user}")
