"""The video stream, from the simulator's H.264 encoder through a real adb server."""

import time
from contextlib import ExitStack, closing

import av
import numpy as np
import pytest

from device_agent._devices.adb.video import cross_check
from device_agent._devices.adb.video.stream import VideoStream
from tests.support.adb import adb, soon
from tests.support.records import command

SMALL = (640, 360)


class Followed:
    """A display whose stills go to its stream, as a timeline's do."""

    def __init__(self, source, stream):
        self.source, self.stream = source, stream

    @property
    def changes(self):
        return [change[:2] for change in self.stream.changes()]

    def look(self):
        self.still = self.source.grab(soon())
        self.stream.check(self.still, time.monotonic())

    def until(self, condition):
        deadline = soon(30)
        while self.look() or not condition():
            assert not deadline.expired, (self.stream.trouble, self.stream.notes)
            time.sleep(0.02)

    def agrees(self):
        self.until(lambda: self.stream.shown_since_s(self.still) or self.stream.trouble)
        assert not self.stream.trouble

    def gives_up(self):
        self.until(lambda: self.stream.trouble)
        return " ".join(self.stream.notes)


@pytest.fixture
def follow(source_of):
    with ExitStack() as stack:

        def start(device, lag_s=1.0, **options):
            source = source_of(device, **options)
            return Followed(source, stack.enter_context(closing(VideoStream(source, lag_s=lag_s))))

        yield start


@pytest.fixture
def device(simulate):
    return simulate("head-unit", size=SMALL)


def recordings(device):
    return sum("screenrecord" in command for command in device.commands)


def test_a_plain_parser_holds_the_last_frame_back(simulate, adb_server):
    device = simulate("head-unit", size=(641, 361), sdk=33)
    device.faults.video_clock_rate = 180
    record = "screenrecord --output-format=h264"
    data = adb(adb_server, "exec-out", f"{record} -").stdout
    codec = av.CodecContext.create("h264", "r")
    assert codec.parse(data) == []
    (frame,) = codec.decode(*codec.parse(b""))
    assert (frame.width, frame.height) == SMALL
    assert b"[1,180]" in adb(adb_server, "shell", f"{record} --time-limit 0 -").stderr


@pytest.mark.parametrize("display", [0, 2])
def test_a_change_is_timed_without_waiting_for_another(device, follow, display):
    followed = follow(device, display=display)
    followed.agrees()
    changed_s = time.monotonic()
    device.show_text("Reverse camera", display=display)
    followed.agrees()
    (_, (earliest_s, latest_s)) = followed.changes
    assert earliest_s < changed_s < latest_s == followed.stream.shown_since_s(followed.still)
    assert len(followed.stream.recent(0)) == 2
    assert followed.stream.notes == []
    assert not any(path.startswith(("/data", "/sdcard")) for path in device.device.files)


def test_a_refused_size_is_followed_at_720p(simulate, follow):
    device = simulate("head-unit", size=(1920, 720))
    device.faults.largest_video = 1280 * 720
    followed = follow(device)
    followed.agrees()
    assert followed.stream.reader.video_size == (1280, 720)


def test_the_time_limit_a_rotation_and_a_dropped_link_each_start_a_recording(simulate, follow):
    device = simulate("phone", size=SMALL, sdk=33)
    followed = follow(device)
    followed.agrees()
    device.faults.video_clock_rate = 1e9
    followed.stream.reader._thread.join()
    device.faults.video_clock_rate = 1
    followed.agrees()
    device.displays[0].rotation = 1
    followed.agrees()
    assert followed.stream.reader.video_size == SMALL[::-1]
    device.drop_link()
    followed.until(lambda: sum(earliest_s == -np.inf for earliest_s, _ in followed.changes) == 4)
    assert followed.stream.notes == []


def test_a_stall_in_mid_frame_restarts_the_recording_but_not_for_ever(device, follow):
    followed = follow(device)
    followed.agrees()
    device.faults.stalled_video_frames = 1
    device.show_text("Reverse camera")
    followed.until(lambda: followed.stream.notes)
    assert "damaged" in followed.stream.notes[0]
    followed.agrees()
    assert [earliest_s for earliest_s, _ in followed.changes] == [-np.inf] * 2
    device.faults.stalled_video_frames = 9
    device.show_text("Parking sensors")
    assert "keep arriving damaged" in followed.gives_up()


def test_a_garbled_frame_is_never_handed_on(device, follow):
    followed = follow(device)
    followed.agrees()
    device.faults.garbled_video_frames = 1
    device.show_text("Reverse camera")
    followed.until(lambda: followed.stream.notes)
    assert [earliest_s for earliest_s, _ in followed.changes] in ([], [-np.inf])


def test_a_frozen_stream_vouches_for_nothing_and_is_dropped(device, follow, monkeypatch):
    followed = follow(device)
    followed.agrees()
    monkeypatch.setattr(cross_check, "_PATIENCE_S", 0.1)
    followed.stream.reader._lag_s = 0.0
    device.faults.frozen_video = True
    device.show_text("Reverse camera")
    followed.look()
    assert followed.stream.shown_since_s(followed.still) is None
    assert "does not show what a screenshot shows" in followed.gives_up()
    assert (followed.changes, followed.stream.recent(0)) == ([], [])


def test_a_stream_that_lags_is_dropped(device, follow, monkeypatch):
    monkeypatch.setattr(cross_check, "_PATIENCE_S", 30)
    followed = follow(device, lag_s=0.05)
    followed.agrees()
    device.costs.encode_s = 0.8
    device.show_text("Reverse camera")
    assert "over stream_lag" in followed.gives_up()
    assert followed.changes == []


def test_the_stream_of_another_display_is_dropped(device, follow, monkeypatch):
    followed = follow(device, display=2)
    monkeypatch.setattr(cross_check, "_PATIENCE_S", 0.1)
    monkeypatch.setattr(
        "device_agent._devices.adb.video.stream.record_command",
        lambda *_: "screenrecord --output-format=h264 -",
    )
    assert "does not show what a screenshot shows" in followed.gives_up()
    assert followed.changes == []


def test_a_busy_encoder_is_quoted(device, follow):
    device.faults.largest_video = 0
    assert "unable to configure video/avc codec" in follow(device).gives_up()
    assert recordings(device) == 1


@pytest.mark.parametrize(("sdk", "display"), [(23, 0), (29, 2), (34, 3)])
def test_what_android_cannot_record_is_not_tried_or_noted(simulate, follow, sdk, display):
    device = simulate("head-unit", size=SMALL, sdk=sdk)
    device.add_display("Projection", (320, 200), virtual=True)
    assert follow(device, display=display).gives_up() == ""
    assert recordings(device) == 0


@pytest.mark.usefixtures("streaming", "sidecar_address")
def test_doctor_measures_each_stream_and_says_why_one_is_not_used(device):
    device.add_display("Projection", (320, 200), virtual=True)
    device.faults.largest_video = 640 * 360
    ended = command("doctor", "--json", "--no-hierarchy")
    main, cluster, virtual = (one for one in ended.objects if one["check"] == "stream")
    assert (ended.code, main["status"], cluster["status"]) == (0, "ok", "warning")
    assert main["detail"].startswith("640x360 H.264, first frame in ")
    assert "unable to configure" in cluster["detail"]
    assert (virtual["status"], "virtual display" in virtual["detail"]) == ("ok", True)
