"""Toasts, spinners and alerts that the networks are unsure of are known by their drawing."""

import pytest

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.spinners import _is_an_open_ring
from tests.support.judging import verdict
from tests.support.screens import Canvas

RING = Box(200, 200, 260, 260)


def pill(text, *, fill, over_text):
    canvas = Canvas(540, 960, "white")
    canvas.text("Timer", 24, 60, size=30, colour="black")
    for top in (200, 260, 320, *[756] * over_text):
        canvas.text(
            "The hours of the day are counted from sunrise", 24, top, size=23, colour="#333"
        )
    half = round(canvas.draw.textlength(text, font_size=21) / 2)
    plate = (270 - half - 30, 770, 270 + half + 30, 834)
    canvas.draw.rounded_rectangle(plate, 32, fill, outline="#ddd")
    canvas.text(text, 270 - half, 790, size=21, colour="#222")
    return canvas


def test_a_sentence_on_a_plate_that_hides_a_part_of_the_page_is_a_toast():
    screen = pill("The screen will stay on.", fill="#e2e2e2", over_text=True)

    assert verdict(screen, "a toast is showing") == "pass"
    assert verdict(screen, "no toast is showing") == "fail"


@pytest.mark.parametrize(
    ("label", "fill"), [("Colours for all my apps", "white"), ("Continue as a guest", "#e2e2e2")]
)
def test_a_button_of_that_shape_is_no_toast(label, fill):
    screen = pill(label, fill=fill, over_text=False)

    assert verdict(screen, "a toast is showing") != "pass"


@pytest.mark.parametrize(
    ("start", "end", "arrowhead", "turning"),
    [
        (200, 130, False, True),
        (100, 330, False, True),
        (0, 360, False, False),
        (40, 320, False, False),
        (0, 180, False, False),
        (200, 130, True, False),
    ],
    ids=["arc", "short arc", "ring", "letter C", "smile", "refresh icon"],
)
def test_only_a_bare_arc_has_the_shape_of_a_spinner(start, end, arrowhead, turning):
    canvas = Canvas(480, 480, "white")
    canvas.draw.arc(RING, start, end, "teal", width=5)
    if arrowhead:
        canvas.draw.regular_polygon((205, 222, 16), 3, fill="teal")

    assert _is_an_open_ring(Scene(canvas.screen(), Reader()), RING) == turning


@pytest.mark.parametrize(
    ("buttons", "is_an_alert"), [(("OK", "Cancel"), True), (("Radio", "Phone"), False)]
)
def test_a_message_over_two_answers_is_an_alert_though_it_fills_the_screen(buttons, is_an_alert):
    canvas = Canvas(800, 480, "#202124")
    canvas.text("End the route?", 290, 110, size=34)
    for left, text in zip((160, 430), buttons, strict=True):
        canvas.draw.rounded_rectangle((left, 340, left + 210, 410), 10, "#444")
        canvas.text(text, left + 105 - 7 * len(text), 360, size=26)

    assert (verdict(canvas, "a dialog is showing") == "pass") == is_an_alert
