import json
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from device_agent._simulator.simulator import Simulator
from tests.support.driving import delivered, write

_HOLD = """
import sys, device_agent
unit = device_agent.connect(sys.argv[1])
print("held", flush=True)
sys.stdin.read()
"""


def running_sidecars(cli):
    return [json.loads(line) for line in cli("sidecar", "status", "--json").stdout.splitlines()]


@pytest.fixture
def claim_on_a_picture(cli):
    with Simulator() as simulator:
        Path("screen.png").write_bytes(cv2.imencode(".png", simulator.pixels())[1])
    yield lambda: cli("assert", '"Navigation" is visible', "--image", "screen.png")
    cli("sidecar", "stop")


def test_a_lease_holds_until_its_process_is_killed(cli, car):
    write("device_agent.toml", "[farm]\nlease_wait = 0")
    command = [sys.executable, "-c", _HOLD, car.serial]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        refused = cli("act", "tap", "Navigation")
        holder.kill()
        holder.stdout.read()  # Ends when the Python behind the launcher has gone too.
    assert refused.returncode == 4
    assert b"is using it" in refused.stdout + refused.stderr
    assert delivered(car) == []

    assert cli("act", "tap", "Navigation").returncode == 0
    assert delivered(car) == [("tap", "Navigation")]


def test_the_sidecar_starts_outlives_its_command_and_stops(cli, claim_on_a_picture):
    assert claim_on_a_picture().returncode == 0
    [sidecar] = running_sidecars(cli)
    assert sidecar["address"].startswith("127.0.0.1:")

    stopped = cli("sidecar", "stop")

    assert (stopped.returncode, stopped.stdout.strip()) == (0, b"Stopped 1 sidecar.")
    assert running_sidecars(cli) == []
