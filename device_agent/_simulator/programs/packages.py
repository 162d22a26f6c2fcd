"""`am`, `pm` and `monkey`."""

import io
import re
import zipfile

from device_agent._simulator.device import SimulatedDevice
from device_agent._simulator.process import Exit, Process
from device_agent._simulator.ui.state import APPS, LAUNCHER

_ACTIONS = {"android.settings.SETTINGS": "com.android.settings"}


def am(process: Process) -> None:
    device = process.device
    process.option("--user")
    match process.args:
        case ["get-current-user"]:
            process.print(str(device.user))
        case ["switch-user", user]:
            device.user = int(user)
            device.state.go_home()
        case ["force-stop", package]:
            device.stop_app(package)
        case ["crash", package]:
            device.crash(package)
        case ["start" | "start-activity", *_]:
            _start(process)
        case ["broadcast", *_]:
            process.print("Broadcast completed: result=0")
        case _:
            raise Exit(f"Unknown command: {process.args[0]}", 255)


def pm(process: Process) -> None:
    device, user = process.device, process.option("--user")
    match process.operands:
        case ["list", "packages", *_] if device.faults.managed_user and user is None:
            problem = "Shell does not have permission to access user 11"
            raise Exit(f"java.lang.SecurityException: {problem}", 255)
        case ["list", "packages", *part]:
            # A car's system user has none of the driver's apps.
            visible = user == "current" or int(user or 0) == device.user
            names = [name for name in device.packages if visible or "example" not in name]
            process.print(*sorted(f"package:{name}" for name in names if "".join(part) in name))
        case ["path", package] if package in device.packages:
            process.print(f"package:/data/app/{package}/base.apk")
        case ["resolve-activity", *_, package] if package in device.packages:
            process.print("priority=0 preferredOrder=0 match=0x108000", f"{package}/.MainActivity")
        case ["resolve-activity", *_]:
            process.print("No activity found")
        case ["install", path]:
            _install(process, path)
        case ["clear" | "uninstall" as verb, package] if package in device.packages:
            device.stop_app(package)
            device.packages -= {package} if verb == "uninstall" else set()
            process.print("Success")
        case _:
            raise Exit("Failure")


def monkey(process: Process) -> int:
    package = process.option("-p") or ""
    if package not in process.device.packages:
        process.print("** No activities found to run, monkey aborted.")
        return 252
    _launch(process.device, package)
    process.print("Events injected: 1")
    return 0


def _start(process: Process) -> None:
    display = int(process.option("--display") or 0)
    action, category = process.option("-a") or "", process.option("-c") or ""
    named = process.option("-n") or process.option("-p") or "".join(process.operands[1:2])
    package = named.partition("/")[0] or _ACTIONS.get(action, LAUNCHER * category.endswith("HOME"))
    process.print(f"Starting: Intent {{ {'cmp' if '/' in named else 'pkg'}={named} }}")
    # These failures exit 0.
    if package not in process.device.packages and "/" in named:
        raise Exit(f"Error type 3\nError: Activity class {{{named}}} does not exist.", 0)
    if package not in process.device.packages:
        raise Exit("Error: Activity not started, unable to resolve Intent { flg=0x10000000 }", 0)
    if display not in process.device.displays:
        raise Exit(
            f"java.lang.SecurityException: Permission Denial: launchDisplayId={display}", 255
        )
    if display == 0:
        _launch(process.device, package)
    if "-W" in process.args:
        process.print("Status: ok", f"Activity: {package}/.MainActivity", "Complete")


def _launch(device: SimulatedDevice, package: str) -> None:
    device.state.open("home" if package == LAUNCHER else APPS.get(package, package))
    device.log.add("I", "ActivityManager", f"Start proc {device.pid(package)}:{package}")


def _install(process: Process, path: str) -> None:
    """An APK here is a zip file whose manifest is plain XML."""
    try:
        with zipfile.ZipFile(io.BytesIO(process.device.files.get(path, b""))) as apk:
            named = re.search(rb'package="([\w.]+)"', apk.read("AndroidManifest.xml"))
    except (zipfile.BadZipFile, KeyError) as error:
        raise Exit(f"Failure [INSTALL_PARSE_FAILED_NOT_APK: Failed to parse {path}]") from error
    process.device.packages.add(named[1].decode() if named else "com.example.installed")
    process.print("Success")
