"""Two jobs never hold one device, and a dead job holds none."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import pytest
import redis

from device_agent import ClaimError, DeviceError, connect
from device_agent._core.settings import load_settings
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.leases.config import FarmConfig
from device_agent._devices.leases.leasing import Leases
from device_agent._devices.leases.locks import host_lock
from device_agent_protos.clock import Deadline
from tests.support.services import RedisServer, eventually

HOLDER = "import sys, device_agent; unit = device_agent.connect(); print(flush=True); input()"


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setenv("DEVICE_AGENT_FARM_LEASE_WAIT", "0")
    monkeypatch.setenv("DEVICE_AGENT_FARM_LEASE_EXPIRY", "2")


@pytest.fixture
def shared(monkeypatch):
    with RedisServer() as server:
        monkeypatch.setenv("DEVICE_AGENT_REDIS_URL", server.url)
        yield server


@contextmanager
def another_job(**variables):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER], env=os.environ | variables, **pipes
    ) as job:
        try:
            assert job.stdout.readline()
            yield job
        finally:
            job.kill()


def test_a_file_lock_holds_until_its_holder_is_killed(car):
    with another_job(), pytest.raises(DeviceError, match="another job on this host is using it"):
        connect()
    connect().close()


def test_redis_keeps_out_a_job_of_another_host_until_the_holder_dies(car, shared, monkeypatch):
    with another_job(DEVICE_AGENT_FARM_LOCK_FOLDER="elsewhere") as job:
        with pytest.raises(DeviceError, match=f"process {job.pid} on .* is using it"):
            connect()
        monkeypatch.setenv("DEVICE_AGENT_FARM_LEASE_WAIT", "60")
    connect().close()
    assert not redis.from_url(shared.url).keys("*lease*")


def test_a_job_goes_on_without_redis_and_gets_its_lease_back(car, shared, drive):
    unit = drive(car)
    shared.stop()
    unit.expect('"Media" is visible')
    shared.start()
    eventually(lambda: redis.from_url(shared.url).keys("*lease*"))


def test_a_lost_lease_turns_a_pass_into_an_error(car, shared, drive):
    unit, client = drive(car), redis.from_url(shared.url)
    client.set(*client.keys("*lease*"), "process 7 on bench-2 #0")
    with pytest.raises(ClaimError, match="its lease was lost to process 7 on bench-2"):
        unit.expect('"Media" is visible')


def test_a_job_with_a_temporary_folder_of_its_own_meets_the_same_lock(tmp_path, monkeypatch):
    usual = host_lock(FarmConfig(), "unit").lock_file
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert host_lock(FarmConfig(), "unit").lock_file == usual


def test_benches_whose_units_share_a_serial_can_say_so(shared, monkeypatch):
    def lease():
        leases, server = Leases(load_settings()), AdbServer.from_environment()
        return leases.first_free(server, ["0123456789ABCDEF"], Deadline.after(0))

    monkeypatch.setenv("DEVICE_AGENT_FARM_LOCK_FOLDER", "locks")
    client = redis.from_url(shared.url)
    for name in ("0123456789abcdef", "bench-2/0123456789abcdef"):
        client.set(f"device_agent:v1:lease:{name}", "process 7 on bench-2 #0")
    with pytest.raises(DeviceError, match=r"on bench-2 is using it .* set \[farm\] per_host"):
        lease()
    monkeypatch.setenv("DEVICE_AGENT_FARM_PER_HOST", "0123456789abcdef")
    lease().release()
    monkeypatch.setattr(socket, "gethostname", lambda: "Bench-2")
    with pytest.raises(DeviceError, match="on bench-2 is using it;"):
        lease()
