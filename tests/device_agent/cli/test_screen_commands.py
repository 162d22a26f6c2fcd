"""The commands that show what is there: inspect, reference, screenshot, devices and doctor."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from device_agent._checking.sources import StillSource
from tests.support.records import command


def test_inspect_lists_and_draws_controls_with_their_states(car):
    car.state.open("settings")
    found = command("inspect", "--json").objects
    switches = {one["label"]: one["state"] for one in found if one["kind"] == "switch"}
    assert switches == {"Wi-Fi": "on", "Bluetooth": "off", "Location": "on", "Hotspot": "off"}
    assert (StillSource.read(Path("inspect.png")).pixels != car.pixels()).any()


def test_inspect_says_what_each_thing_is_for_and_what_holds_it(car):
    car.state.open("settings")
    found = {(one["kind"], one["label"]): one for one in command("inspect", "--json").objects}
    assert found["text", "Settings"]["role"] == "title"
    assert found["text", "10:30"]["containers"] == ["status"]
    assert found["switch", "Hotspot"]["flags"] == ["disabled"]
    assert found["icon", "download"]["belongs_to"] == "Software update"
    table = command("inspect").out
    assert 'title    "Settings"' in table
    assert '"10:30" in status' in table
    assert '"Hotspot" off disabled' in table
    assert '"download" of "Software update"' in table


def test_inspect_gives_the_id_and_description_that_a_step_can_aim_at(car):
    car.state.open("climate")
    found = command("inspect", "--json").objects
    names = {(one["resource_id"] or "").rpartition("/")[2]: one for one in found}
    assert (names["warmer"]["kind"], names["warmer"]["description"]) == ("icon", "Warmer")
    assert (names["temperature"]["kind"], names["temperature"]["description"]) == ("text", None)
    assert 'id=warmer description="Warmer"' in command("inspect").out
    from_pixels = command("inspect", "--json", "--no-hierarchy").objects
    assert {(one["resource_id"], one["description"]) for one in from_pixels} == {(None, None)}


def test_inspect_never_draws_over_a_screenshot(car):
    assert command("screenshot", "shot.png").code == 0
    slip = command("inspect", "shot.png")
    assert (slip.code, "--image shot.png" in slip.err) == (2, True)
    assert (StillSource.read(Path("shot.png")).pixels == car.pixels()).all()


def test_a_baseline_is_approved_compared_and_approved_again_with_its_masks(car):
    claim = ("assert", 'the screen matches "Start page"', "--json")
    assert command("reference", "approve", "start page", "--mask", "0,0,200,48").code == 0
    car.state.clock = "11:45"
    assert command(*claim).code == 0
    car.state.open("climate")
    (failed,) = command(*claim).objects
    assert (failed["verdict"], Path(failed["evidence"], "difference.png").exists()) == (
        "fail",
        True,
    )
    command("reference", "approve", "Start-Page")
    car.state.clock = "12:00"
    assert command(*claim).code == 0
    assert len(command("reference", "list").out.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["../up", "--region", "100,150,250,400"], "cannot name a picture"),
        (["ground", "--region", "0,60,10,70"], "of one colour"),
        (["off", "--region", "5000,5000,5010,5010"], "not on the screen"),
    ],
)
def test_a_useless_crop_is_refused(car, arguments, message):
    ended = command("reference", "crop", *arguments)
    assert (ended.code, message in ended.err, Path("references").exists()) == (2, True, False)


def test_a_blinking_warning_is_told_from_a_steady_text(car, monkeypatch):
    monkeypatch.delenv("DEVICE_AGENT_PROFILE")
    car.state.telltale = "Door open"
    claims = ('"Door open" blinks', '"Range 412 km" blinks', '"Range 412 km" is steady')
    results = command("assert", *claims, "--display", "cluster", "--json").objects
    assert [result["verdict"] for result in results] == ["pass", "fail", "pass"]


def test_explain_shows_the_parse_and_the_evidence(car):
    car.state.open("settings")
    said = command("assert", "Bluetooth is off", "--explain").out
    assert 'not (the control "Bluetooth" is on)' in said
    assert "switch at" in said


def test_devices_lists_each_with_its_state(car, simulate):
    simulate("phone")
    listed = command("devices", "--json").objects
    assert len(listed) == 2
    assert car.serial in [device["serial"] for device in listed]


def test_doctor_passes_a_sound_device_and_bundles_its_replies(car):
    ended = command("doctor", "--bundle", "bug.zip")
    assert ended.code == 0, ended.out
    assert all(word in ended.out for word in ("Instrument Cluster", "gzip", "uiautomator2"))
    assert all(word in ended.out for word in ("Tesseract", "Cyrillic", "Thai"))
    with zipfile.ZipFile("bug.zip") as bundle:
        assert any(b"Instrument Cluster" in bundle.read(name) for name in bundle.namelist())


def test_doctor_says_how_to_mend_what_is_wrong(car):
    car.faults.automation_taken = True
    assert "close Appium" in " ".join(command("doctor").out.split())
    car.faults.missing_programs.add("screencap")
    assert command("doctor").code == 4


def test_simulate_replays_a_picture(car, cli):
    car.show_text("Recorded page")
    command("screenshot", "page.png", "--hierarchy", "page.xml")
    argv = [Path(sys.executable).with_name("device_agent"), "simulate"]
    argv += ["--image", "page.png", "--hierarchy", "page.xml"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as replaying:
        try:
            serial = replaying.stdout.readline().split()[3].rstrip(".")
            done = cli("assert", '"Recorded page" is visible', "--serial", serial, "--json")
        finally:
            replaying.terminate()
    assert json.loads(done.stdout)["witnesses"] == ["pixels", "hierarchy"]
