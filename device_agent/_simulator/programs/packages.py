"""`am`, `pm` and `monkey`."""

import io
import re
import time
import zipfile

from device_agent._simulator.device import SimulatedDevice
from device_agent._simulator.process import Exit, Process
from device_agent._simulator.ui.state import APPS, LAUNCHER

_ANDROID_5 = 21
_ACTIONS = {"android.settings.SETTINGS": "com.android.settings"}


def am(process: Process) -> None:
    device = process.device
    asked_user = process.option("--user")
    match process.args:
        case ["switch-user" | "force-stop" | "start", *_] if device.faults.strikes(
            "ignored_commands"
        ):
            pass
        case ["get-current-user"]:
            process.print(str(device.user))
        case ["get-started-user-state", _]:
            unlocked = time.monotonic() >= device.user_started_at + device.costs.unlock_s
            process.print("RUNNING_UNLOCKED" if unlocked else "RUNNING_UNLOCKING")
        case ["switch-user", *_, user]:
            device.user, device.user_started_at = int(user), time.monotonic()
            device.state.go_home()
        case ["force-stop", package]:
            display = next((d for d, app in device.in_front.items() if app == package), 0)
            if _is_user_of(device, display, asked_user):
                device.stop_app(package)
        case ["crash", package]:
            device.crash(package)
        case ["start" | "start-activity", *_]:
            _start(process, asked_user)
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
            people = (device.user, *device.passengers.values())
            visible = user == "current" or int(user or 0) in people
            names = [name for name in device.packages if visible or "example" not in name]
            process.print(*sorted(f"package:{name}" for name in names if "".join(part) in name))
        case ["path", package] if package in device.packages:
            process.print(f"package:/data/app/{package}/base.apk")
        case ["resolve-activity" | "query-activities" as verb, *_, package]:
            _resolve(process, package, only_one=verb == "resolve-activity")
        case ["install", _] if user and device.sdk < _ANDROID_5:
            raise Exit("Error: Unknown option: --user", 0)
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
    if not _launchers(process.device, package):
        process.print("** No activities found to run, monkey aborted.")
        return 252
    _launch(process.device, package)
    process.print("Events injected: 1")
    return 0


def _launchers(device: SimulatedDevice, package: str) -> list[str]:
    return device.launchers.get(package, [".MainActivity"] * (package in device.packages))


def _resolve(process: Process, package: str, *, only_one: bool) -> None:
    found = [f"{package}/{name}" for name in _launchers(process.device, package)]
    if only_one and len(found) > 1:
        found = ["android/com.android.internal.app.ResolverActivity"]
    for component in found:
        process.print("    priority=0 preferredOrder=0 match=0x108000", f"    {component}")
    if not found:
        process.print("No activity found" if only_one else "No activities found")


def _is_user_of(device: SimulatedDevice, display: int, user: str | None) -> bool:
    owner = device.passengers.get(display, device.user)
    return owner == (device.user if user in (None, "current") else int(user or 0))


def _start(process: Process, user: str | None) -> None:
    display = int(process.option("--display") or 0)
    action, category = process.option("-a") or "", process.option("-c") or ""
    named = process.option("-n") or process.option("-p") or "".join(process.operands[1:2])
    package = named.partition("/")[0] or _ACTIONS.get(action, LAUNCHER * category.endswith("HOME"))
    process.print(f"Starting: Intent {{ {'cmp' if '/' in named else 'pkg'}={named} }}")
    # These failures exit 0.
    if package not in process.device.packages and "/" in named:
        raise Exit(f"Error type 3\nError: Activity class {{{named}}} does not exist.", 0)
    # An implicit intent needs the category DEFAULT, which launcher activities seldom have.
    if package not in process.device.packages or ("LAUNCHER" in category and "/" not in named):
        raise Exit("Error: Activity not started, unable to resolve Intent { flg=0x10000000 }", 0)
    if display not in process.device.displays or not _is_user_of(process.device, display, user):
        raise Exit(
            f"java.lang.SecurityException: Permission Denial: launchDisplayId={display}", 255
        )
    if display == 0:
        _launch(process.device, package)
    else:
        process.device.in_front[display] = package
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
