"""`cmd car_service`."""

from device_agent._simulator import controls
from device_agent._simulator.process import Exit, Process
from device_agent._simulator.ui.state import UiState

_SPEED, _GEAR, _NIGHT = 0x11600207, 0x11400400, 0x11200407
_GEARS = {"1": "N", "2": "R", "4": "P", "8": "D"}
_BENCH_ONLY = ("inject-vhal-event", "emulate-driving-state", "enable-uxr")
_ANDROID_11, _ANDROID_12 = 30, 31


def car_service(process: Process) -> None:
    device, state = process.device, process.device.state
    if process.args[0] in _BENCH_ONLY and device.faults.production_build:
        problem = f"The command '{process.args[0]}' requires non-user build"
        raise Exit(f"java.lang.SecurityException: {problem}", 255)
    match process.args:
        case ["day-night-mode", "day" | "night" | "sensor" as mode]:
            state.night = mode != "day"
            process.print(f"DayNightMode changed to: {mode}")
        case ["inject-rotary", *_] if device.sdk >= _ANDROID_11:
            _rotary(process)
        case ["inject-key", *_, key]:
            controls.press(device, key, 2 if process.option("-d") == "1" else 0)
        case ["inject-vhal-event", name, *_, value]:
            _set_vehicle_property(state, int(name, 0), value)
        case ["emulate-driving-state", mode] if device.sdk >= _ANDROID_12:
            state.gear = mode[0].upper()
            state.speed_kmh = {"drive": 80.0, "reverse": 5.0}.get(mode, 0.0)
        case ["enable-uxr", _]:
            pass
        case _:
            raise Exit(f'Unknown command: "{process.args[0]}"', 255)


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


def _set_vehicle_property(state: UiState, number: int, value: str) -> None:
    if number == _SPEED:
        state.speed_kmh = 3.6 * float(value)
    elif number == _GEAR:
        state.gear = _GEARS.get(value, state.gear)
    elif number == _NIGHT:
        state.night = value in ("true", "1")
