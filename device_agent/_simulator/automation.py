"""uiautomator2's server: JSON-RPC over HTTP."""

import base64
import io
import json
import re
from typing import Any

from device_agent._simulator import controls
from device_agent._simulator.device import SimulatedDevice
from device_agent._simulator.transport import Stream
from device_agent._simulator.ui.dump import merged_dump

_KEY_NAMES = {"delete": "DEL", "center": "DPAD_CENTER", "up": "DPAD_UP", "down": "DPAD_DOWN"}


class _JavaError(Exception):
    pass


def serve(device: SimulatedDevice, stream: Stream) -> None:
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        head += stream.read(1)
    length = re.search(rb"(?i)content-length: *(\d+)", head)
    request = stream.read(int(length[1])) if length else b""
    if head.startswith(b"GET /ping"):
        body = b"pong"
    elif device.faults.automation_hangs:
        stream.closed.wait()
        return
    else:
        stream.closed.wait(device.costs.dump_s if b"dumpWindowHierarchy" in request else 0)
        body = json.dumps({"jsonrpc": "2.0", "id": 1, **_answer(device, request)}).encode()
    headers = f"HTTP/1.1 200 OK\r\nContent-Length: {len(body)}\r\nConnection: close\r\n\r\n"
    stream.write(headers.encode() + body)


def _answer(device: SimulatedDevice, request: bytes) -> dict[str, Any]:
    try:
        call = json.loads(request)
        device.log.add("D", "UIAutomatorStub", request.decode())
        if call["method"].endswith("Configurator"):
            return {"result": _configure(device, call["params"])}
        # New flags take effect when UiAutomation is next used.
        device.suppresses_accessibility = not device.automation_flags & 1
        if device.faults.strikes("automation_disconnects"):
            raise _JavaError("java.lang.IllegalStateException: UiAutomation not connected")
        with device.lock:
            return {"result": _call(device, call["method"], list(call.get("params") or []))}
    except _JavaError as error:
        name = str(error).partition(":")[0]
        return {"error": {"code": -32001, "message": name, "data": f"{error}\n\tat Main.run"}}
    except (ValueError, LookupError, TypeError):
        return {"error": {"code": -32601, "message": "method not found"}}


def _configure(device: SimulatedDevice, params: Any) -> dict[str, int]:
    if params:
        device.automation_flags = params[0].get("uiAutomationFlags", 0)
    return {"waitForIdleTimeout": 0, "uiAutomationFlags": device.automation_flags}


def _call(device: SimulatedDevice, method: str, params: list[Any]) -> Any:
    """None of these takes a display."""
    match method, params:
        case "dumpWindowHierarchy", _:
            return _dump(device)
        case "takeScreenshot", _:
            jpeg = io.BytesIO()
            device.displays[0].shot(device.state).image.convert("RGB").save(jpeg, "JPEG")
            return base64.encodebytes(jpeg.getvalue()).decode()
        case "deviceInfo", _:
            return _info(device)
        case "click", [x, y, *hold_ms]:
            controls.touch(device, 0, (int(x), int(y)) * 2, hold_ms[0] if hold_ms else 100)
        case "swipe", [*points, steps]:
            controls.touch(device, 0, tuple(map(int, points)), 5 * steps)
        case "pressKey" | "pressKeyCode", [key, *_]:
            controls.press(device, _KEY_NAMES.get(key, str(key)))
        case "wakeUp", _:
            controls.press(device, "WAKEUP")
        case _:
            return _edit(device, method, params)
    return True


def _edit(device: SimulatedDevice, method: str, params: list[Any]) -> Any:
    """A selector is taken to mean the focused field, unless it fits another view too."""
    state = device.state
    match method, params:
        case "setText", [selector, _] if (
            device.faults.bar_has_focus and "className" not in selector
        ):
            # It clicks the first match before it sets the text.
            controls.touch(device, 0, device.displays[0].box_of(state, "Home").centre * 2, 100)
            return False
        case "waitForExists" | "exist", _:
            return state.editing
        case "setText" | "getText" | "clearTextField", _ if not state.editing:
            raise _JavaError("androidx.test.uiautomator.UiObjectNotFoundException: UiSelector")
        case "setText", [_, text]:
            return controls.type_text(device, text or "", replace=True)
        case "getText", _:
            return state.destination
        case "clearInputText" | "clearTextField", _:
            state.destination = "" if state.editing else state.destination
        case "setClipboard", _ if device.faults.clipboard_denied:
            raise _JavaError("java.lang.SecurityException: Package android does not belong to 2000")
        case "setClipboard", [_, text]:
            device.clipboard = text
        case "getClipboard", _:
            return device.clipboard
        case "pasteClipboard", _:
            controls.type_text(device, device.pasted, device.touched_display)
        case _:
            raise LookupError(method)
    return None


def _dump(device: SimulatedDevice) -> str:
    skipped = ["Skipping invisible child"] * device.faults.invisible_views
    device.log.add("I", "AccessibilityNodeInfoDumper", *skipped)
    if device.faults.strikes("null_roots"):
        return '<hierarchy rotation="0" />'
    return merged_dump(list(device.displays.values()), device.state, device.sdk)


def _info(device: SimulatedDevice) -> dict[str, Any]:
    display = device.displays[0]
    return {
        "currentPackageName": device.state.package,
        "displayWidth": display.size[0],
        "displayHeight": display.size[1],
        "displayRotation": display.rotation,
        "displaySizeDpX": round(display.size[0] / display.scale),
        "displaySizeDpY": round(display.size[1] / display.scale),
        "productName": device.properties["ro.product.name"],
        "naturalOrientation": display.rotation == 0,
        "screenOn": device.state.awake,
        "sdkInt": device.sdk,
    }
