"""Showing agents that a background sidecar is alive, however busy its workers are."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from device_agent_protos.channels import HEARTBEAT_S


@contextmanager
def heartbeat(pid_path: Path) -> Iterator[None]:
    """Write this process's id to a file, and keep touching it."""
    leaving = threading.Event()

    def beat() -> None:
        while not leaving.wait(HEARTBEAT_S):
            # A throw-away home may be deleted before its sidecar has left.
            with suppress(OSError):
                os.utime(pid_path)

    pid_path.write_text(str(os.getpid()), encoding="ascii")
    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        leaving.set()
        # Windows refuses while an agent reads it.
        with suppress(OSError):
            pid_path.unlink()
