"""`device_agent simulate`"""

import re
import time
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from device_agent._checking.sources import StillSource
from device_agent._cli import options as shared
from device_agent._core.errors import UsageError
from device_agent._core.files import read_text
from device_agent._devices.adb import attach
from device_agent._devices.adb.server import AdbServer
from device_agent._simulator.assignments import assign
from device_agent._simulator.simulator import Simulator
from device_agent._simulator.ui.display import Slide
from device_agent_protos.clock import Deadline

app = shared.new_app()

_CONNECT_S, _DISCONNECT_S = 30.0, 3.0
_SIDES = range(200, 10_241)


@app.command()
def simulate(
    model: Annotated[str, Argument(metavar="[head-unit|phone|foldable]")] = "head-unit",
    port: Annotated[int, Option("--port", metavar="N", help="A free one by default.")] = 0,
    sdk: Annotated[int, Option("--sdk", metavar="N", min=19, max=36, help="API level.")] = 34,
    size: Annotated[
        str | None, Option("--size", metavar="WxH", help="Of the main display.")
    ] = None,
    images: Annotated[
        list[Path] | None, Option("--image", metavar="FILE", help="Replay a picture. Repeatable.")
    ] = None,
    hierarchies: Annotated[
        list[Path] | None,
        Option("--hierarchy", metavar="FILE", help="The XML of each --image, in the same order."),
    ] = None,
    seconds: Annotated[
        float, Option("--seconds", metavar="S", min=0, help="How long each picture shows.")
    ] = 2.0,
    assignments: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="A fault, a cost or a state. Repeatable."),
    ] = None,
    no_connect: Annotated[
        bool, Option("--no-connect", help="Only listen; leave `adb connect` to you.")
    ] = False,
) -> None:
    """Run a simulated device on this machine and connect adb to it, until Ctrl-C."""
    slides = _read_slides(images or [], hierarchies or [], seconds)
    server = None if no_connect else AdbServer.from_environment()
    if server and not server.is_local:
        raise UsageError(f"the adb server at {server} cannot reach a simulator on this machine")
    with Simulator(model, sdk=sdk, size=_parse_size(size), port=port) as simulator:
        for assignment in assignments or ():
            assign(simulator.device, assignment)
        with suppress(KeyboardInterrupt):
            _serve(simulator, model, slides, server)


def _serve(simulator: Simulator, model: str, slides: list[Slide], server: AdbServer | None) -> None:
    try:
        simulator.replay(slides)
        if server:
            # Not `bring_online`: a device that is told to be unauthorized should be listed so.
            server.ask(f"host:connect:{simulator.serial}", Deadline.after(_CONNECT_S))
        print(f"Simulated {model} at {simulator.serial}. Ctrl-C stops it.", flush=True)
        print(f"Try: device_agent screenshot --serial {simulator.serial}", flush=True)
        while True:
            time.sleep(1)
    finally:
        if server:
            attach.disconnect(server, simulator.serial, Deadline.after(_DISCONNECT_S))


def _parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,5})[x×](\d{1,5})", text.strip().lower())
    if found is None or not all(int(side) in _SIDES for side in found.groups()):
        raise UsageError(f"--size: write WIDTHxHEIGHT, each from {_SIDES[0]} to {_SIDES[-1]}")
    return int(found[1]), int(found[2])


def _read_slides(images: list[Path], hierarchies: list[Path], seconds: float) -> list[Slide]:
    if len(hierarchies) not in (0, len(images)):
        raise UsageError("give one --hierarchy for each --image, or none")
    return [
        Slide(StillSource.read(image, xml).pixels, read_text(xml) if xml else None, seconds)
        for image, xml in zip_longest(images, hierarchies)
    ]
