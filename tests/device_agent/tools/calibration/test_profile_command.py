import json
import tomllib
from pathlib import Path

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from device_agent._cli.profile_command import app
from device_agent._core.errors import UsageError
from device_agent._core.source import PICTURE_FILE, Frame
from device_agent._frames.normalise import Normaliser
from device_agent._profiles.library import Library
from tests.support.cameras import write_video
from tests.support.photographs import photograph
from tests.support.profiles import write_profile
from tests.support.screens import Canvas
from tests.support.settings_page import settings_page

PAGE = settings_page().pixels
SHOT = photograph(PAGE, seed=4)
CORNERS = " ".join(f"{x:.1f},{y:.1f}" for x, y in SHOT.corners)
PICTURES = ("--image", "frame.png", "--screenshot", "page.png")


@pytest.fixture(autouse=True)
def _pictures(home):
    cv2.imwrite("frame.png", SHOT.pixels)
    cv2.imwrite("page.png", PAGE)


def profile(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def calibrate(*arguments):
    return json.loads(profile("calibrate", *arguments, "--json"))


def seen_with(path, pixels):
    return Normaliser(Library().load(path), PICTURE_FILE).view(Frame(pixels, 0.0))


def test_a_frame_and_a_screenshot_give_the_corners_the_size_and_the_colours():
    report = calibrate(*PICTURES)
    assert np.abs(report["corners"] - SHOT.corners).max() < 1.5
    assert (report["size"], report["unreadable"]) == ([960, 540], 0)
    later = photograph(PAGE, seed=4, noise_seed=1).pixels
    restored = seen_with(report["profile"], later).pixels
    assert cv2.absdiff(*(cv2.blur(p, (7, 7)) for p in (restored, PAGE))).mean() < 6
    assert seen_with(report["profile"], PAGE).pixels is PAGE


def test_a_camera_that_is_upside_down_is_put_right():
    cv2.imwrite("frame.png", SHOT.pixels[::-1, ::-1])
    expected = SHOT.pixels.shape[1::-1] - SHOT.corners
    assert np.abs(calibrate(*PICTURES)["corners"] - expected).max() < 1.5


def test_four_corners_give_a_profile_that_matches_its_camera():
    write_video("rig.avi", [SHOT.pixels] * 3)
    report = calibrate("rig", "--camera", "rig.avi", "--corners", CORNERS, "--size", "960x540")
    written = Library([Path("hw_profiles")]).load("rig")
    assert (written.match.camera, written.screen.size) == ("rig.avi", (960, 540))
    assert np.abs(written.camera.corners - SHOT.corners).max() < 0.1
    before, after = round(SHOT.pixels.shape[0] * 1280 / SHOT.pixels.shape[1]), 720
    assert cv2.imread(report["picture"]).shape[0] > before + after


def test_calibrating_again_keeps_the_owners_keys_and_the_other_variant():
    path = write_profile("bench", "# bay 3\n[regions]\nclock = [800, 0, 960, 84]  # top right\n")
    calibrate(*PICTURES, "--variant", "day")
    calibrate(*PICTURES, "--variant", "night")
    text = path.read_text()
    assert text.startswith("# bay 3\n[regions]\nclock = [800, 0, 960, 84]  # top right\n")
    assert set(tomllib.loads(text)["colour"]) == {"day", "night"}


def test_the_picture_does_not_show_what_the_profile_redacts():
    page = PAGE.copy()
    page[200:260, 400:700] = (0, 0, 255)
    cv2.imwrite("frame.png", photograph(page, seed=4).pixels)

    def red():
        report = calibrate("--image", "frame.png", "--corners", CORNERS, "--size", "960x540")
        picture = cv2.imread(report["picture"]).astype(int)
        return np.count_nonzero(picture[:, :, 2] - picture[:, :, 0] > 60)

    assert red() > 10_000
    write_profile("bench", "[redact]\nvin = [400, 200, 700, 260]\n")
    assert red() == 0


def test_a_screenshot_of_another_screen_is_refused_and_nothing_is_written():
    other = Canvas(960, 540)
    other.text("Radio\n101.3 FM\nMorning show", 300, 150, size=60)
    cv2.imwrite("page.png", np.vstack([PAGE[:84], other.pixels[84:]]))
    with pytest.raises(UsageError, match="the screenshot was not found"):
        calibrate(*PICTURES)
    assert not Path("hw_profiles").exists()


def test_a_calibration_that_the_profiles_areas_do_not_fit_leaves_the_file_alone():
    text = "[redact]\nvin = [1500, 600, 1900, 700]\n"
    path = write_profile("bench", text)
    with pytest.raises(UsageError, match=r"redact\.vin: .* does not fit"):
        calibrate(*PICTURES)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "give --camera SOURCE"),
        (("--image", "frame.png", "--corners", "1,2 3,4"), "four x,y pairs"),
        (("--image", "frame.png", "--corners", "0,0 99,0 0,99 99,99"), "must go top left"),
        (("--image", "frame.png", "--size", "wide"), "--size: give the width"),
        (("--image", "page.png"), "no display's outline was found"),
        (("out/rig.txt", "--image", "frame.png"), r"ends in \.toml"),
    ],
)
def test_bad_usage_names_its_cause(arguments, message):
    with pytest.raises(UsageError, match=message):
        calibrate(*arguments)


def test_the_list_has_shipped_and_own_profiles():
    write_profile("bay", 'description = "[bold]三号"')
    rows = {row["name"]: row for row in map(json.loads, profile("list", "--json").splitlines())}
    assert rows["bay"]["description"] == "[bold]三号"
    assert {"phone", "4k", "camera-rig"} < set(rows)
    assert "[bold]三号" in profile("list")


def test_what_is_shown_is_itself_a_profile_with_the_same_values():
    write_profile("copy", profile("show", "ultra-wide"))
    copy, original = (json.loads(profile("show", n, "--json")) for n in ("copy", "ultra-wide"))
    assert {key for key in original if copy[key] != original[key]} == {"name", "path"}
