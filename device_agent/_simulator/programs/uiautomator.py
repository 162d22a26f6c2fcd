"""The stock `uiautomator dump`, and the launch of uiautomator2's server."""

from device_agent._simulator.process import Exit, Process
from device_agent._simulator.ui.dump import active_window_dump, all_windows_dump

_JAR = "/data/local/tmp/u2.jar"
_TAKEN = "java.lang.IllegalStateException: UiAutomationService Proxy@5e1c3a already registered!"
_ANDROID_11 = 30


def uiautomator(process: Process) -> int:
    """Most of its failures exit 0 and leave the previous file."""
    device, faults = process.device, process.device.faults
    path = (process.operands[1:] or ["/sdcard/window_dump.xml"])[0]
    if faults.automation_taken or device.automation_port:
        raise Exit(f"{_TAKEN}\nKilled", 137)
    process.hung_up.wait(device.costs.dump_s)
    if faults.strikes("silent_dumps"):
        device.log.add("E", "AndroidRuntime", "java.lang.NullPointerException: null child")
        return 137
    if faults.never_idle or device.state.is_restless:
        raise Exit("ERROR: could not get idle state.", 0)
    xml = _dump(process)
    if xml is None or faults.strikes("null_roots"):
        raise Exit("ERROR: null root node returned by UiTestAutomationBridge.", 0)
    if path == "/dev/tty":
        process.stdout(xml.encode("utf-8", "replace"))
    device.write_file(path, xml.encode("utf-8", "replace"))
    if faults.killed_after_dump:
        raise Exit("Killed", 137)
    process.print(f"UI hierchary dumped to: {path}")
    return 0


def app_process(process: Process) -> None:
    """Runs until its stream is closed."""
    device = process.device
    with device.lock:
        if _JAR not in device.files:
            raise Exit("java.lang.ClassNotFoundException: com.wetest.uia2.Main\nAborted", 134)
        if device.faults.automation_crashes:
            raise Exit("java.lang.UnsatisfiedLinkError: No implementation found for init()", 137)
        if device.faults.automation_taken or device.automation_port:
            raise Exit(_TAKEN, 137)
        device.automation_port = process.option("-p") or "9008"
        device.automation_flags, device.suppresses_accessibility = 0, True
    try:
        process.print(f"INFO: http server listening on *:{device.automation_port}")
        process.hung_up.wait()
    finally:
        device.automation_port, device.suppresses_accessibility = None, False


def _dump(process: Process) -> str | None:
    device = process.device
    with device.lock:
        if "--windows" in process.args and device.sdk >= _ANDROID_11:
            return all_windows_dump(list(device.displays.values()), device.state)
        return active_window_dump(device.displays[0], device.state)
