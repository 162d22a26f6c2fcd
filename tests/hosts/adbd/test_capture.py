import json
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from device_agent._devices.adb.capture import METHODS
from device_agent._devices.adb.hierarchies import STOCK_DUMP, UIAUTOMATOR2
from device_agent._devices.adb.source import AdbSource
from tests.support.adb import soon
from tests.support.driving import EXAMPLES, delivered


def test_the_shell_is_mksh_and_the_tools_are_toybox(link):
    said = link.shell("echo $KSH_VERSION; cat --version", soon()).stdout
    assert "MIRBSD KSH" in said
    assert "toybox" in said


def test_the_sandbox_refuses_vsock(link):
    script = "import socket; socket.socket(socket.AF_VSOCK)"
    reply = link.shell(shlex.join([str(Path(sys.executable).resolve()), "-c", script]), soon())
    assert "Address family not supported" in reply.stderr


@pytest.mark.parametrize("method", METHODS)
def test_each_method_gives_every_pixel(head_unit, link, method):
    head_unit.show_text("Main")
    head_unit.show_text("Cluster", display=2)
    for display in (0, 2):
        capturer = AdbSource(link, display=display).capturer(soon())
        capture = capturer.capture_by(method, capturer.capture_id, soon())
        assert np.array_equal(capture.pixels, head_unit.pixels(display))


@pytest.mark.parametrize("way", [UIAUTOMATOR2, STOCK_DUMP])
def test_the_hierarchy_arrives_and_leaves_no_dump_behind(head_unit, link, root, way):
    head_unit.show_text("Größe 蓝牙")
    head_unit.faults.automation_crashes = way == STOCK_DUMP

    hierarchy = AdbSource(link).hierarchy(soon())

    assert hierarchy.origin == way
    assert "Größe 蓝牙" in [node.text for node in hierarchy.nodes]
    assert list(root.rglob("*.xml")) == []


@pytest.mark.usefixtures("car")
def test_assert_passes_and_fails(cli):
    done = cli("assert", '"Navigation" is visible', '"Rocket" is visible', "--json")
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["pass", "fail"]
    assert done.returncode == 1


def test_the_example_flows_pass(cli, car):
    done = cli("run", EXAMPLES / "flows")
    assert done.returncode == 0, done
    assert ("tap", "Go") in delivered(car)
