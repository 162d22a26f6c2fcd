"""The car service's commands: through `cmd` from Android 11, and through `dumpsys` before."""

from device_agent._simulator import controls
from device_agent._simulator.device import SimulatedDevice
from device_agent._simulator.process import Exit, Process

_SPEED, _GEAR, _NIGHT = 0x11600207, 0x11400400, 0x11200407
_GEARS = {"1": "N", "2": "R", "4": "P", "8": "D"}
_BENCH_ONLY = ("inject-vhal-event", "emulate-driving-state", "enable-uxr")
_ANDROID_11, _ANDROID_12, _ANDROID_14 = 30, 31, 34


def car_service(process: Process) -> None:
    if process.device.sdk < _ANDROID_11:
        raise Exit("No shell command implementation.", 0)
    if process.args[0] in _BENCH_ONLY and process.device.faults.production_build:
        problem = f"The command '{process.args[0]}' requires non-user build"
        raise Exit(f"java.lang.SecurityException: {problem}", 255)
    _command(process)


def dump(process: Process) -> None:
    device, state = process.device, process.device.state
    if not process.args or (device.sdk >= _ANDROID_11 and process.args[0] == "--services"):
        number = 0 if state.gear == "P" else 2 if state.speed_kmh else 1
        process.print("*CarDrivingStateService*", f"Current Driving State: {number}")
    elif device.faults.production_build:
        process.print("Commands not supported in user")
    else:
        _command(process)


def _command(process: Process) -> None:
    device, state = process.device, process.device.state
    match process.args:
        case ["day-night-mode", "day" | "night" | "sensor" as mode]:
            if not device.faults.strikes("ignored_commands"):
                state.night = mode != "day"
            process.print(f"DayNightMode changed to: {'night' if state.night else 'day'}")
        case ["inject-rotary", *_] if device.sdk >= _ANDROID_11:
            _rotary(process)
        case ["inject-key", *_, key]:
            controls.press(device, key, 2 if process.option("-d") == "1" else 0)
        case ["inject-vhal-event", name, *_, value]:
            if not device.faults.strikes("ignored_commands"):
                _set_vehicle_property(device, int(name, 0), value)
        case ["emulate-driving-state", mode] if device.sdk >= _ANDROID_12:
            _emulate(device, mode)
        case ["get-user-by-display", display] if device.sdk >= _ANDROID_14:
            process.print(str(device.passengers.get(int(display), device.user)))
        case ["enable-uxr", _]:
            pass
        case _:
            raise Exit(f'Unknown command: "{process.args[0]}"', 255 * (device.sdk >= _ANDROID_11))


def _rotary(process: Process) -> None:
    clockwise, is_volume = process.option("-c") == "true", process.option("-i") == "11"
    # Each time after -dt is one detent.
    detents = len(process.args[process.args.index("-dt") + 1 :]) if "-dt" in process.args else 1
    steps = detents if clockwise else -detents
    if is_volume:
        process.device.state.change_volume(steps)
    else:
        controls.rotate(process.device, steps)
    process.print(f"Succeeded in injecting: RotaryEvent{{mClockwise={str(clockwise).lower()}}}")


def _emulate(device: SimulatedDevice, mode: str) -> None:
    device.state.gear = mode[0].upper()
    if mode in ("drive", "reverse"):
        device.state.speed_kmh = 3.6 * (80 if mode == "drive" else 5)
        device.speed_is_postdated = True
    else:
        _set_vehicle_property(device, _SPEED, "0")


def _set_vehicle_property(device: SimulatedDevice, number: int, value: str) -> None:
    state = device.state
    if number == _SPEED and not device.speed_is_postdated:
        state.speed_kmh = 3.6 * float(value)
    elif number == _GEAR:
        state.gear = _GEARS.get(value, state.gear)
    elif number == _NIGHT:
        state.night = value in ("true", "1")
