"""`cmd locale`, which Android 13 has for apps, and later builds for the whole device too."""

from device_agent._simulator.process import Exit, Process
from device_agent._simulator.ui.languages import LOCALES

_ANDROID_13, _ANDROID_16 = 33, 36


def locale(process: Process) -> None:
    device, state = process.device, process.device.state
    if device.sdk < _ANDROID_13:
        raise Exit("cmd: Can't find service: locale", 20)
    user, tags = process.option("--user") or device.user, process.option("--locales") or ""
    match process.args:
        case ["set-app-locales" | "get-app-locales", app] if app not in device.packages:
            process.print(f"Unknown package {app} for userId {user}")
        case ["set-app-locales", app]:
            if not device.faults.strikes("ignored_commands"):
                state.app_locales[app] = tags
        case ["get-app-locales", app]:
            tags = state.app_locales.get(app, "")
            process.print(f"Locales for {app} for user {user} are [{tags}]")
        case ["set-device-locale", tag] if device.sdk >= _ANDROID_16:
            if tag not in LOCALES:
                raise Exit(f"Error: Invalid locale tag: {tag}", 254)
            if not device.faults.strikes("ignored_commands"):
                state.locale = tag
        case ["get-device-locale"] if device.sdk >= _ANDROID_16:
            process.print(state.locale)
        case ["list-device-locales"] if device.sdk >= _ANDROID_16:
            process.print(*LOCALES)
        case _:
            raise Exit(f"Unknown command: {process.args[0]}", 255)
