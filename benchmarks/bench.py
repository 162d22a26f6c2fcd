"""What several benchmarks share: a sidecar of their own, a private adb server, and tables."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from device_agent._checking.background import BackgroundSidecar
from device_agent._core.settings import Settings
from device_agent._devices.adb.server import ISOLATED, private_server
from device_agent_protos.clock import Deadline


@contextmanager
def fresh_sidecar():
    """Settings whose background sidecar is warm and has seen no screen. Children use it too."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["DEVICE_AGENT_HOME"] = home
        settings = Settings(home=Path(home), timeout=600)
        sidecar = BackgroundSidecar.for_settings(settings)
        sidecar.ensure_running(settings, Deadline.after(120))
        try:
            yield settings
        finally:
            for running in BackgroundSidecar.all(settings.home):
                running.ask_to_stop()
                running.await_exit(Deadline.after(60))


@contextmanager
def own_adb_server():
    with private_server() as server:
        os.environ.update({**server.environment, **ISOLATED})
        yield server


def print_table(headings, rows):
    print("\n| " + " | ".join(headings) + " |\n" + "|---" * len(headings) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
