"""Gives each tab of a close-set strip a detection of its own."""

from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.tab_strips import tabs_in
from device_agent_sidecar.local.screen.networks.detector import Detection
from device_agent_sidecar.local.screen.terms import Kind


def with_tabs_apart(
    pixels: Pixels, working: Pixels, found: list[Detection]
) -> tuple[Pixels, list[Detection]]:
    """Replace each line that is a strip of tabs by its tabs."""
    frame, scale = Box(0, 0, *pixels.shape[1::-1]), working.shape[1] / pixels.shape[1]
    parted = []
    for one in found:
        tabs = tabs_in(pixels, one.on(frame, working)) if one.kind is Kind.TEXT else []
        boxes = [(t.left * scale, one.box[1], t.right * scale, one.box[3]) for t in tabs]
        parted += [replace(one, box=box) for box in boxes] if len(boxes) > 1 else [one]
    return working, parted
