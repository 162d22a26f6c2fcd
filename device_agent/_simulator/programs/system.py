"""Properties, settings, power and the window manager."""

from collections.abc import Mapping

from device_agent._simulator.process import Exit, Process, Program

_ANDROID_7 = 24
_KEYBOARD = "com.android.inputmethod.latin/.LatinIME"


def dispatcher(services: Mapping[str, Program]) -> Program:
    """The `cmd` program."""

    def cmd(process: Process) -> int | None:
        if process.device.sdk < _ANDROID_7:
            raise Exit("/system/bin/sh: cmd: not found", 127)
        name = process.args.pop(0)
        if name not in services or (name == "car_service" and not process.device.model.is_car):
            raise Exit(f"cmd: Can't find service: {name}", 20)
        return services[name](process)

    return cmd


def uimode(process: Process) -> None:
    state = process.device.state
    if process.args[1:] in (["yes"], ["no"]):
        state.night = process.args[1] == "yes"
    process.print(f"Night mode: {'yes' if state.night else 'no'}")


def _getprop(process: Process) -> None:
    device = process.device
    properties = dict(device.properties)
    if device.faults.production_build:
        properties["ro.build.type"] = "user"
    if device.uptime_s >= device.costs.boot_s:
        properties["sys.boot_completed"] = "1"
    if process.args:
        process.print(properties.get(process.args[0], ""))
    else:
        process.print(*(f"[{name}]: [{value}]" for name, value in sorted(properties.items())))


def _settings(process: Process) -> None:
    process.option("--user")
    settings = process.device.settings
    match process.args:
        case ["get", "secure", "default_input_method"]:
            process.print(_KEYBOARD)
        case ["get", table, name]:
            process.print(settings.get(f"{table} {name}", "null"))
        case ["put", table, name, value]:
            settings[f"{table} {name}"] = value
            if name == "user_rotation":
                process.device.displays[0].rotation = int(value) % 4
        case _:
            raise Exit("Invalid command", 255)


def _wm(process: Process) -> None:
    display = process.device.displays.get(int(process.option("-d") or 0))
    match process.args:
        case ["size"] if display:
            process.print("Physical size: {}x{}".format(*display.panel_size))
            if display.override_size:
                process.print("Override size: {}x{}".format(*display.override_size))
        case ["size", "reset"] if display:
            display.override_size = None
        case ["size", size] if display:
            width, height = (max(200, min(4096, int(side))) for side in size.split("x"))
            display.override_size = (width, height)
        case ["density"] if display:
            process.print(f"Physical density: {round(160 * display.scale)}")
        case ["dismiss-keyguard"]:
            pass
        case _:
            raise Exit(f"Unknown command: {' '.join(process.args)}", 255)


def _pidof(process: Process) -> int:
    running = [name for name in process.operands if process.device.is_running(name)]
    process.print(*(str(process.device.pid(name)) for name in running))
    return 0 if running else 1


def _svc(process: Process) -> None:
    match process.args:
        case ["power", "reboot", *_]:
            process.device.reboot()
        case ["wifi" | "bluetooth" as radio, "enable" | "disable" as wish]:
            name = "Wi-Fi" if radio == "wifi" else "Bluetooth"
            process.device.state.switches[name] = wish == "enable"
        case _:
            raise Exit("Available commands: power, wifi, bluetooth")


PROGRAMS: dict[str, Program] = {
    "getprop": _getprop,
    "ime": lambda process: process.print(_KEYBOARD),
    "pidof": _pidof,
    "reboot": lambda process: process.device.reboot(),
    "settings": _settings,
    "svc": _svc,
    "wm": _wm,
}
