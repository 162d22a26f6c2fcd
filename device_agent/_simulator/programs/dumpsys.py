"""`dumpsys`, worded as each Android version words it."""

from collections.abc import Callable, Iterator

from device_agent._simulator.device import SimulatedDevice
from device_agent._simulator.process import Exit, Process
from device_agent._simulator.programs import car
from device_agent._simulator.ui.display import SimulatedDisplay

_ANDROID_10, _ANDROID_12, _ANDROID_14, _ANDROID_15 = 29, 31, 34, 35


def dumpsys(process: Process) -> None:
    name = process.args.pop(0)
    if name == "car_service" and process.device.model.is_car:
        car.dump(process)
    elif name in _SERVICES:
        process.print(*_SERVICES[name](process.device, process.args))
    else:
        raise Exit(f"Can't find service: {name}", 0)


def _display(device: SimulatedDevice, _: list[str]) -> Iterator[str]:
    yield "DISPLAY MANAGER (dumpsys display)"
    yield f"  mViewports=[DisplayViewport{{orientation={device.displays[0].rotation}}}]"
    yield f"Logical Displays: size={len(device.displays)}"
    for display in list(device.displays.values()):
        yield f"  Display {display.id}:"
        yield f"    mDisplayId={display.id}"
        yield f"    mBaseDisplayInfo={_info(device, display, display.panel_size, 0)}"
        yield f"    mOverrideDisplayInfo={_info(device, display, display.size, display.rotation)}"


def _info(
    device: SimulatedDevice, display: SimulatedDisplay, size: tuple[int, int], rotation: int
) -> str:
    name, unique_id = f'"{display.name}", displayId {display.id}', display.unique_id
    if device.sdk < _ANDROID_10:
        name = f'"{display.name}"'
        unique_id = unique_id if display.virtual else f"local:{min(display.id, 1)}"
    elif _ANDROID_12 <= device.sdk < _ANDROID_14:
        name += '"'
    kind = "VIRTUAL" if display.virtual else "EXTERNAL" if display.id else "INTERNAL"
    return (
        f"DisplayInfo{{{name}, FLAG_SECURE, real {size[0]} x {size[1]}, rotation {rotation}, "
        f'state {"ON" if device.state.awake else "OFF"}, type {kind}, uniqueId "{unique_id}", '
        f"app {size[0]} x {size[1]}, density {round(160 * display.scale)} (160.0 x 160.0) dpi, "
        f"layerStack {display.id}, removeMode 0}}"
    )


def _surface_flinger(device: SimulatedDevice, args: list[str]) -> Iterator[str]:
    displays = list(device.displays.values())
    panels = [display.surface_id for display in displays if not display.virtual]
    panels = [device.idle_panel[0], *panels] if device.idle_panel else panels
    if "--display-id" in args and device.sdk >= _ANDROID_10:
        for port, panel in enumerate(panels):
            yield f'Display {panel} (HWC display {port}): port={port} pnpId=SIM displayName="lcd"'
    for display in (display for display in displays if display.virtual):
        if "--display-id" in args and device.sdk == _ANDROID_14:
            names = f'displayName="{display.name}" uniqueId="{display.unique_id}"'
            yield f"Display {display.surface_id} (Virtual display): {names}"
        elif "--displays" in args and device.sdk >= _ANDROID_15:
            yield f'Virtual Display {display.surface_id}\n    name="{display.name}"'


def _power(device: SimulatedDevice, _: list[str]) -> Iterator[str]:
    yield "POWER MANAGER (dumpsys power)"
    yield f"  mWakefulness={'Awake' if device.state.awake else 'Asleep'}"
    state = f"state={'ON' if device.state.awake else 'OFF'}"
    yield f"Display Power: {state if device.sdk < _ANDROID_14 else 'PowerManagerService$1@5a1f'}"


def _window(device: SimulatedDevice, _: list[str]) -> Iterator[str]:
    window = f"Window{{4c1d2e u{device.user} {_activity(device)}}}"
    secure = " SECURE" if device.faults.secure_window else ""
    yield "WINDOW MANAGER WINDOWS (dumpsys window windows)"
    yield f"  Window #0 {window}:"
    yield "    mDisplayId=0 rootTaskId=1"
    yield "    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION"
    yield f"      fl=LAYOUT_IN_SCREEN{secure} HARDWARE_ACCELERATED}}"
    yield "    isOnScreen=true"
    yield f"  mCurrentFocus={window}"


def _activities(device: SimulatedDevice, _: list[str]) -> Iterator[str]:
    resumed = "mResumedActivity: " if device.sdk <= _ANDROID_12 else "topResumedActivity="
    for display, package in {0: device.state.package, **device.in_front}.items():
        user, task = device.passengers.get(display, device.user), device.pid(package)
        record = f"ActivityRecord{{{task:x} u{user} {package}/.MainActivity t{task}}}"
        yield f"Display #{display} (activities from top to bottom):"
        yield f"    * Hist  #0: {record}"
        if device.state.awake:
            yield f"    {resumed}{record}"


def _activity(device: SimulatedDevice) -> str:
    return f"{device.state.package}/{device.state.package}.MainActivity"


_SERVICES: dict[str, Callable[[SimulatedDevice, list[str]], Iterator[str]]] = {
    "SurfaceFlinger": _surface_flinger,
    "activity": _activities,
    "display": _display,
    "power": _power,
    "window": _window,
}
