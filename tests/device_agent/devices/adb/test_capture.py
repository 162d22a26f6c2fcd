"""Captures of simulated devices, through the real adb server."""

import math

import numpy as np
import pytest

from device_agent._core.errors import DeviceError
from device_agent._devices.adb.capture import METHODS
from device_agent._devices.adb.frames import decode_png, decode_raw
from device_agent._devices.adb.timings import Timings
from device_agent._simulator.ui.display import Slide
from device_agent_protos.causes import Cause
from tests.support.adb import soon

SMALL = (640, 360)


def by_each_method(source):
    capturer = source.capturer(soon())
    return [capturer.capture_by(name, capturer.capture_id, soon()).pixels for name in METHODS]


def captures(device):
    return [command for command in device.commands if "screencap" in command]


# The header grows at 27, `exec:` arrives at 21, and `shell:` stops adding CR at 24.
@pytest.mark.parametrize("sdk", [21, 23, 25, 27, 29, 31, 33, 34, 35])
def test_every_method_gives_the_exact_pixels_on_every_android(simulate, source_of, sdk):
    device = simulate(sdk=sdk, size=SMALL)
    for pixels in by_each_method(source_of(device)):
        assert np.array_equal(pixels, device.pixels())


def test_a_picture_that_came_through_a_terminal_is_repaired(simulate, source_of):
    device = simulate(sdk=19, size=SMALL)
    source = source_of(device)
    for _ in METHODS:
        assert np.array_equal(source.grab(soon()).pixels, device.pixels())


@pytest.mark.parametrize(("pixel_format", "tolerance"), [(2, 0), (3, 0), (4, 7), (5, 0)])
def test_every_pixel_format_keeps_its_colours(simulate, source_of, pixel_format, tolerance):
    device = simulate(size=SMALL)
    device.faults.pixel_format = pixel_format
    for pixels in by_each_method(source_of(device)):
        assert np.abs(pixels.astype(int) - device.pixels()).max() <= tolerance


def test_a_vendors_banner_is_skipped(simulate, source_of):
    device = simulate(size=SMALL)
    device.faults.banner = "capture from screenshot!\n"
    for pixels in by_each_method(source_of(device)):
        assert np.array_equal(pixels, device.pixels())


@pytest.mark.parametrize(("flag", "decode"), [("-p", decode_png), ("", decode_raw)])
def test_the_warning_about_several_displays_is_skipped(head_unit, link_to, flag, decode):
    reply = link_to(head_unit).exec_out(f"screencap {flag}", soon())
    assert reply.index(b"valid display IDs.\n") + 19 == 347
    assert np.array_equal(decode(reply), head_unit.pixels())


@pytest.mark.parametrize(
    ("fault", "value"),
    [("missing_programs", {"gzip"}), ("pixel_format", 43), ("truncated_captures", 2)],
)
def test_another_method_stands_in_for_one_that_fails(simulate, source_of, fault, value):
    device = simulate(size=SMALL)
    setattr(device.faults, fault, value)
    source = source_of(device)
    for _ in range(4):
        assert np.array_equal(source.grab(soon()).pixels, device.pixels())


@pytest.mark.parametrize(
    ("fault", "value", "message"),
    [("truncated_captures", 99, "truncated"), ("missing_programs", {"screencap"}, "not found")],
)
def test_a_failed_capture_is_an_error_and_never_a_black_picture(
    simulate, source_of, fault, value, message
):
    device = simulate(size=SMALL)
    setattr(device.faults, fault, value)
    with pytest.raises(DeviceError, match=f"{device.serial}: screencap failed.*{message}") as error:
        source_of(device).grab(soon())
    assert error.value.cause is Cause.CAPTURE_FAILED


@pytest.mark.parametrize("how", ["black", "empty"])
def test_a_secure_window_is_flagged_and_its_hierarchy_stays_readable(simulate, source_of, how):
    device = simulate(size=SMALL)
    source = source_of(device)
    device.faults.secure_window = how
    assert source.grab(soon()).protected
    assert "Navigation" in [node.text for node in source.hierarchy(soon()).nodes]
    device.faults.secure_window = None
    assert not source.grab(soon()).protected


def test_a_black_screen_is_not_called_protected_or_off(simulate, source_of):
    device = simulate()
    device.replay([Slide(np.zeros((360, 640, 3), np.uint8))])
    frame = source_of(device).grab(soon())
    assert (frame.protected, frame.asleep) == (False, False)


@pytest.mark.parametrize("sdk", [30, 34])
@pytest.mark.parametrize("stale", [False, True])
def test_a_sleeping_screen_is_flagged_and_looking_sends_no_input(simulate, source_of, sdk, stale):
    device = simulate(sdk=sdk, size=SMALL)
    source = source_of(device)
    device.state.awake, device.faults.stale_when_asleep = False, stale
    frame = source.grab(soon())
    assert (frame.asleep, frame.pixels.any()) == (True, False)
    device.state.awake = True
    assert not source.grab(soon()).asleep
    assert device.inputs == []


def test_the_fastest_method_is_probed_once_and_remembered(simulate, source_of, home):
    device = simulate(size=SMALL)
    device.costs.png_s, device.costs.gzip_s = 30, 1
    source = source_of(device, home=home)
    for _ in METHODS:
        source.grab(soon())
    device.commands.clear()
    source_of(device, home=home).grab(soon())
    (command,) = captures(device)
    assert ("gzip" in command, "-p" in command) == (False, False)


def test_a_slow_link_gets_compressed_frames(simulate, source_of):
    device = simulate(size=SMALL)
    device.costs.link_bytes_per_s = 200_000
    source = source_of(device)
    for _ in METHODS:
        source.grab(soon())
    assert source.capturer(soon()).timings.ranked()[-1] == "raw"


def test_a_method_that_lost_is_tried_again_much_later(home):
    now = [1_000_000.0]
    timings = Timings(["png", "raw"], home=home, key="unit", unix_time=lambda: now[0])
    timings.record("png", 0.5)
    timings.record("raw", math.inf)
    assert timings.due() is None
    now[0] += 3600
    timings.record("png", 0.5)
    assert timings.due() == "raw"


@pytest.mark.parametrize("damage", ["", "[1]", '{"png": {"seconds": "x"}}', '{"png": 3}'])
def test_damaged_timings_only_mean_probing_again(home, damage):
    Timings(["png"], home=home, key="unit").record("png", 0.5)
    (path,) = (home / "capture").iterdir()
    path.write_text(damage)
    assert Timings(["png"], home=home, key="unit").due() == "png"
