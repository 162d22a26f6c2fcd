"""Programs on this computer: ignition, power and CAN tools."""

import os
import subprocess
import tempfile
from pathlib import Path

from device_agent._core.platform import running, script_command
from device_agent._driving.actions.steps import Host
from device_agent._driving.actions.stopped import broken, gist
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

_KEPT_BYTES = 16_000


def run_on_host(step: Host, folder: Path, serial: str | None, deadline: Deadline) -> str:
    """The end of its output. ANDROID_SERIAL tells it which device the flow is on."""
    program, *arguments = [step.host] if isinstance(step.host, str) else step.host
    beside = folder / program
    start = script_command(beside.absolute()) if beside.is_file() else [program]
    # The second lets it use device_agent on a device that the flow has leased.
    names = ("ANDROID_SERIAL", "DEVICE_AGENT_FARM_INHERITED")
    environment = {**os.environ, **(dict.fromkeys(names, serial) if serial else {})}
    # A file, since a daemon that the program leaves behind would hold a pipe open.
    with tempfile.TemporaryFile() as log:
        try:
            with running([*start, *arguments], folder, environment, log) as process:
                code = process.wait(deadline.remaining_s)
        except subprocess.TimeoutExpired:
            raise broken(f"{program} did not end in time, and was killed", Cause.DEADLINE) from None
        except OSError as error:
            raise broken(f"cannot run {program}: {error.strerror or error}") from error
        log.seek(max(0, log.seek(0, os.SEEK_END) - _KEPT_BYTES))
        output = log.read().decode(errors="replace")
    if code:
        raise broken(f"{program} exited with {code}: {gist(output)}")
    return output
