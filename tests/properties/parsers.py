"""What must hold of each parser for any input. The seeded tests and the fuzzer both call these."""

from contextlib import suppress

from device_agent._core.errors import UsageError
from device_agent._core.hierarchy.parse import parse_hierarchy
from device_agent._core.hierarchy.write import to_xml
from device_agent._devices.adb import dumpsys, frames
from device_agent_sidecar.claims.parser import parse


def frame(data: bytes):
    for decode in (frames.decode_raw, frames.decode_gzip, frames.decode_png):
        with suppress(frames.BadFrame):
            pixels = decode(data)
            assert (pixels.ndim, pixels.shape[2], pixels.size > 0) == (3, 3, True)


def dump(data: bytes):
    text = data.decode(errors="replace")
    assert all(display.id >= 0 for display in dumpsys.parse_displays(text))
    dumpsys.parse_surfaces(text)
    dumpsys.parse_wakefulness(text)
    dumpsys.shows_secure_window(text, 0)


def hierarchy(data: bytes):
    try:
        parsed = parse_hierarchy(data.decode(errors="replace"), origin="file")
    except UsageError:
        return
    assert all(node.parent < at for at, node in enumerate(parsed.nodes))
    again = parse_hierarchy(to_xml(parsed), origin="file")
    assert [node.bounds for node in again.nodes] == [node.bounds for node in parsed.nodes]


def claim(data: bytes):
    assert str(parse(data.decode(errors="replace")))


CHECKS = {check.__name__: check for check in (frame, dump, hierarchy, claim)}
