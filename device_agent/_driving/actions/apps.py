"""Launching, stopping and installing apps, as the user of the step's display."""

import re
import shlex
import uuid
from contextlib import suppress
from functools import partial

from device_agent._devices.adb.activities import Activities, parse_activities
from device_agent._devices.adb.errors import LinkError
from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import run
from device_agent._driving.actions.read_back import read_back
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken, gist
from device_agent._driving.actions.users import display_user
from device_agent_protos.clock import Deadline
from device_agent_protos.retry import Effect

_CATEGORY = "-c android.intent.category.LAUNCHER"
_LAUNCHER = f"-a android.intent.action.MAIN {_CATEGORY}"
# At the start of a line, since the reply also echoes the app's name.
_REFUSAL = re.compile(r"^(?:Error|Exception|Security exception|java\.|\*\* No activities)", re.M)
# How long an app may take to show: one that must start, and one that is running.
_START_S, _RESUME_S = 3.0, 0.3
_CLEAN_UP_S = 5.0
_ANDROID_5, _ANDROID_7 = 21, 24


def launch(context: StepContext, step: steps.Launch) -> None:
    user = display_user(context)
    command = _start_command(context, step.launch, user)
    context.look(hierarchy=False)
    earlier = _activities(context)
    with context.sending(effect_s=_START_S) as given:
        reply = run(context, command, Effect.IDEMPOTENT)
    if "Warning" in reply.output or step.launch in earlier.in_front:
        given.effect_s = _RESUME_S
    # It exits 0 for an activity that does not exist.
    if reply.exit_code or _REFUSAL.search(reply.output):
        raise broken(f"{step.launch} did not start for user {user}: {gist(reply.output)}")
    _require_launched(context, step.launch.partition("/")[0], earlier)


def stop(context: StepContext, step: steps.Stop) -> None:
    package, user = step.stop.partition("/")[0], display_user(context)
    _require_installed(context, package, user)
    context.look(hierarchy=False)
    # By id, since Android starts a stopped launcher again at once.
    running = {id_ for id_, owner in _activities(context).packages.items() if owner == package}
    reply = run(context, f"am force-stop --user {user} {package}", Effect.IDEMPOTENT)
    if reply.exit_code:
        raise broken(f"{package} did not stop: {gist(reply.output)}")
    if not read_back(context, lambda: running.isdisjoint(_activities(context).packages), bool):
        raise broken(f"{package} did not stop: it still has an activity on this display")


def install(context: StepContext, step: steps.Install) -> None:
    remote = f"/data/local/tmp/device_agent_{uuid.uuid4().hex[:8]}.apk"
    user = "" if 0 < context.sdk() < _ANDROID_5 else f" --user {display_user(context)}"
    context.await_effect()
    try:
        context.persist(lambda: context.link.push(step.install, remote, context.deadline))
        with context.sending(effect_s=0):
            reply = run(context, f"pm install -r -t{user} {remote}", Effect.IDEMPOTENT)
    finally:
        with suppress(LinkError):
            context.link.shell(f"rm -f {remote}", Deadline.after(_CLEAN_UP_S))
    if "Success" not in reply.stdout:
        raise broken(f"{step.install.name} was not installed: {gist(reply.output)}")


def _start_command(context: StepContext, app: str, user: int) -> str:
    display = context.display_id()
    start = f"am start --user {user}" + (f" --display {display}" if display else "")
    if "/" in app:
        return f"{start} -n {shlex.quote(app)}"
    _require_installed(context, app, user)
    if 0 < context.sdk() < _ANDROID_7:  # It has no `cmd` to ask.
        return f"monkey -p {app} {_CATEGORY} 1"
    return f"{start} {_LAUNCHER} -n {shlex.quote(_launcher_activity(context, app, user))}"


def _launcher_activity(context: StepContext, package: str, user: int) -> str:
    query = f"cmd package query-activities --brief --user {user} {_LAUNCHER} {package}"
    found = [word for word in context.query(query).stdout.split() if word.startswith(f"{package}/")]
    if not found:
        raise broken(f"{package} has no launcher activity; name one, as in {package}/.Main")
    # LeakCanary adds an entry of its own to debug builds.
    return min(found, key=lambda name: "leakcanary" in name)


def _require_launched(context: StepContext, package: str, earlier: Activities) -> None:
    """The app may be covered: by another that it started, or because the car is moving."""

    def is_up(now: Activities) -> bool:
        is_covered = package in now.started and bool(now.in_front - earlier.in_front)
        return package in now.in_front or is_covered

    now = read_back(context, partial(_activities, context), is_up)
    in_front = " and ".join(sorted(now.in_front))
    if not is_up(now):
        found = f"{in_front} is in front" if in_front else "no app is in front; is the screen off?"
        raise broken(f"{package} did not come up; {found}")
    if package not in now.in_front:
        context.note(f"{in_front} is in front of it")


def _activities(context: StepContext) -> Activities:
    dump = context.query("dumpsys activity activities").stdout
    return parse_activities(dump, context.display_id())


def _require_installed(context: StepContext, package: str, user: int) -> None:
    """`am force-stop` says nothing of a misspelt package."""
    reply = context.query(f"pm list packages --user {user} {package}")
    if not reply.exit_code and f"package:{package}" not in reply.stdout.split():
        raise broken(f"{package} is not installed for user {user}")
