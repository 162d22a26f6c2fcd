"""`within` and `never` on the simulated head unit, from Python and from flows."""

import json
import sys
import time
from pathlib import Path
from threading import Thread, Timer

import pytest

from device_agent import ClaimFailed, UsageError
from tests.support.adb import soon
from tests.support.cameras import NetworkCamera
from tests.support.driving import write
from tests.support.records import command

TOAST = '"Defaults restored" is visible'


@pytest.fixture(autouse=True)
def lenient_gaps(brisk, tmp_path):
    """A loaded machine stalls for longer than the usual bound."""
    with (tmp_path / "brisk.toml").open("a") as profile:
        profile.write("max_gap_s = 10\n")


def test_a_toast_after_a_tap_is_timed_and_breaks_a_never(car, unit):
    car.state.open("settings")
    unit.tap("Reset options")
    unit.tap("Reset")
    earliest, latest = unit.expect(TOAST, within=20).latency_ms
    assert 0 == earliest < latest
    with pytest.raises(ClaimFailed, match='never: "Defaults restored" is visible'):
        unit.never(TOAST, within=20)


def test_time_counts_from_a_stimulus_on_any_display(car, unit):
    cluster = unit.display("cluster")
    with cluster.stimulus("the CAN message"):
        Timer(1.5, setattr, (car.state, "playing", "Amber Avenue")).start()
    result = cluster.check('"Amber Avenue" is visible', within=0.3, wait=20)
    assert result.verdict == "fail"
    assert result.latency_ms[0] <= 1600
    assert result.latency_ms[1] >= 1500
    assert "after the CAN message, which is over the limit of 0.3 s" in result.reason


def test_a_camera_is_timed_from_a_host_step(car):
    car.show_text("Parked")
    parked = car.pixels()
    car.show_text("Rear view")
    flow = f"""
        steps:
          - host: [{json.dumps(sys.executable)}, -c, "open('sent', 'w')"]
          - expect: '"Rear view" is visible'
            within: 20
          - never: '"Parked" is visible'
            within: 20
    """

    def answer_the_message():
        while not Path("sent").exists():
            time.sleep(0.01)
        time.sleep(1)
        camera.show(car.pixels())

    with NetworkCamera(parked) as camera:
        Thread(target=answer_the_message, daemon=True).start()
        _, shown, never, *_ = command(
            "run", write("f.yaml", flow), "--camera", camera.url, "--json"
        ).objects
    assert (shown["verdict"], shown["source"], never["verdict"]) == ("pass", "camera", "fail")
    assert shown["latency_ms"][0] < 1000 < shown["latency_ms"][1]


def test_a_slow_transition_is_not_in_time_and_a_wait_says_that_it_is_no_limit(car):
    car.costs.animation_s = 1.8
    flow = """
        steps:
          - tap: Settings
          - {expect: '"Bluetooth" is visible', wait: 0.1}
          - {expect: '"Bluetooth" is visible', within: 1}
    """
    _, waited, timed, *_ = command("run", write("f.yaml", flow), "--json").objects
    assert "wait is no time limit" in waited["notes"][-1]
    assert timed["verdict"] in ("fail", "inconclusive")
    assert timed["latency_ms"][1] > 1500


def test_a_step_inside_a_stimulus_and_an_anchor_beside_within_are_refused(unit):
    with pytest.raises(UsageError, match="after the stimulus block"), unit.stimulus("power"):
        unit.tap("Media")
    with pytest.raises(UsageError, match="cannot go with within"):
        unit.expect(TOAST, within=1, anchor='"Media" is visible')


def test_an_idle_device_is_left_alone(car, unit, monkeypatch):
    monkeypatch.setattr("device_agent._driving.actions.effects._FOLLOW_S", 0.1)
    unit.tap("Media")
    (checker,) = unit._session.device.effects.checkers
    time.sleep(0.2)
    checker.timeline.current(soon())
    time.sleep(0.2)
    last = checker.timeline.latest
    time.sleep(0.4)
    assert checker.timeline.latest is last


def test_launching_the_app_in_front_waits_for_no_change(car, unit):
    car.state.open("media")
    unit.launch("com.example.media")
    assert unit._session.device.effects.inputs.last.effect_s < 1


def test_a_flow_reports_its_latency_everywhere(car):
    flow = f"""
        steps:
          - host: [{json.dumps(sys.executable)}, -c, pass]
          - never: '"Error" is visible'
            within: 0.5
          - tap: Climate
          - expect: '"Heated seats" is visible'
            within: 20
    """
    run = command("run", write("f.yaml", flow), "--json", "--junit", "r.xml", "--html", "r.html")
    assert run.code == 0, run.objects
    earliest, latest = run.objects[3]["latency_ms"]
    assert f'value="{earliest},{latest}"' in Path("r.xml").read_text(encoding="utf-8")
    assert f"{earliest:,} to {latest:,} ms" in Path("r.html").read_text(encoding="utf-8")
    rows = {o["assertion"]["name"]: o["assertion"] for o in command("history", "--json").objects}
    assert rows['"Heated seats" is visible']["worst_latency_ms"] == [earliest, latest]
    assert rows['never "Error" is visible']["verdicts"] == {"pass": 1}


def test_the_rate_of_a_blink_is_watched_until_it_is_known(car, unit):
    car.state.telltale = "Door open"
    result = unit.display("cluster").check('"Door open" blinks at 1 Hz')
    assert result.verdict == "pass" or result.cause == "low_confidence"
    assert "too short" not in result.reason
