"""The way into the Python API."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings, load_settings
from device_agent._driving.actions.validation import suggestion
from device_agent._driving.api.device import Device
from device_agent._driving.api.session import Session


def connect(
    device: Any = None,
    *,
    profile: str | Path | None = None,
    models: str | Sequence[str] | None = None,
    recovery: Callable[[], object] | None = None,
    **settings: Any,
) -> Device:
    """Reach a device, or raise DeviceError.

    Args:
        device: A serial or `host:port`; a uiautomator2 or adbutils device, which stays yours to
            close; or None for the one that the settings name, or else the only one.
        profile: A hardware profile's name or file. Picked for you by default.
        models: `provider:name` of the models to ask when the local check is unsure.
        recovery: Called when a lost device does not come back by itself.
        settings: Any key of device_agent.toml, such as `no_hierarchy=True` or `timeout=30`.
    """
    __tracebackhide__ = True
    for name in settings.keys() - Settings.model_fields.keys():
        raise UsageError(f"no setting {name!r}{suggestion(name, Settings.model_fields)}")
    is_named = device is None or isinstance(device, str)
    if isinstance(device, str):
        settings["serial"] = device
    chosen = load_settings(
        profile=profile and str(profile),
        models=[models] if isinstance(models, str) else models,
        **settings,
    )
    # To a flag, False means "not given"; here it must outrank the file.
    chosen = chosen.with_(**{name: False for name, value in settings.items() if value is False})
    session = Session(chosen, device=None if is_named else device)
    try:
        session.begin_test(recovery=(lambda *_: recovery()) if recovery else None)
        session.attach()
    except BaseException:
        session.close()
        raise
    return Device(session)
