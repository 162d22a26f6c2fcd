"""Real sidecar processes, found, started and stopped as users' commands do it."""

import json
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from device_agent._checking import background
from device_agent._checking.background import BackgroundSidecar
from device_agent._checking.client import SidecarClient
from device_agent._checking.sidecar_process import SIDECAR_MODULE, SidecarProcess
from device_agent._core.errors import SidecarError
from device_agent._core.settings import load_settings
from device_agent_protos.clock import Deadline
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest
from device_agent_sidecar.service.heartbeat import heartbeat
from tests.support.services import eventually


def pid_behind(client):
    return client.describe(DescribeRequest(), Deadline.after(120)).pid


def test_simultaneous_first_calls_start_one_private_sidecar_that_stop_ends(cli, home):
    with ThreadPoolExecutor(4) as pool:
        pids = set(pool.map(lambda _: pid_behind(SidecarClient(load_settings())), range(4)))
    (listed,) = map(json.loads, cli("sidecar", "status", "--json").stdout.splitlines())
    assert pids == {listed["pid"]}
    assert stat.S_IMODE((home / "sidecars").stat().st_mode) == 0o700
    assert cli("sidecar", "stop").stdout == "Stopped 1 sidecar.\n"
    assert "No sidecar is running" in cli("sidecar", "status").stdout


def test_on_loopback_it_wants_its_token_and_a_killed_one_is_replaced():
    settings = load_settings(sidecar_loopback=True)
    with SidecarClient(settings) as client:
        first = pid_behind(client)
        address = BackgroundSidecar.for_settings(settings).announced().address
        assert address.startswith("127.0.0.1:")
        with pytest.raises(SidecarError, match="wants a token"):
            pid_behind(SidecarClient(load_settings(sidecar=address)))
        psutil.Process(first).kill()
        assert pid_behind(client) != first


def test_a_frozen_one_is_replaced_during_a_call_and_named_by_status_and_stop(cli, home, caplog):
    def freeze(pid):
        process = psutil.Process(pid)
        process.suspend()
        eventually(lambda: process.status() == psutil.STATUS_STOPPED)
        # Saves waiting for its last heartbeat to grow old.
        os.utime(next(home.glob("sidecars/*.pid")), (0, 0))

    with SidecarClient(load_settings()) as client:
        first = pid_behind(client)
        freeze(first)
        second = pid_behind(client)
    assert second != first
    assert f"(pid {first}) was frozen" in caplog.text
    freeze(second)
    assert f"(pid {second}) is frozen" in cli("sidecar", "status").stderr
    stopped = cli("sidecar", "stop")
    assert (stopped.returncode, stopped.stdout) == (0, "Stopped 1 sidecar.\n")
    assert f"(pid {second}) was frozen" in stopped.stderr


def test_one_that_only_waits_keeps_beating(tmp_path):
    with heartbeat(tmp_path / "one.pid"):
        assert SidecarProcess(tmp_path / "one.pid").pid == os.getpid()
        os.utime(tmp_path / "one.pid", (0, 0))
        eventually((lambda: (tmp_path / "one.pid").stat().st_mtime), within_s=20)


@pytest.mark.parametrize(
    ("program", "name"),
    [("while True: pass", SIDECAR_MODULE), ("import time; time.sleep(60)", "another_program")],
    ids=["too busy to beat", "its pid has gone to another program"],
)
def test_silence_alone_gets_no_process_killed(tmp_path, program, name):
    with subprocess.Popen([sys.executable, "-c", program, name]) as process:
        try:
            (tmp_path / "one.pid").write_text(str(process.pid))
            os.utime(tmp_path / "one.pid", (0, 0))
            assert SidecarProcess(tmp_path / "one.pid").kill_if_frozen() is None
        finally:
            process.kill()


def test_it_leaves_when_idle():
    settings = load_settings(sidecar_idle=0.5)
    sidecar = BackgroundSidecar.for_settings(settings)
    sidecar.ensure_running(settings, Deadline.after(120))
    sidecar.await_exit(Deadline.after(60))
    assert sidecar.announced() is None


def test_a_change_of_key_configuration_or_code_means_another_sidecar(monkeypatch, tmp_path):
    def name():
        return BackgroundSidecar.for_settings(load_settings()).name

    names = [name()]
    assert name() == names[0]
    monkeypatch.setenv("OPENAI_API_KEY", "new")
    names.append(name())
    (tmp_path / "device_agent.toml").write_text("[cloud]\nvotes = 5")
    names.append(name())
    monkeypatch.setattr(background, "_code_stamp", lambda: [("judge.py", 1, 2)])
    assert len({*names, name()}) == 4


def test_a_home_too_deep_for_a_socket_address_works(tmp_path):
    settings = load_settings(home=tmp_path / ("很深 " * 30).strip()[:60] / ("deep" * 30))
    sidecar = BackgroundSidecar.for_settings(settings)
    try:
        assert pid_behind(SidecarClient(settings))
    finally:
        sidecar.ask_to_stop()
        sidecar.await_exit(Deadline.after(60))
