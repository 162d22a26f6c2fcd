"""Steps on a device that streams video, and on one whose stream goes wrong."""

import time
from threading import Timer

import pytest

from device_agent._devices.adb.video import cross_check
from tests.support.driving import await_stream, delivered

pytestmark = pytest.mark.usefixtures("streaming")


def recordings(device):
    return sum("screenrecord" in command for command in device.commands)


@pytest.mark.parametrize(
    ("fault", "note"),
    [
        ({}, None),
        ({"frozen_video": True}, "does not show what a screenshot shows"),
        ({"stalled_video_frames": 99}, "arrived damaged"),
        ({"garbled_video_frames": 99}, "stills"),
    ],
)
def test_trouble_is_a_note_and_changes_no_verdict(car, unit, monkeypatch, fault, note):
    monkeypatch.setattr(cross_check, "_PATIENCE_S", 0.1 if fault else 30)
    await_stream(unit)
    for name, value in fault.items():
        setattr(car.faults, name, value)
    notes = []
    monkeypatch.setattr(unit._session, "keep", lambda step: notes.extend(step.notes) or step)
    unit.tap("Settings")
    unit.tap("Bluetooth")
    verdicts = [unit.check(f"the Bluetooth switch is {state}").verdict for state in ("on", "off")]
    assert verdicts == ["pass", "fail"]
    assert delivered(car) == [("tap", "Settings"), ("tap", "Bluetooth")]
    for _ in range(40):
        if notes or not note:
            break
        unit.check("the Bluetooth switch is on")
    assert note in notes[0] if note else notes == []


def test_the_stream_times_a_change_that_slow_stills_cannot(car, unit):
    def change():
        changed_s.append(time.monotonic())
        car.show_text("Reverse camera")

    changed_s = []
    await_stream(unit)
    car.costs.grab_s = 0.4
    with unit.stimulus("the CAN message"):
        sent_s = time.monotonic()
        Timer(1.3, change).start()
    earliest, latest = unit.expect('"Reverse camera" is visible', within=20).latency_ms
    assert earliest <= 1000 * (changed_s[0] - sent_s) <= latest < earliest + 700


def test_a_dimmed_page_and_a_toast_leave_no_flash_behind(car, unit, tmp_path):
    with (tmp_path / "brisk.toml").open("a") as profile:
        profile.write("max_gap_s = 10\n")
    car.state.open("settings")
    await_stream(unit)
    unit.tap("Reset options")
    unit.tap("Reset")
    unit.never('"Error" is visible', within=2.5)


def test_a_setting_turns_the_stream_off(car, drive):
    drive(car, no_stream=True).tap("Settings")
    assert recordings(car) == 0


def test_letting_go_of_the_device_ends_the_recording(car, unit):
    reader = await_stream(unit).reader
    unit._session.close()
    reader._thread.join(30)
    assert (reader.is_running, recordings(car)) == (False, 1)
