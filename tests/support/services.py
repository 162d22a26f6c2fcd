"""Real servers for tests and benchmarks: `device_agent sidecar serve`, and Redis."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from device_agent_protos.channels import Endpoint

CENTRAL_TOKEN = "central-token-0123456789"
_CENTRAL_CONFIG = """
[cloud]
routing = "listed"
[cloud.models."openai:a"]
input_price = 1
[cloud.models."openai:b"]
input_price = 10
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, *, within_s=60):
    """The condition's first true value."""
    end = time.monotonic() + within_s
    while not (value := condition()):
        assert time.monotonic() < end, "the condition never came true"
        time.sleep(0.02)
    return value


class ServedSidecar:
    """Starts at once, so that several can load together; `address` waits until it listens."""

    def __init__(self, home, *flags, listen="127.0.0.1:0", env=None):
        Path(home).mkdir(parents=True, exist_ok=True)
        self._log_path = Path(home, "served.log")
        self._said = {}
        command = [Path(sys.executable).with_name("device_agent"), "sidecar", "serve"]
        with self._log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--listen", listen, *map(str, flags)],
                env={**os.environ, "DEVICE_AGENT_HOME": str(home), **(env or {})},
                cwd=home,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    @property
    def address(self):
        return self._announced("listening")

    @property
    def metrics_url(self):
        return self._announced("metrics")

    @property
    def log(self):
        lines = self._log_path.read_text().splitlines()
        return [json.loads(line) for line in lines if line.startswith("{")]

    def channel(self, **credentials):
        return Endpoint(self.address, **credentials).open()

    def _announced(self, what):
        while what not in self._said:
            line = self.process.stdout.readline()
            assert line, self._log_path.read_text()
            self._said[line.split()[0]] = line.split()[-1]
        return self._said[what]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@contextmanager
def central_sidecar(provider, folder):
    """Holds a stand-in's key, and gives its address. A call to a costs 0.001, and one to b 0.01."""
    (folder / "device_agent.toml").write_text(_CENTRAL_CONFIG)
    variables = {**provider.environment, "DEVICE_AGENT_SIDECAR_TOKEN": CENTRAL_TOKEN}
    with ServedSidecar(folder, "--model=openai:a", "--model=openai:b", env=variables) as served:
        yield served.address


class RedisServer:
    """Keeps nothing on disk. It can be stopped and started again on the same port."""

    def __init__(self):
        if not shutil.which("redis-server") and not os.environ.get("CI"):
            pytest.skip("redis-server is not installed")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        self.process = subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        eventually(self._accepts)
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _accepts(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
