import tomllib
from pathlib import Path

from tests.support.cameras import NetworkCamera
from tests.support.records import command

THEIRS = """\
# Bench 4, by the window\r
extends = "generic"\r
\r
[regions]\r
map = [0, 96, "60%", "100%"]  # without the side bar\r
\r
[screen]\r
size = [2560, 1440]\r
crop = [0, 100, 2560, 1440]\r
"""


def test_an_area_joins_a_profile_in_its_own_pixels_and_all_else_stays(shot, open_on):
    Path("bench.toml").write_bytes(THEIRS.encode())
    studio = open_on(shot, profile="bench.toml")
    studio("area", kind="regions", name="top row", box=(10, 20, 110, 70))
    studio("area", kind="masks", name="时钟", box=(0, 0, 50, 10))
    lines = Path("bench.toml").read_bytes().decode().splitlines(keepends=True)
    assert [line for line in lines if line not in THEIRS.splitlines(keepends=True)] == [
        '"top row" = [20, 140, 220, 240]\r\n',
        "[masks]\r\n",
        '"时钟" = [0, 100, 100, 120]\r\n',
    ]
    assert set(THEIRS.splitlines(keepends=True)) <= set(lines)
    assert "already" in studio.refusal("area", kind="regions", name="Map", box=(1, 1, 9, 9))


def test_a_shipped_profile_gets_one_of_the_users_that_later_runs_pick(car, open_on, monkeypatch):
    monkeypatch.delenv("DEVICE_AGENT_PROFILE")
    studio = open_on()
    saved = studio("area", kind="redact", name="tile", box=car.box_of("Media").grown(8, 8))
    assert tomllib.loads(Path(saved["file"]).read_text())["extends"] == "aaos-landscape"
    labels = [one.get("label") for one in studio("model")["elements"]]
    assert ("Media" in labels, "Climate" in labels) == (False, True)
    studio.screen = "cluster"
    assert studio("picture")["areas"] == []
    studio("area", kind="masks", name="speed", box=(10, 10, 90, 90))
    assert "redacted" in command("inspect").out
    assert "masked" in command("inspect", "--display", "cluster").out


def test_a_redaction_that_another_display_of_the_profile_lacks_is_not_saved(studio):
    before = Path("brisk.toml").read_bytes()
    assert "1280x480" in studio.refusal("area", kind="redact", name="a", box=(9, 500, 99, 600))
    assert Path("brisk.toml").read_bytes() == before


def test_a_reference_is_cropped_from_a_picture_and_can_be_claimed(shot, open_on):
    studio = open_on(shot)
    area = {"kind": "reference", "name": "cog", "box": (24, 534, 76, 584)}
    studio("area", **area)
    assert studio.step("expect", claim="the cog icon is visible")
    assert "exists already" in studio.refusal("area", **area)
    assert "can be driven" in studio.refusal("touch", start=(5, 5))


def test_a_redaction_that_a_camera_cannot_place_is_not_saved(car, open_on):
    before = Path("brisk.toml").read_bytes()
    with NetworkCamera(car.pixels()) as camera:
        studio = open_on(camera=camera.url)
        assert studio.bench["screens"] == [{"name": "camera", "drivable": False}]
        assert "calibrate" in studio.refusal("area", kind="redact", name="a", box=(9, 9, 99, 99))
        assert studio("picture")["picture"].startswith("data:image/jpeg")
    assert Path("brisk.toml").read_bytes() == before
