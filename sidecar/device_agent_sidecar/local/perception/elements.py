"""Things on the screen, as the contract describes them."""

from collections.abc import Iterable

from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import Element
from device_agent_sidecar.local.screen.toggles import Toggle

# An action that trusts a wrong state flips the control the wrong way.
_SURE_STATE = 0.95


def element(kind: str, box: Box, label: str, confidence: float) -> Element:
    return Element(kind=kind, box=box.to_wire(), label=label, confidence=confidence)


def control_element(toggle: Toggle, label: str) -> Element:
    """The state is empty where it is unclear."""
    control = element(toggle.kind, toggle.box, label, toggle.presence)
    if max(toggle.on, 1 - toggle.on) >= _SURE_STATE:
        control.state = "on" if toggle.on > 0.5 else "off"
    return control


def in_reading_order(elements: Iterable[Element]) -> list[Element]:
    """Row by row, where a row is all that starts above the middle of its first element."""
    rows: list[list[Element]] = []
    for one in sorted(elements, key=lambda one: one.box.top):
        if rows and one.box.top < Box.from_wire(rows[-1][0].box).centre[1]:
            rows[-1].append(one)
        else:
            rows.append([one])
    return [one for row in rows for one in sorted(row, key=lambda one: one.box.left)]
