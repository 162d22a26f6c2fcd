"""Sets the language of the device or of one app, and reads it back."""

import re
from functools import partial
from shlex import quote

from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import run
from device_agent._driving.actions.read_back import read_back
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken, gist
from device_agent._driving.actions.users import display_user
from device_agent._driving.actions.values import DEVICE_LOCALE
from device_agent_protos.causes import Cause
from device_agent_protos.retry import Effect

_ANDROID_13 = 33


def set_locale(context: StepContext, step: steps.Locale) -> None:
    if context.sdk() < _ANDROID_13:
        problem = "before Android 13, adb cannot set a language; choose it in the device's settings"
        raise broken(problem, Cause.UNSUPPORTED)
    if step.app:
        app = f"{quote(step.app.partition('/')[0])} --user {display_user(context)}"
        tags = "" if step.locale == DEVICE_LOCALE else f" --locales {step.locale}"
        read, command = partial(_app_locale, context, app), f"set-app-locales {app}{tags}"
    else:
        read, command = partial(_device_locale, context), f"set-device-locale {step.locale}"

    def is_wanted(locale: str) -> bool:
        return locale.lower() == step.locale.lower()

    if is_wanted(read()):
        context.note("it was already set")
        return
    context.look(hierarchy=False)
    reply = run(context, f"cmd locale {command}", Effect.IDEMPOTENT)
    if reply.exit_code:
        offered = "; `cmd locale list-device-locales` lists the choices" * (not step.app)
        raise broken(f"could not set the locale: {gist(reply.output)}{offered}")
    if not is_wanted(now := read_back(context, read, is_wanted)):
        raise broken(f"the locale is still {now}")


def _app_locale(context: StepContext, app: str) -> str:
    said = context.query(f"cmd locale get-app-locales {app}").output
    if not (found := re.search(r" are \[(.*)\]", said)):
        raise broken(f"could not read the app's locale: {gist(said)}")
    return found[1] or DEVICE_LOCALE


def _device_locale(context: StepContext) -> str:
    reply = context.query("cmd locale get-device-locale")
    if "Unknown command" in reply.output:
        problem = "this Android lets adb set the language of one app only; name it with 'app'"
        raise broken(problem, Cause.UNSUPPORTED)
    if reply.exit_code:
        raise broken(f"could not read the device's locale: {gist(reply.output)}")
    return reply.stdout.strip()
