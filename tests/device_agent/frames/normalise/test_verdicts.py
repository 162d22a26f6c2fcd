"""From pixels to verdicts, through the real sidecar."""

import json
import random

import cv2
import pytest

from device_agent._checking.checker import Checker, CheckOptions
from device_agent._checking.sources import StillSource
from device_agent._core.settings import load_settings
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from tests.support.cameras import NetworkCamera, write_video
from tests.support.photographs import Conditions, photograph
from tests.support.profiles import write_profile
from tests.support.screens import Canvas
from tests.support.settings_page import CLAIMS, settings_page

pytestmark = pytest.mark.usefixtures("sidecar_address")
PAGE = settings_page().pixels


def check(pixels, *claims, region=None, **flags):
    checker = Checker(StillSource("test", pixels), load_settings(timeout=300, **flags))
    with checker.sidecar:
        return checker.check(claims, CheckOptions(region=region))


@pytest.mark.parametrize(
    "size", [(800, 480), (1920, 720), (1080, 2400), (3840, 2160), (10080, 298)]
)
def test_small_text_is_read_anywhere_on_any_display_and_placed_in_device_pixels(size):
    rng, canvas = random.Random(size[0]), Canvas(*size)
    labels = ("Range 412 km", "Tyre pressure", "Outside 17.5")
    third = size[0] // len(labels)
    boxes = [
        canvas.text(
            label, n * third + rng.randrange(third - 110), rng.randrange(size[1] - 24), size=14
        )
        for n, label in enumerate(labels)
    ]
    results = check(canvas.pixels, *(f"'{label}' is shown" for label in labels))
    assert [result.verdict for result in results] == ["pass"] * len(labels)
    for result, box in zip(results, boxes, strict=True):
        assert box.contains(*Box(*result.boxes[0]).centre)


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_a_page_has_the_same_verdicts_at_720p_and_4k(size):
    results = check(settings_page(*size).pixels, *CLAIMS)
    assert {result.claim: result.verdict for result in results} == CLAIMS


def test_a_claim_that_glare_may_decide_is_inconclusive_and_the_others_are_judged():
    shot = photograph(PAGE, Conditions(hot_spot=(0.12, 0.24, 0.2))).pixels
    claims = ("'Bluetooth' is shown", "'Bluetooth' is not shown", "'Night mode' is shown")
    there, gone, elsewhere = check(shot, *claims)
    assert {(r.verdict, r.cause) for r in (there, gone)} == {("inconclusive", Cause.UNREADABLE)}
    assert (elsewhere.verdict, elsewhere.source) == ("pass", "photo")


def test_redacted_words_are_neither_found_nor_absent():
    write_profile("private", "[redact]\nphone = [30, 150, 400, 190]")
    claims = ("'Connected to Pixel 8' is shown", "'Connected to Pixel 8' is not shown")
    results = check(PAGE, *claims, profile="private")
    assert {(r.verdict, r.cause, r.source) for r in results} == {
        ("inconclusive", Cause.REDACTED, "image")
    }


def test_an_absence_that_a_small_redaction_blocks_hints_at_a_region_which_then_decides_it():
    write_profile("private", "[redact]\nvin = [0, 0, 20, 10]")
    (blocked,) = check(PAGE, "'Error' is not shown", profile="private")
    assert (blocked.cause, "give --region" in blocked.reason) == (Cause.REDACTED, True)
    assert check(PAGE, "'Error' is not shown", profile="private", region="0,20,600,400")[0]


def verdicts(cli, *source):
    done = cli("assert", "'Settings' is shown", "'Radio' is shown", *source, "--json")
    return [(r["verdict"], r["source"]) for r in map(json.loads, done.stdout.splitlines())]


def test_the_command_judges_a_photograph(cli):
    cv2.imwrite("photo.jpg", photograph(PAGE).pixels)
    assert verdicts(cli, "--image", "photo.jpg") == [("pass", "photo"), ("fail", "photo")]


def test_the_command_judges_a_noisy_video(cli):
    write_video("bench.avi", [photograph(PAGE, noise_seed=n).pixels for n in range(5)] * 6)
    assert verdicts(cli, "--camera", "bench.avi") == [("pass", "camera"), ("fail", "camera")]


def test_the_command_judges_a_streams_present_and_not_its_backlog(cli):
    earlier = photograph(settings_page(title="Radio").pixels).pixels
    with NetworkCamera(photograph(PAGE).pixels, backlog=[earlier] * 40, fps=8) as camera:
        assert verdicts(cli, "--camera", camera.url) == [("pass", "camera"), ("fail", "camera")]


@pytest.mark.parametrize(
    "arguments",
    [
        ["'Settings' is shown", "--holds", "3"],
        ["'Settings' is shown", "--critical"],
        ["'Settings' is steady"],
    ],
    ids=["holds", "critical", "steady"],
)
def test_a_video_that_has_ended_shows_no_more_time(cli, arguments):
    write_video("short.avi", [PAGE] * 2)
    done = cli("assert", *arguments, "--camera", "short.avi")
    assert (done.returncode, "the video ended" in done.stdout) == (3, True)
