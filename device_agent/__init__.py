"""Drive Android devices and judge plain-language claims about their screens.

The names in `__all__` and the Robot Framework library, `robot`, are the whole public surface.
"""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from device_agent._core.errors import (
        ClaimError,
        ClaimFailed,
        ClaimInconclusive,
        ClaimNotPassed,
        DeviceAgentError,
        DeviceError,
        UsageError,
    )
    from device_agent._core.reading import Reading
    from device_agent._core.result import Result, Verdict
    from device_agent._driving.actions.target import Target
    from device_agent._driving.api.connect import connect
    from device_agent._driving.api.device import Device
    from device_agent._driving.retrying import retrying

if sys.platform == "win32":
    # Or a webcam can take minutes to open. OpenCV sees only what was set before its import.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")

__all__ = [
    "ClaimError",
    "ClaimFailed",
    "ClaimInconclusive",
    "ClaimNotPassed",
    "Device",
    "DeviceAgentError",
    "DeviceError",
    "Reading",
    "Result",
    "Target",
    "UsageError",
    "Verdict",
    "connect",
    "retrying",
]

_MODULES = {
    "Device": "_driving.api.device",
    "Reading": "_core.reading",
    "Result": "_core.result",
    "Target": "_driving.actions.target",
    "Verdict": "_core.result",
    "connect": "_driving.api.connect",
    "retrying": "_driving.retrying",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, since every command and every pytest run loads this module.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, '_core.errors')}"), name)


def __dir__() -> list[str]:
    return list(__all__)
