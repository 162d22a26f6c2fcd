"""Sets a fault, a cost or a state from NAME=VALUE."""

import difflib
from typing import get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from device_agent._core.errors import UsageError
from device_agent._simulator.device import SimulatedDevice

_STATES = ("awake", "clock", "locale", "masked", "night", "screen")
_VEHICLE = ("gear", "speed_kmh", "speed_swing_kmh", "telltale")


def assign(device: SimulatedDevice, assignment: str) -> None:
    """NAME alone means true, or once."""
    name, _, text = assignment.partition("=")
    name = name.strip().replace("-", "_")
    owners: dict[str, object] = dict.fromkeys(_STATES + _VEHICLE, device.state)
    for owner in (device.faults, device.costs):
        owners |= dict.fromkeys(get_type_hints(type(owner)), owner)
    if name not in owners:
        choices = difflib.get_close_matches(name, owners) or sorted(owners)
        raise UsageError(f"--set: there is no {name!r}; try {', '.join(choices)}")
    kind = get_type_hints(type(owners[name]))[name]
    adapter = TypeAdapter(kind, config=ConfigDict(allow_inf_nan=False))
    try:
        value = adapter.validate_python(text.split(",") if kind == set[str] else text or "1")
    except ValidationError as error:
        raise UsageError(f"--set {name}: {error.errors()[0]['msg']}") from None
    setattr(owners[name], name, value)
