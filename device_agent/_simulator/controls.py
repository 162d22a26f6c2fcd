"""Delivers input to the screens, whichever program or server it came through."""

from device_agent._simulator.device import Input, SimulatedDevice
from device_agent._simulator.ui.views import UiView, walk

KEYS = {"HOME": 3, "BACK": 4, "DPAD_UP": 19, "DPAD_DOWN": 20, "DPAD_LEFT": 21, "DPAD_RIGHT": 22}
KEYS |= {"DPAD_CENTER": 23, "VOLUME_UP": 24, "VOLUME_DOWN": 25, "POWER": 26, "TAB": 61}
KEYS |= {"SPACE": 62, "ENTER": 66, "DEL": 67, "MENU": 82, "FORWARD_DEL": 112, "MOVE_END": 123}
KEYS |= {"SLEEP": 223, "WAKEUP": 224, "PASTE": 279}
_KEY_NAMES = {str(code): name for name, code in KEYS.items()}
_LONG_PRESS_MS = 400
_TOUCH_SLOP_PX = 12


def touch(
    device: SimulatedDevice, display_id: int, points: tuple[int, ...], duration_ms: int
) -> None:
    """From x, y to x, y. A touch that lands nowhere is no error."""
    with device.lock:
        x, y, end_x, end_y = points
        device.touched_display = display_id
        under = _views_at(device, display_id, x, y)
        if max(abs(end_x - x), abs(end_y - y)) > _TOUCH_SLOP_PX:
            arrived = _arrives(device, Input("swipe", points, display_id))
            if arrived and any(view.kind == "list" for view in under):
                device.state.scroll_by((y - end_y) / device.displays[display_id].scale)
            return
        control = next((view for view in reversed(under) if view.action), None)
        label, is_long = control.label if control else "", duration_ms >= _LONG_PRESS_MS
        arrived = _arrives(
            device, Input("long_press" if is_long else "tap", (x, y), display_id, label)
        )
        if arrived and control and is_long:
            device.state.show_toast(f"Options for {label}")
        elif arrived and control:
            _click(device, control)


def press(device: SimulatedDevice, key: str, display_id: int = 0) -> None:
    name = _KEY_NAMES.get(key, key.upper().removeprefix("KEYCODE_"))
    state = device.state
    with device.lock:
        arrived = _arrives(device, Input("key", name, display_id))
        if name in ("POWER", "SLEEP", "WAKEUP"):
            state.awake = name == "WAKEUP" or (name == "POWER" and not state.awake)
        elif arrived and display_id == 0:
            _handle_key(device, name)


def type_text(
    device: SimulatedDevice, text: str, display_id: int = 0, *, replace: bool = False
) -> bool:
    """Whether a field took it."""
    with device.lock:
        arrived = _arrives(device, Input("text", text, display_id))
        state = device.state
        if not (arrived and state.editing and display_id == 0):
            return False
        state.destination = state.input_filter(text if replace else state.destination + text)
        return True


def rotate(device: SimulatedDevice, steps: int) -> None:
    with device.lock:
        if _arrives(device, Input("rotary", (steps,))) and not device.suppresses_accessibility:
            _move_focus(device, steps)


def _arrives(device: SimulatedDevice, event: Input) -> bool:
    device.inputs.append(event)
    return device.state.awake and not device.faults.strikes("ignored_inputs")


def _views_at(device: SimulatedDevice, display_id: int, x: int, y: int) -> list[UiView]:
    """In the topmost window there, outermost first."""
    display = device.displays.get(display_id)
    if display is None:
        return []
    point = (x / display.scale, y / display.scale)
    for window in reversed(display.windows(device.state)):
        if window.kind == "dialog" or (window.kind != "toast" and window.box.contains(*point)):
            return [view for view, box in walk(window) if box.contains(*point)]
    return []


def _click(device: SimulatedDevice, control: UiView) -> None:
    if control.label == device.state.crash_on:
        device.crash(device.state.package)
    elif control.enabled and control.action:
        control.action()


def _handle_key(device: SimulatedDevice, name: str) -> None:
    state = device.state
    if name == "HOME":
        state.go_home()
    elif name == "BACK":
        state.go_back()
    elif name in ("DPAD_DOWN", "DPAD_RIGHT", "TAB", "DPAD_UP", "DPAD_LEFT"):
        _move_focus(device, -1 if name in ("DPAD_UP", "DPAD_LEFT") else 1)
    elif name in ("VOLUME_UP", "VOLUME_DOWN"):
        state.change_volume(1 if name == "VOLUME_UP" else -1)
    elif state.editing and name == "ENTER":
        state.start_route()
    elif state.editing:
        added = {"SPACE": " ", "PASTE": device.pasted}.get(name, "")
        state.destination = state.destination[:-1] if name == "DEL" else state.destination + added
    elif name in ("ENTER", "DPAD_CENTER"):
        for control in _focusable(device):
            if control.label == state.focus:
                _click(device, control)


def _move_focus(device: SimulatedDevice, steps: int) -> None:
    labels = [control.label for control in _focusable(device)]
    at = labels.index(device.state.focus) if device.state.focus in labels else -1
    if labels:
        device.state.focus = labels[max(0, min(len(labels) - 1, at + steps))]


def _focusable(device: SimulatedDevice) -> list[UiView]:
    windows = device.displays[0].windows(device.state)
    active = [window for window in windows if window.kind in ("app", "dialog")][-1:]
    return [view for window in active for view, _ in walk(window) if view.action and view.enabled]
