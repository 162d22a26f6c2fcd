"""Runs the commands of this checkout, or of the release, against a simulator of this checkout."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.capture import COSTS

RELEASE = "cb39ed4"
HERE = Path(__file__).parents[2]
LINK_COSTS = {**COSTS, "link_bytes_per_s": 30e6}
MAIN = ["-c", "from device_agent._cli.main import main; main()"]
_COMMAND = [sys.executable, *MAIN]


@dataclass(frozen=True)
class Checkout:
    """A source tree, and a home of its own for its sidecar and history."""

    root: Path
    home: Path

    @property
    def environment(self):
        paths = os.pathsep.join(str(self.root / part) for part in (".", "protos", "sidecar"))
        return {**os.environ, "PYTHONPATH": paths, "DEVICE_AGENT_HOME": str(self.home)}

    def run(self, *arguments, command=_COMMAND):
        return subprocess.run(
            [*command, *map(str, arguments)],
            env=self.environment,
            cwd=self.home,
            capture_output=True,
            text=True,
            check=False,
        )


@contextmanager
def opened(root):
    with tempfile.TemporaryDirectory() as home:
        checkout = Checkout(Path(root).resolve(), Path(home))
        try:
            yield checkout
        finally:
            checkout.run("sidecar", "stop")


@contextmanager
def release_tree(given):
    """The folder that was given, or else the release as git has it."""
    if given:
        yield given
        return
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", "--no-checkout", HERE, folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "-q", RELEASE], check=True)
        yield Path(folder)


@contextmanager
def head_unit(**settings):
    """The serial of a simulator in a process of its own, with the costs of a 30 MB/s link."""
    options = [f"--set={name}={value}" for name, value in {**LINK_COSTS, **settings}.items()]
    environment = Checkout(HERE, HERE).environment | {"PYTHONUNBUFFERED": "1"}
    command = [*_COMMAND, "simulate", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as simulator:
        try:
            yield simulator.stdout.readline().split()[3].rstrip(".")
        finally:
            simulator.terminate()
