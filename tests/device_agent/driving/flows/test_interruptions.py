"""However a run is stopped, its tear-down runs if it can, and no report is green."""

import os
import signal
from pathlib import Path

import pytest

from device_agent._core.interruption import cleaning_up, interruptible
from tests.support.driving import delivered, still, write
from tests.support.interrupting import WAIT_STEP, await_waiting, ended, outcomes, started
from tests.support.records import command

SEEN = "expect: '\"Media\" is visible'"
PARK = "shell: input keyevent HOME"
HOME_TWICE = f"teardown:\n- {PARK}\n- {PARK}"
WAITING = f"steps:\n- {WAIT_STEP}\n- tap: Media\n{HOME_TWICE}"
TORN_DOWN = [("key", "HOME")] * 2
RUN = ("device_agent", "run", ".", "--junit", "junit.xml", "--no-hierarchy")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_flow_as_an_error_after_its_teardown(car, name):
    write("a.yaml", WAITING)
    write("b.yaml", "steps: [{tap: Media}]")
    with started(*RUN) as run:
        await_waiting()
        run.send_signal(getattr(signal, name))
        assert ended(run) == 130
    assert (delivered(car), outcomes()) == (TORN_DOWN, [("a", "error")])
    assert "the run was interrupted" in Path("junit.xml").read_text()


def test_a_signal_during_the_teardown_lets_it_finish(car):
    write("a.yaml", f"steps:\n- {SEEN}\nteardown:\n- {WAIT_STEP}\n- {PARK}\n- {PARK}")
    with started(*RUN) as run:
        await_waiting()
        os.killpg(run.pid, signal.SIGINT)
        Path("go-on").touch()
        assert ended(run) == 130
    assert (delivered(car), outcomes()) == (TORN_DOWN, [("a", "error")])


def test_a_killed_run_is_red_in_the_reports_that_it_left_and_in_later_ones(car):
    write("a.yaml", f"steps:\n- {SEEN}")
    write("b.yaml", WAITING)
    write("junit.xml", "<testsuite><testcase name='yesterday'/></testsuite>")
    with started(*RUN, "--report", "report.html") as run:
        await_waiting()
        run.kill()
    assert outcomes() == [("the whole run", "error")]
    assert "did not reach its end" in Path("report.html").read_text()
    command("report", "--junit", "later.xml")
    assert outcomes("later.xml") == [("a", "pass"), ("b", "error")]
    assert "1 pass, 1 error" in command("report", "--list").out


def test_a_reader_that_leaves_interrupts_the_run_and_poses_as_no_failure(car):
    write("a.yaml", WAITING)
    with started(*RUN) as run:
        await_waiting()
        run.stdout.close()
        Path("go-on").touch()
        assert run.wait(120) == 130
        assert "Traceback" not in run.stderr.read()
    assert (delivered(car), outcomes()) == (TORN_DOWN, [("a", "error")])


def test_ctrl_c_tears_down_every_device_of_a_spread_run(simulate, brisk):
    devices = [still(simulate("head-unit", size=(800, 480))) for _ in range(2)]
    write("a.yaml", f"steps:\n- {WAIT_STEP}\n{HOME_TWICE}")
    write("b.yaml", f"steps:\n- {WAIT_STEP}\n{HOME_TWICE}")
    with started(*RUN, "--all-devices") as run:
        await_waiting(2)
        os.killpg(run.pid, signal.SIGINT)
        assert ended(run) == 130
    assert list(map(delivered, devices)) == [TORN_DOWN, TORN_DOWN]
    assert outcomes() == [("a", "error"), ("b", "error")]


def test_only_a_second_ctrl_c_cuts_the_clean_up_short():
    reached = []

    def clean_up(*names):
        with interruptible(), cleaning_up():
            for name in names:
                signal.getsignal(signal.SIGTERM)(getattr(signal, name), None)
                reached.append(name)

    with pytest.raises(KeyboardInterrupt):
        clean_up("SIGTERM", "SIGHUP", "SIGTERM", "SIGINT")
    assert reached == ["SIGTERM", "SIGHUP", "SIGTERM"]
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
