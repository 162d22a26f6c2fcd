"""The `input` program."""

from device_agent._simulator import controls
from device_agent._simulator.process import Exit, Process

_ANDROID_10 = 29
_SOURCES = ("touchscreen", "keyboard", "dpad", "mouse", "touchpad")
_DENIED = "Injecting input events requires the caller to have the INJECT_EVENTS permission"


def inject(process: Process) -> None:
    device, args = process.device, process.args
    args = args[1:] if args[0] in _SOURCES else args
    display = device.touched_display if args[0] in ("text", "keyevent") else 0
    if args[0] == "-d" and device.sdk >= _ANDROID_10:
        display, args = int(args[1]), args[2:]
    if device.faults.injection_denied:
        raise _exception(args[0], f"SecurityException: {_DENIED}")
    process.hung_up.wait(device.costs.input_s)
    match args:
        case ["tap", x, y]:
            controls.touch(device, display, _numbers([x, y, x, y]), 0)
        case ["swipe" | "draganddrop", *numbers] if len(numbers) in (4, 5):
            *points, duration_ms = _numbers([*numbers, "300"][:5])
            controls.touch(device, display, tuple(points), duration_ms)
        case ["text", text, *_]:  # Further words are dropped.
            if not text.isascii():
                raise _exception(
                    "text", "NullPointerException: Attempt to get length of null array"
                )
            controls.type_text(device, text.replace("%s", " "), display)
        case ["keyevent", *keys] if keys:
            for key in keys:
                if not key.startswith("--"):
                    controls.press(device, key, display)
        case _:
            # Before Android 12 this is no failure, as far as the exit status goes.
            raise Exit(f"Error: Unknown command: {args[0]}", 255 if device.sdk > 30 else 0)


def _numbers(words: list[str]) -> tuple[int, ...]:
    return tuple(round(float(word)) for word in words)


def _exception(command: str, text: str) -> Exit:
    return Exit(f"\nException occurred while executing '{command}':\njava.lang.{text}", 255)
