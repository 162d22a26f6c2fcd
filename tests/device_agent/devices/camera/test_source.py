import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from device_agent._core.errors import DeviceError, UsageError
from device_agent._devices.camera.capture import public_name
from device_agent._devices.camera.merge import merged
from device_agent._devices.camera.pace import Clocks, Pace
from device_agent._devices.camera.source import CameraSource
from device_agent._profiles import Profile
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline, VirtualClock
from tests.support.cameras import NetworkCamera, write_video


def grey(level):
    return np.full((240, 320, 3), level, np.uint8)


def opened(spec):
    return closing(CameraSource(str(spec), Profile()))


def level_of(source, deadline=None):
    return pytest.approx(source.grab(deadline or Deadline.after(60)).pixels.mean(), abs=4)


def test_a_streams_backlog_is_never_taken_for_the_present():
    with (
        NetworkCamera(grey(200), backlog=[grey(40)] * 1000) as camera,
        opened(camera.url) as source,
    ):
        assert level_of(source) == 200


def test_each_grab_shows_what_is_on_the_screen_by_then():
    with NetworkCamera(grey(0)) as camera, opened(camera.url) as source:
        for level in (60, 120, 180):
            camera.show(grey(level))
            assert level_of(source) == level
        assert camera.connections == 1


def test_a_stalled_stream_is_an_error_and_not_its_last_frame():
    with NetworkCamera(grey(90)) as camera, opened(camera.url) as source:
        assert level_of(source) == 90
        camera.frozen = True
        with pytest.raises(DeviceError, match="no fresh frame") as raised:
            source.grab(Deadline.after(0.7))
        assert raised.value.cause is Cause.DEADLINE
        camera.hang_up()


def test_a_stream_that_was_cut_is_opened_again():
    with NetworkCamera(grey(90)) as camera, opened(camera.url) as source:
        assert level_of(source) == 90
        camera.hang_up()
        camera.show(grey(150))
        assert level_of(source) == 150
        assert camera.connections == 2


def test_a_stream_that_cannot_be_opened_is_named_without_its_secrets():
    with (
        NetworkCamera(grey(0)) as camera,
        opened(camera.url.replace("//", "//me:secret@") + "-2?token=secret") as source,
        pytest.raises(DeviceError, match=f"^{camera.url}-2: cannot be opened"),
    ):
        source.grab(Deadline.after(60))


def test_a_password_with_an_at_sign_stays_out_of_the_name():
    assert public_name("rtsp://me:p@ss/w@192.0.2.9:554/a?k=1") == "rtsp://192.0.2.9:554/a"


@pytest.mark.parametrize(
    ("read", "is_live"),
    [
        (Clocks(0.033, 0.010, 0.010, 0.0), True),
        (Clocks(0.010, 0.010, 0.010, 0.0), False),
        (Clocks(0.060, 0.010, 0.010, 0.050), False),
        (Clocks(0.015, 0.010, 0.025, 0.0), False),
    ],
    ids=["waited", "only decoded", "kept off the processor", "kept from the interpreter"],
)
def test_only_waiting_for_the_camera_shows_that_a_stream_is_live(read, is_live):
    pace = Pace()
    for _ in range(30):
        pace.note(Clocks(0, 0, 0, 0).waited_until(read))
    assert pace.is_live is is_live


def test_a_video_plays_in_time_and_then_its_last_frame_stands():
    path, clock = write_video("台 1.avi", [grey(40)] * 10 + [grey(120)] * 10), VirtualClock()
    with opened(path) as source:
        for seconds, level in ((0, 40), (0.6, 40), (1.5, 120), (30, 120)):
            clock.seconds = seconds
            assert level_of(source, Deadline.after(60, clock)) == level


@pytest.mark.parametrize(
    ("spec", "message"),
    [("gone.mp4", "not a camera index"), ("empty.mp4", "not a video"), ("700", "from 0 to 99")],
)
def test_a_bad_source_is_a_usage_error(spec, message):
    Path("empty.mp4").touch()
    with pytest.raises(UsageError, match=message):
        opened(spec)


def test_merging_lowers_noise():
    noise = np.random.default_rng(0).normal(100, 8, (4, 240, 320, 3)).astype(np.uint8)
    assert merged(list(noise)).std() < 0.55 * noise[0].std()


def test_merging_evens_out_the_bands_of_a_flickering_backlight():
    rows = np.arange(240)[:, None, None]
    burst = [grey(100) * (1 + 0.3 * np.sin(rows / 20 + n * 2 * np.pi / 3)) for n in range(3)]
    assert np.ptp(merged([frame.astype(np.uint8) for frame in burst])) <= 3


def test_merging_leaves_no_ghost_of_what_has_gone():
    before = grey(30)
    before[100:104, 100:160] = 220
    assert np.array_equal(merged([before, before, grey(30)]), grey(30))


def test_macos_is_asked_for_permission_from_the_main_thread(monkeypatch):
    threads, closed = [], cv2.VideoCapture()
    monkeypatch.setattr(
        cv2, "VideoCapture", lambda _: threads.append(threading.current_thread()) or closed
    )
    monkeypatch.setattr(sys, "platform", "darwin")
    with opened(0) as source, pytest.raises(DeviceError, match="Privacy & Security > Camera"):
        source.grab(Deadline.after(60))
    assert threads[-1] is threading.main_thread()


def test_windows_slow_way_of_opening_webcams_is_off_before_opencv_loads():
    script = (
        "import os, sys, typing; sys.platform = 'win32'; import device_agent;"
        "print(os.environ['OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS'], 'cv2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0 False\n"
