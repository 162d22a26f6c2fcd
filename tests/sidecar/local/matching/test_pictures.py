"""Reference pictures, baselines and blinking."""

import cv2
import numpy as np
import pytest

from device_agent._simulator.ui.state import Dialog
from device_agent_protos import pictures
from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import LocateRequest
from device_agent_protos.v1.screen_pb2 import Reference
from tests.support.judging import judge, lines, local_judge, verdict, word_for
from tests.support.screens import Canvas
from tests.support.simulated_screens import as_screen, pixels_of

AMBER, GREEN = (0, 179, 255), (80, 220, 60)
CLAIM = "the low oil icon is visible"


def lamp(colour, *, dripping=True):
    """An oil can, 64 px square."""
    picture = np.full((64, 64, 3), (31, 24, 20), np.uint8)
    can = np.array([(8, 26), (8, 46), (38, 46), (54, 24), (36, 32), (30, 26)])
    cv2.polylines(picture, [can], True, colour, 3, cv2.LINE_AA)
    cv2.line(picture, (14, 18), (28, 18), colour, 3, cv2.LINE_AA)
    if dripping:
        cv2.circle(picture, (55, 42), 5, colour, cv2.FILLED, cv2.LINE_AA)
    return picture


def cluster(picture=None, size=64):
    canvas = Canvas()
    canvas.text("Range 412 km", 40, 40)
    pixels = canvas.pixels
    if picture is not None:
        sized = cv2.resize(picture, (size, size), interpolation=cv2.INTER_AREA)
        pixels[200 : 200 + size, 500 : 500 + size] = sized
    return pixels


def named(name, pixels):
    return {"references": [Reference(name=name, picture={"encoded": pictures.encode_png(pixels)})]}


OIL = named("low oil", lamp(AMBER))


@pytest.mark.parametrize("size", [32, 64, 150])
def test_a_picture_is_found_at_another_scale(size):
    assert verdict(as_screen(cluster(lamp(AMBER), size)), CLAIM, **OIL) == "pass"


@pytest.mark.parametrize(
    "shown", [None, lamp(GREEN), lamp((70, 60, 55))], ids=["absent", "green", "unlit"]
)
def test_the_same_shape_in_another_colour_is_not_the_picture(shown):
    assert verdict(as_screen(cluster(shown)), CLAIM, **OIL) == "fail"


def test_a_picture_that_lacks_a_part_does_not_pass():
    assert verdict(as_screen(cluster(lamp(AMBER, dripping=False))), CLAIM, **OIL) != "pass"


def test_a_missing_24_px_icon_fails_a_baseline_unless_it_is_masked():
    baseline, claim = named("baselines/home", cluster(lamp(AMBER), 24)), 'the screen matches "home"'
    assert verdict(as_screen(cluster(lamp(AMBER), 24)), claim, **baseline) == "pass"
    result = judge(as_screen(cluster()), claim, **baseline)
    assert word_for(result) == "fail"
    assert Box.from_wire(result.relied_on[0]).contains(510, 212)
    assert pictures.decode(result.difference_png).size
    masked = as_screen(cluster(), masked=[Box(490, 190, 540, 240).to_wire()])
    assert verdict(masked, claim, **baseline) == "pass"


@pytest.mark.parametrize(
    ("lit", "blinks", "steady"),
    [("110011001100", "pass", "fail"), ("1" * 12, "fail", "pass"), ("0" * 12, "fail", "fail")],
)
def test_blinking_is_told_from_steady_and_from_dark(lit, blinks, steady):
    series = {
        "frames": [pictures.to_wire(cluster()), pictures.to_wire(cluster(lamp(AMBER)))],
        "samples": [{"at_ms": 250 * at, "frame_index": int(on)} for at, on in enumerate(lit)],
    }
    screen = as_screen(cluster(), series=series)
    assert verdict(screen, "the low oil icon blinks", **OIL) == blinks
    assert verdict(screen, "the low oil icon is steady", **OIL) == steady


def test_a_label_behind_a_dialog_is_no_rival_of_the_one_in_it():
    pixels = pixels_of("settings", model="phone", dialog=Dialog("Turn on?", confirm="Wi-Fi"))
    request = LocateRequest(screen=as_screen(pixels), target="Wi-Fi")
    (match,) = local_judge().perception.locate(request).matches
    assert match.box.top > pixels.shape[0] / 2


def test_a_baseline_that_does_not_exist_is_no_question_for_a_model():
    result = judge(lines("Radio"), 'the screen matches "nope"')
    assert (result.kind, word_for(result)) == ("baseline", "inconclusive")


def filled_lamp(ground):
    picture = np.pad(lamp((255, 255, 255)), ((16, 16), (16, 16), (0, 0)), "edge")
    share = (picture[:, :, :1].astype(np.float32) - 31) / (255 - 31)
    return (share * 255 + (1 - share) * np.array(ground)).astype(np.uint8)


@pytest.mark.parametrize(
    ("ground", "expected"),
    [(AMBER, "pass"), ((40, 40, 230), "fail"), ((70, 70, 70), "inconclusive")],
)
def test_a_white_symbol_matches_only_on_its_own_colour(ground, expected):
    reference = named("low oil", filled_lamp(AMBER))
    assert verdict(as_screen(cluster(filled_lamp(ground), 96)), CLAIM, **reference) == expected


def test_a_lamp_cropped_with_its_surround_matches_only_its_own_colour():
    def framed(ground):
        picture = np.full((120, 120, 3), (31, 24, 20), np.uint8)
        picture[12:108, 12:108] = filled_lamp(ground)
        return picture

    amber, red = (0, 130, 190), (30, 30, 190)
    reference = named("low oil", framed(amber))
    assert verdict(as_screen(cluster(framed(amber), 120)), CLAIM, **reference) == "pass"
    assert verdict(as_screen(cluster(framed(red), 120)), CLAIM, **reference) == "fail"
