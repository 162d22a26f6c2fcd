"""Nothing is called absent unless the place where it would be can be seen."""

import numpy as np
import pytest
from PIL import Image, ImageFilter

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.dots import is_row_of_dots
from tests.support.judging import cause_of, judge, lines, verdict, word_for
from tests.support.screens import Canvas

PAGE = lines("Radio", "Media")
CORNER = Box(500, 280, 600, 340).to_wire()
OBSTACLES = [
    ({"unsettled": True}, Cause.UNSETTLED),
    ({"protected": True}, Cause.PROTECTED_SCREEN),
    ({"redacted": [CORNER]}, Cause.REDACTED),
    ({"unreadable": [CORNER]}, Cause.UNREADABLE),
]
CLAIMS_OF_ABSENCE = [
    '"Error" is not visible',
    '"Error" is visible',
    "there is no warning icon",
    "no spinner is showing",
    '"Radio" appears once',
]


@pytest.mark.parametrize("claim", CLAIMS_OF_ABSENCE)
@pytest.mark.parametrize(("fields", "cause"), OBSTACLES)
def test_a_poor_look_proves_nothing_absent(claim, fields, cause):
    result = judge(PAGE.screen(**fields), claim)
    assert (word_for(result), cause_of(result)) == ("inconclusive", cause)


@pytest.mark.parametrize("claim", [*CLAIMS_OF_ABSENCE, "nobody is not logged in, it seems"])
def test_a_black_frame_proves_nothing_whatever_the_hierarchy_says(claim):
    canvas = Canvas(background="black")
    canvas.node(Box(10, 10, 90, 40), text="Radio")
    canvas.node(Box(10, 60, 90, 90), text="Media")
    result = judge(canvas, claim)
    assert (word_for(result), cause_of(result)) == ("inconclusive", Cause.BLANK_SCREEN)


def test_a_window_that_is_black_between_its_bars_proves_nothing_absent():
    canvas = Canvas(background="black")
    canvas.text("10:42", 700, 6, size=20)
    assert verdict(canvas, '"Error" is not visible') == "inconclusive"


def test_what_is_in_plain_sight_passes_despite_a_redaction():
    assert verdict(PAGE.screen(redacted=[CORNER]), '"Radio" is visible') == "pass"


def test_a_redaction_elsewhere_does_not_hinder_a_claim_about_a_place():
    assert verdict(PAGE.screen(redacted=[CORNER]), 'no "Error" in the top half') == "pass"


def test_a_pass_says_when_it_rests_on_absence():
    assert judge(PAGE, '"Error" is not visible').rests_on_absence
    assert not judge(PAGE, '"Radio" is visible').rests_on_absence


@pytest.mark.parametrize(
    ("screen", "claim", "expected"),
    [
        (Canvas(background="black"), "the screen is blank", "pass"),
        (Canvas(background="black"), "屏幕黑屏", "pass"),
        (Canvas(background="white"), "the screen is black", "fail"),
        (PAGE, "the screen is blank", "fail"),
        (Canvas(background="black").screen(protected=True), "the screen is blank", "inconclusive"),
    ],
)
def test_a_blank_screen_is_told_from_one_that_was_withheld(screen, claim, expected):
    assert verdict(screen, claim) == expected


@pytest.mark.parametrize("degrees", [25, -40, 90])
def test_a_slanted_street_name_is_not_called_absent(degrees):
    street, canvas = Canvas(360, 360), Canvas()
    street.text("Harbour Road", 100, 165)
    canvas.image.paste(street.image.rotate(degrees, Image.BICUBIC, fillcolor="#14181f"), (300, 60))
    canvas.text("Route", 40, 40)
    assert verdict(canvas, '"Harbour Road" is not visible') != "pass"
    assert verdict(canvas, '"Connection lost" is not visible') == "pass"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda image: image.filter(ImageFilter.GaussianBlur(2.5)), Cause.UNREADABLE),
        (lambda image: image.filter(ImageFilter.GaussianBlur(6)), Cause.UNREADABLE),
        (lambda image: Image.effect_noise(image.size, 80).convert("RGB"), Cause.UNREADABLE),
        (lambda image: image.point(lambda level: level // 24), Cause.BLANK_SCREEN),
    ],
    ids=["soft", "out of focus", "noise", "dim"],
)
def test_a_frame_that_nobody_could_read_proves_nothing_absent(spoil, cause):
    canvas = lines("Radio", "Media")
    canvas.image = spoil(canvas.image)
    result = judge(canvas, '"Error" is not visible')
    assert (word_for(result), cause_of(result)) == ("inconclusive", cause)


def test_a_stuck_pixel_does_not_make_a_black_screen_readable():
    canvas = Canvas(background="#0a0a0a")
    canvas.draw.point((400, 200), "white")
    assert verdict(canvas, '"Error" is not visible') == "inconclusive"


def test_a_small_caption_under_a_pill_is_seen_on_a_wide_screen():
    canvas = Canvas(2400, 960, background="black")
    for row, caption in enumerate(["Phones", "Display", "Diagnostics"]):
        top = 300 + 76 * row
        canvas.draw.ellipse((30, top + 6, 50, top + 26), "white")
        canvas.text(caption, 40 - 3 * len(caption), top + 35, size=12, colour="#aaa")
    canvas.draw.rounded_rectangle((12, 452, 68, 484), 16, "#4a4458")
    canvas.draw.ellipse((30, 458, 50, 478), "white")
    assert verdict(canvas, '"Diagnostics" is not visible') == "fail"
    assert verdict(canvas, "the Display tab is selected") != "pass"


def test_a_row_of_dots_is_not_an_unreadable_word():
    canvas = lines("Radio", "Media")
    for left in range(300, 340, 8):
        canvas.draw.rounded_rectangle((left, 300, left + 5, 305), 1, "#888")
    assert is_row_of_dots(np.asarray(canvas.image.convert("L"))[296:310, 296:344])
    assert not is_row_of_dots(np.asarray(canvas.image.convert("L"))[40:74, 36:120])
    assert verdict(canvas, '"Retry" is not visible') == "pass"


@pytest.mark.parametrize("size", [(2560, 1440), (3840, 2160)])
def test_blur_hides_small_type_on_a_large_screen_too(size):
    canvas = Canvas(*size)
    canvas.text("Radio", 100, 200, size=60)
    canvas.text("Engine fault", 900, 700, size=17)
    canvas.image = canvas.image.filter(ImageFilter.GaussianBlur(3))
    assert verdict(canvas, '"Engine fault" is not visible') == "inconclusive"
