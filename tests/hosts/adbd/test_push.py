import random
import zipfile
from pathlib import Path

import pytest

from device_agent._core.errors import DeviceError
from device_agent_protos.causes import Cause
from tests.hosts.adbd.adbd import await_true
from tests.support.adb import soon


def noise(size):
    path = Path("noise.bin")
    path.write_bytes(random.Random(0).randbytes(size))
    return path


@pytest.mark.parametrize("size", [0, 2**16, 5_000_001])
def test_a_file_arrives_whole(link, root, size):
    local, remote = noise(size), "/data/local/tmp/new folder/a,b '蓝牙'.bin"
    link.push(local, remote, soon())
    assert (root / remote[1:]).read_bytes() == local.read_bytes()


@pytest.mark.parametrize(
    ("folder", "why"), [("/system/bin", "Read-only file system"), ("/sdcard", "No space left")]
)
def test_a_refused_file_names_the_cause_and_keeps_the_link(link, folder, why):
    with pytest.raises(DeviceError, match=why) as refused:
        link.push(noise(30_000_000), f"{folder}/noise.bin", soon())
    assert refused.value.cause is Cause.ACTION_FAILED
    assert link.shell(f"test -e {folder}/noise.bin", soon()).exit_code == 1


def test_an_app_is_installed_and_its_copy_removed(car, unit, root):
    with zipfile.ZipFile("my app.apk", "w") as apk:
        apk.writestr("AndroidManifest.xml", '<manifest package="com.example.radio"/>')
    unit.install("my app.apk")
    assert "com.example.radio" in car.device.packages
    assert list(root.rglob("*.apk")) == []


def test_the_hierarchy_server_is_pushed_again_only_when_it_differs(head_unit, link_to, root):
    jar = root / "data/local/tmp/u2.jar"
    jar.write_bytes(b"an older release")
    with link_to(head_unit) as first:
        first.automation.call("deviceInfo", {}, soon())
    assert zipfile.is_zipfile(jar)
    pushed = jar.stat().st_ctime_ns
    await_true(lambda: head_unit.device.automation_port is None)

    link_to(head_unit).automation.call("deviceInfo", {}, soon())

    assert jar.stat().st_ctime_ns == pushed
