"""Which display a frame comes from, and which way up it is."""

import numpy as np
import pytest

from device_agent._core.errors import DeviceError
from device_agent._profiles.schema import DisplayMatch
from device_agent_protos.causes import Cause
from tests.support.adb import soon

SMALL = (640, 360)


def shows(source, device, display=0):
    return np.array_equal(source.grab(soon()).pixels, device.pixels(display))


@pytest.mark.parametrize("sdk", [28, 29, 31, 33, 35])
def test_a_logical_id_finds_its_panel_on_every_android(simulate, source_of, sdk):
    device = simulate(sdk=sdk, size=SMALL)
    assert shows(source_of(device, display=2), device, 2)


def test_displays_that_share_a_name_are_told_apart_by_id_or_by_a_profile(simulate, source_of):
    device = simulate(size=SMALL)
    narrow, wide = (device.add_display("HDMI Screen", size) for size in ((200, 300), (900, 300)))
    named = {"Passenger": DisplayMatch(name="hdmi*", size=(900, 300))}
    assert shows(source_of(device, display=narrow), device, narrow)
    assert shows(source_of(device, display="passenger", profile_displays=named), device, wide)
    assert shows(source_of(device, display="instrument"), device, 2)
    with pytest.raises(DeviceError, match=r'fits several displays: 3 "HDMI Screen" 200x300, 4 "'):
        source_of(device, display="hdmi").grab(soon())


def test_an_id_is_never_a_position_in_the_list(head_unit, source_of):
    with pytest.raises(DeviceError, match=r"'1' is not one of its displays: 0 .*, 2 ") as error:
        source_of(head_unit, display=1).grab(soon())
    assert error.value.cause is Cause.DISPLAY_NOT_FOUND


@pytest.mark.parametrize("sdk", [29, 32, 34, 35])
def test_a_virtual_display_is_captured_even_after_its_id_has_expired(simulate, source_of, sdk):
    device = simulate(sdk=sdk, size=SMALL)
    display = device.add_display("Projection", (480, 270), virtual=True)
    source = source_of(device, display=display)
    assert shows(source, device, display)
    device.recreate_virtual_display(display)
    assert shows(source, device, display)


@pytest.mark.parametrize("sdk", [28, 33])
def test_a_virtual_display_that_android_cannot_capture_is_reported(simulate, source_of, sdk):
    device = simulate(sdk=sdk, size=SMALL)
    display = device.add_display("Projection", (480, 270), virtual=True)
    with pytest.raises(DeviceError, match=r"is virtual.*--camera") as error:
        source_of(device, display=display).grab(soon())
    assert error.value.cause is Cause.UNSUPPORTED


def test_a_build_that_ignores_the_id_does_not_pass_off_the_main_display(head_unit, source_of):
    head_unit.faults.ignores_display_id = True
    with pytest.raises(DeviceError, match="gave display 0 instead of display 2"):
        source_of(head_unit, display=2).grab(soon())


def test_a_foldable_is_followed_to_the_panel_in_use(simulate, source_of):
    device = simulate("foldable", size=(360, 800))
    source = source_of(device)
    for size in ((360, 800), (1104, 920), (360, 800)):
        assert (source.grab(soon()).size, shows(source, device)) == (size, True)
        device.fold()


@pytest.mark.parametrize("rotation", [1, 2, 3])
def test_a_frame_follows_the_rotation(simulate, source_of, rotation):
    device = simulate("phone", size=(360, 800))
    source = source_of(device)
    source.grab(soon())
    device.displays[0].rotation = rotation
    assert shows(source, device)


@pytest.mark.parametrize("rotation", [1, 2, 3])
def test_an_old_builds_unrotated_capture_is_turned_upright(simulate, source_of, rotation):
    device = simulate("phone", sdk=23, size=(360, 800))
    device.faults.unrotated_captures = True
    source = source_of(device)
    source.grab(soon())
    device.displays[0].rotation = rotation
    assert shows(source, device)
    device.displays[0].rotation = (rotation + 2) % 4
    assert shows(source, device)


def test_under_wm_size_a_frame_is_in_the_pixels_that_taps_use(simulate, source_of):
    device = simulate(size=(960, 540))
    device.displays[0].override_size = (640, 480)
    frame = source_of(device).grab(soon())
    as_apps_draw = simulate(size=(640, 480)).pixels()
    assert frame.size == (640, 480)
    assert np.abs(frame.pixels.astype(int) - as_apps_draw).mean() < 1


def test_the_main_display_is_captured_where_dumpsys_is_missing(simulate, source_of):
    device = simulate("phone", size=(360, 800))
    device.faults.missing_programs = {"dumpsys"}
    assert shows(source_of(device), device)
