"""Runs a command of Android Automotive's car service, and explains a refusal."""

from device_agent._driving.actions.delivery import run
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken, gist
from device_agent_protos.causes import Cause
from device_agent_protos.retry import Effect

_NOT_UNDERSTOOD = ("unknown command", "car service commands", "incorrect number", "invalid")
_PRODUCTION = ("non-user build", "not supported in user")


def car_command(context: StepContext, arguments: str, effect: Effect) -> str:
    """Return what the command printed. Raises Stopped if the device refused it."""
    reply = run(context, f"cmd car_service {arguments}", effect)
    # Up to Android 10, this is all that `cmd` does, and it exits 0.
    if "No shell command implementation" in reply.output:
        reply = run(context, f"dumpsys car_service {arguments}", effect)
    serial, name, said = context.link.serial, arguments.split()[0], reply.output.casefold()
    if any(sign in said for sign in _NOT_UNDERSTOOD):
        raise broken(f"{serial}: this Android release has no {name}", Cause.UNSUPPORTED)
    if "can't find service" in said or "not found" in said:
        reason = f"{serial} is not Android Automotive: it has no car service"
        raise broken(reason, Cause.UNSUPPORTED)
    if any(sign in said for sign in _PRODUCTION):
        reason = f"{serial} has a production build; {name} needs a userdebug or eng one"
        raise broken(reason, Cause.UNSUPPORTED)
    if reply.exit_code or "exception" in said or "failed" in said:
        raise broken(f"{serial}: {name} failed: {gist(reply.output)}")
    return reply.output
