"""Stopping a run half-way, as a user or a CI server does."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from tests.support.driving import write
from tests.support.services import eventually

# It tells the test that it runs, and ends when it is told to or its run has gone.
WAIT = """
import os, pathlib, time
parent = os.getppid()
pathlib.Path(f"waiting-{os.getpid()}").touch()
while os.getppid() == parent and not os.path.exists("go-on"):
    time.sleep(0.02)
"""
WAIT_STEP = f"host: ['{sys.executable}', wait.py]"


@contextmanager
def started(program, *arguments):
    """The installed program, in a process group of its own as under a terminal."""
    write("wait.py", WAIT)
    with subprocess.Popen(
        [Path(sys.executable).with_name(program), *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background inherits some of them as ignored.
        preexec_fn=lambda: [
            signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)
        ],
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def await_waiting(count=1):
    eventually(lambda: len(list(Path().glob("waiting-*"))) == count)


def ended(process):
    """Its exit code."""
    said = "".join(process.communicate(timeout=120))
    assert "Traceback" not in said, said
    return process.returncode


def outcomes(path="junit.xml"):
    """Each test's name and `pass`, `failure` or `error`, sorted."""
    return sorted(
        (case.get("name"), next((c.tag for c in case if c.tag in ("failure", "error")), "pass"))
        for case in ElementTree.parse(path).iter("testcase")
    )
