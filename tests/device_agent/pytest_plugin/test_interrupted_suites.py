"""A suite that is stopped half-way is torn down, and its report is red."""

import signal

import pytest

from tests.support.driving import delivered, write
from tests.support.interrupting import await_waiting, ended, outcomes, started

SUITE = """
import os, runpy, pytest

@pytest.fixture
def parked(device):
    yield
    device.shell("input keyevent HOME")

def test_first(device):
    pass

@pytest.mark.xfail
def test_stopped({fixtures}):
    {body}

def test_last(device):
    pass
"""
PYTEST = ("pytest", "--device-junit=junit.xml")
WAIT = "runpy.run_path('wait.py')"


@pytest.mark.parametrize(
    ("name", "flags"), [("SIGINT", []), ("SIGTERM", ["-n1"])], ids=["ctrl-c", "cancelled"]
)
def test_the_interrupted_test_is_an_error_and_is_torn_down(car, name, flags):
    write("test_it.py", SUITE.format(fixtures="parked", body=WAIT))
    with started(*PYTEST, *flags) as run:
        await_waiting()
        run.send_signal(getattr(signal, name))
        assert ended(run) == pytest.ExitCode.INTERRUPTED
    assert outcomes() == [("test_first", "pass"), ("test_stopped", "error")]
    assert delivered(car) == [("key", "HOME")]


def test_an_interruption_outside_the_device_tests_is_red_too(car):
    write("test_it.py", SUITE.format(fixtures="", body="raise KeyboardInterrupt"))
    with started(*PYTEST) as run:
        assert ended(run) == pytest.ExitCode.INTERRUPTED
    assert outcomes() == [("test_first", "pass"), ("the whole run", "error")]


def test_a_test_whose_worker_died_is_one_error(car):
    write("test_it.py", SUITE.format(fixtures="device", body="os._exit(1)"))
    with started(*PYTEST, "-n1", "--max-worker-restart=0") as run:
        assert ended(run) == pytest.ExitCode.TESTS_FAILED
    assert outcomes() == [("test_first", "pass"), ("test_stopped", "error")]
