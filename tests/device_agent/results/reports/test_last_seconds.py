"""The clip or film strip in evidence, and in the report."""

import json
import re
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from device_agent._checking.moving_parts import without_moving_parts
from device_agent._results.store import evidence_clip
from device_agent._simulator.ui.display import Slide
from tests.support.driving import await_stream, write
from tests.support.records import command

WRONG = "the Wi-Fi switch is off"
FLOW = f"steps: [tap: Settings, tap: Hotspot, {{expect: {WRONG}, wait: 0}}]"
REDACTING = """
extends = "generic"
[settle]
quiet_s = 0.05
[redact]
account = [0, 0, 320, 360]
"""


def pictures(evidence):
    if (strip := Path(evidence, "film-strip.jpg")).exists():
        return [cv2.imread(str(strip))]
    with av.open(Path(evidence, "clip.webm")) as clip:
        return [frame.to_ndarray(format="bgr24") for frame in clip.decode(video=0)]


def share(picture, bgr):
    return (np.abs(picture.astype(int) - bgr).max(axis=2) < 40).mean()


def open_report(page, *flags):
    ended = command("run", write("flow.yaml", FLOW), "--report", "report.html", *flags)
    assert ended.code == 1, ended
    page.goto(Path("report.html").absolute().as_uri())
    expect(page.locator(".clip .tag")).to_have_text([*map(titled, ("Settings", "Hotspot"))])


def titled(target):
    return re.compile(rf"tap \"?{target}\"?, \d+\.\d s before")


def test_the_report_shows_a_film_strip_from_stills(car, page):
    open_report(page)
    strip = page.get_by_alt_text("Film strip")
    strip.scroll_into_view_if_needed()
    expect(strip).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.usefixtures("streaming")
def test_the_report_plays_a_clip_from_the_stream(car, page):
    car.costs.animation_s = 0.6
    open_report(page)
    page.locator("video").evaluate("video => { video.playbackRate = 8; return video.play(); }")
    expect(page.locator("video")).to_have_js_property("ended", True)
    assert page.locator("video").evaluate("video => video.duration") > 1


@pytest.mark.usefixtures("streaming")
@pytest.mark.parametrize("no_stream", [False, True])
def test_every_frame_is_redacted_and_the_input_is_marked(car, drive, no_stream):
    red, green, blue, amber = (0, 0, 255), (0, 255, 0), (255, 0, 0), (0, 200, 255)

    def show(bgr):
        pixels = np.full((360, 640, 3), bgr, np.uint8)
        pixels[4:-4, 4:316] = red
        car.replay([Slide(pixels)])

    show(green)
    profile = write("redacting.toml", REDACTING)
    unit = drive(car, profile=str(profile), no_stream=no_stream, no_hierarchy=True)
    for bgr in (green, blue):
        show(bgr)
        if not no_stream:
            await_stream(unit)
        unit.key("back")
    evidence = unit.check("it is lovely").evidence
    shown = pictures(evidence)
    assert (len(shown) == 1) == no_stream
    assert all(max(share(picture, bgr) for picture in shown) > 0.01 for bgr in (green, blue, amber))
    assert max(share(picture, red) for picture in shown) == 0
    inputs = json.loads(Path(evidence, "result.json").read_text())["inputs"]
    assert [one["what"] for one in inputs] == ["key back"] * 2


@pytest.mark.usefixtures("streaming")
@pytest.mark.parametrize("no_stream", [False, True])
def test_what_slides_out_of_a_redacted_region_is_painted_over(car, drive, no_stream):
    def with_red_at(left):
        pixels = np.full((360, 640, 3), (0, 255, 0), np.uint8)
        pixels[100:200, left : left + 100] = (0, 0, 255)
        return Slide(pixels, seconds=0.02)

    car.replay([with_red_at(100)])
    profile = write("redacting.toml", REDACTING.replace("0.05", "0.3"))
    unit = drive(car, profile=str(profile), no_stream=no_stream, no_hierarchy=True)
    if not no_stream:
        await_stream(unit)
    unit.key("back")
    car.replay([with_red_at(left) for left in range(300, 660, 10)])
    shown = pictures(unit.check("it is lovely").evidence)
    assert max(share(picture[:360], (96, 96, 96)) for picture in shown) > 0.005
    assert max(share(picture, (0, 0, 255)) for picture in shown) == 0


def test_faint_text_in_motion_is_not_kept_either():
    resting = np.full((90, 160, 3), 20, np.uint8)
    faint = cv2.putText(resting.copy(), "Ada", (20, 60), cv2.FONT_HERSHEY_PLAIN, 2, (45,) * 3)
    assert np.array_equal(without_moving_parts(faint, [resting]), resting)


def test_an_action_that_fails_has_its_last_seconds_with_the_target_framed(car, unit, monkeypatch):
    drawn, draw = [], evidence_clip._drawn
    monkeypatch.setattr(evidence_clip, "_drawn", lambda cell: drawn.append(cell) or draw(cell))
    x, y = car.box_of("Settings").centre
    unit.tap("Settings")
    with pytest.raises(AssertionError):
        unit.tap("Warp drive", wait=0)
    ((box,),) = (cell.mark.boxes for cell in drawn if cell.mark)
    assert box.contains(x / 2, y / 2)


@pytest.mark.usefixtures("streaming")
@pytest.mark.parametrize("no_hierarchy", [False, True], ids=["hierarchy", "pixels"])
def test_no_frame_shows_a_secret(car, drive, monkeypatch, no_hierarchy):
    drawn, draw = [], evidence_clip._drawn
    monkeypatch.setattr(evidence_clip, "_drawn", lambda c: drawn.append(c.pixels) or draw(c))
    car.state.open("navigation")
    field = car.box_of("destination")
    unit = drive(car, no_hierarchy=no_hierarchy)
    await_stream(unit)
    unit.type("hunter 2", into="Search destination", secret=True)
    unit.key("volume_up")
    evidence = Path(unit.check("it is lovely").evidence)
    assert (evidence / "film-strip.jpg").exists()
    assert b"hunter" not in (evidence / "result.json").read_bytes()
    x, y = field.left // 2, field.centre[1] // 2
    assert max(np.ptp(pixels) for pixels in drawn) > 200
    assert max(np.ptp(p[y - 5 : y + 5, x + 15 : x + 55], axis=(0, 1)).max() for p in drawn) < 16
