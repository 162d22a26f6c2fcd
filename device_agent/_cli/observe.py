"""Captures one settled screen from the source that a command's flags name."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.sources import open_source
from device_agent._core.errors import DeviceError
from device_agent._core.observation import Observation
from device_agent._core.settings import Settings
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline


@contextmanager
def look(
    settings: Settings, *, image: Path | None, hierarchy: Path | None = None
) -> Iterator[tuple[Checker, Observation]]:
    """Open the source, and yield its checker and one settled observation."""
    deadline = Deadline.after(settings.timeout)
    with (
        closing(open_source(settings, deadline, image=image, hierarchy=hierarchy)) as source,
        SidecarClient(settings) as sidecar,
    ):
        checker = Checker(source, settings.with_(local_only=True), sidecar=sidecar)
        seen = checker.observe(deadline)
        if seen.frame.asleep:
            message = f"{source.name}: the screen is off; `device_agent act wake` turns it on"
            raise DeviceError(message, cause=Cause.CAPTURE_FAILED)
        yield checker, seen
