"""Waking, rebooting and the device's shell."""

import shlex
from contextlib import suppress

from device_agent._devices.adb.dumpsys import parse_wakefulness
from device_agent._devices.adb.errors import LinkError, ReplyLost
from device_agent._devices.adb.link import Link
from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import inject, run
from device_agent._driving.actions.health import BOOT_ID, boot_id_in
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken, gist
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.retry import Effect

_POLL_S = 0.25
_PROBE_S = 5.0
_WAKING_S = 3.0


def wake(context: StepContext, _: steps.Wake) -> None:
    if parse_wakefulness(context.query("dumpsys power").stdout) == "Awake":
        context.note("it was already awake")
        return
    context.look(hierarchy=False)
    # POWER would toggle.
    with context.sending(effect_s=_WAKING_S):
        inject(context, "keyevent KEYCODE_WAKEUP", Effect.IDEMPOTENT)
    context.await_effect()
    state = parse_wakefulness(context.query("dumpsys power").stdout)
    if state not in (None, "Awake"):
        raise broken(f"{context.link.serial} did not wake; it is {state}")


def ask_to_reboot(context: StepContext) -> None:
    def ask() -> None:
        # The link usually falls before the reply.
        with suppress(ReplyLost):
            reply = context.link.shell("reboot", context.deadline.within(_PROBE_S))
            if reply.exit_code and reply.output.strip():
                raise broken(f"{context.link.serial} refused to reboot: {gist(reply.output)}")

    context.persist(ask)


def await_boot(link: Link, deadline: Deadline, *, after: str | None) -> None:
    """A device that is still shutting down says that it has booted, so the boot id must differ.

    `after` is None for a device that was away, and empty for one that hides its boot id.
    """
    generation, state = link.generation, "it never went down"
    while not deadline.expired:
        try:
            said = link.shell(f"{BOOT_ID}; getprop sys.boot_completed", deadline.within(_PROBE_S))
            was_away = after is None or link.generation != generation
            if boot_id_in(said.stdout) != after if after else was_away:
                if said.stdout.split()[-1:] == ["1"]:
                    link.reconnect(deadline)  # Drops what was known of the last boot.
                    return
                state = "it is still booting"
        except LinkError:
            state = "adb cannot reach it"
            with suppress(LinkError):
                link.reconnect(deadline.within(_PROBE_S))
        deadline.sleep(_POLL_S)
    raise broken(f"{link.serial} did not finish a reboot in time: {state}", Cause.DEADLINE)


def shell(context: StepContext, step: steps.Shell) -> None:
    command = step.shell if isinstance(step.shell, str) else shlex.join(step.shell)
    context.await_effect()
    with context.sending(effect_s=0):
        reply = run(context, command, Effect.SIDE_EFFECT)
    context.output = reply.stdout
    if reply.exit_code and step.check:
        raise broken(f"the command exited with {reply.exit_code}: {gist(reply.output)}")
    if reply.exit_code:
        context.note(f"it exited with {reply.exit_code}")
