"""`device_agent devices`"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from device_agent._cli import options as shared
from device_agent._cli.output import plain, print_json
from device_agent._core.errors import DeviceError
from device_agent._core.settings import load_settings
from device_agent._devices.adb.attach import unusable
from device_agent._devices.adb.displays import list_displays
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import AdbServer, ListedDevice
from device_agent_protos.clock import Deadline

app = shared.new_app()

# One device that hangs should not hold up the list for long.
_ANSWER_S = 10.0


@app.command()
def devices(timeout: shared.Timeout = None, as_json: shared.Json = False) -> None:
    """List the devices that adb sees, with their displays."""
    deadline = Deadline.after(load_settings(timeout=timeout).timeout)
    server = AdbServer.from_environment()
    listed = server.devices(deadline)
    with ThreadPoolExecutor(max(1, len(listed))) as pool:
        for facts in pool.map(lambda one: _facts(server, one, deadline.within(_ANSWER_S)), listed):
            (print_json if as_json else _print_facts)(facts)
    if not listed and not as_json:
        print("No device is attached. Plug one in, or try `device_agent simulate`.")


def _facts(server: AdbServer, device: ListedDevice, deadline: Deadline) -> dict[str, Any]:
    facts: dict[str, Any] = {"serial": device.serial, "state": device.state, "model": device.model}
    facts |= {"android": None, "displays": [], "problem": None}
    link = Link(server, device.serial)
    try:
        if device.state != "device":
            raise unusable(device.serial, device.state)
        properties, displays = link.properties(deadline), list_displays(link, deadline)
    except DeviceError as error:
        return facts | {"problem": str(error).removeprefix(f"{device.serial}: ")}
    return facts | {
        "model": properties.get("ro.product.model", device.model),
        "android": properties.get("ro.build.version.release"),
        "displays": [
            {"id": d.id, "name": d.name, "width": d.size[0], "height": d.size[1], "on": d.on}
            for d in displays
        ],
    }


def _print_facts(facts: dict[str, Any]) -> None:
    summary = facts["problem"] or f"{facts['model']}, Android {facts['android'] or 'unknown'}"
    print(plain(f"{facts['serial']}  {summary}"))
    for display in facts["displays"]:
        line = "  display {id}  {width}x{height}  {name}".format(**display)
        print(plain(line if display["on"] else f"{line} (off)"))
