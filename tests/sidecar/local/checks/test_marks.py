"""A text passes only if its ink is all explained, and is absent only if no ink could be it."""

import math

import pytest
from PIL import Image

from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import LocateRequest
from device_agent_sidecar.local.reading.flaws import Flaw, flaw_of
from tests.support.judging import lines, local_judge, verdict
from tests.support.typesetting import DEJAVU, LIBERATION, ROBOTO, Page


def test_a_number_is_not_shown_by_its_negative():
    page = Page(size=72)
    page.write("− 22")
    assert verdict(page, '"22" is visible') != "pass"
    assert verdict(page, '"-22" is visible') == "pass"


def test_a_number_is_not_shown_by_one_with_a_raised_digit():
    page = Page(size=72)
    page.write("22")
    page.write("5", scale=0.45, rise=0.4, space=0.05)
    assert verdict(page, '"22" is visible') != "pass"
    assert verdict(page, '"225" is visible') != "pass"
    assert verdict(page, '"22.5" is not visible') != "pass"


def struck(page):
    box = page.write("Available")
    page.draw.line((box.left, box.centre[1], box.right, box.centre[1]), "white", 2)


def covered(page):
    box = page.write("Available")
    page.draw.rectangle((0, box.bottom - 4, 800, 360), "#2a303a")


@pytest.mark.parametrize(
    ("draw", "flaw"),
    [
        (struck, Flaw.STRUCK_OUT),
        (covered, Flaw.CLIPPED),
        (lambda page: page.write("Available\u4e2d"), Flaw.MISSING_GLYPH),
        (lambda page: page.write("Available…"), Flaw.ELLIPSIS),
        (lambda page: page.write("Available"), None),
    ],
)
def test_a_spoilt_text_is_neither_shown_nor_absent(draw, flaw):
    page = Page(DEJAVU, 30)
    draw(page)
    scene = page.scene()
    assert flaw_of(scene, scene.text.lines()[0]) is flaw
    expected = "inconclusive" if flaw else "pass"
    assert verdict(page, 'the exact text "Available" is shown') == expected


def test_a_missing_glyph_is_found_when_asked_for():
    page = Page(DEJAVU, 30)
    page.write("Guest\u4e2d")
    assert verdict(page, '"□" is not visible') != "pass"


@pytest.mark.parametrize(("colour", "shown"), [("#1e2229", False), ("#555a62", True)])
def test_a_text_is_visible_only_if_a_person_could_read_it(colour, shown):
    canvas = lines("Doors", "Windows")
    canvas.text("Service due", 40, 240, colour=colour)
    assert (verdict(canvas, '"Service due" is visible') == "pass") == shown


@pytest.mark.parametrize("face", ["Classic-Regular", "ClassicMini-BoldItalic"])
@pytest.mark.parametrize("size", [40, 110])
def test_a_segment_display_is_read_among_its_unlit_bars(face, size):
    page = Page(f"DSEG7{face}", size, colour="#2196f3", background="black")
    page.text("Speed", 30, 40)
    page.write("888", colour="#282828")
    page.x = 220
    page.write("174")
    assert verdict(page, '"174" is not visible') == "fail"
    assert verdict(page, '"888" is visible') != "pass"
    assert verdict(page, '"Error" is not visible') == "pass"


def along_an_arc(text, radius, middle_degrees, face):
    """Letters stand on a circle, clockwise; 0 degrees is its top."""
    page = Page(face, 24)
    page.text("Range", 20, 20)
    step = 19 / radius
    for at, letter in enumerate(text):
        angle = math.radians(middle_degrees) + step * (at - len(text) / 2)
        if letter == " ":
            continue
        cell = Page(face, 24, background="black")
        cell.x, cell.y = 22, 38
        cell.write(letter)
        ink = (
            cell.image.convert("L").crop((0, 0, 60, 60)).rotate(-math.degrees(angle), Image.BICUBIC)
        )
        x, y = 370 + radius * math.sin(angle), 160 - radius * math.cos(angle)
        page.image.paste("white", (round(x), round(y)), ink)
    return page


@pytest.mark.parametrize("radius", [70, 100, 150])
@pytest.mark.parametrize(
    ("degrees", "face"), [(0, ROBOTO), (50, LIBERATION), (-90, ROBOTO), (180, ROBOTO)]
)
def test_curved_text_is_not_called_absent(radius, degrees, face):
    page = along_an_arc("CHARGE POWER", radius, degrees, face)
    assert verdict(page, '"CHARGE POWER" is not visible') != "pass"
    assert verdict(page, '"Tilt limit" is not visible') == "pass"


@pytest.mark.parametrize("size", [14, 26])
@pytest.mark.parametrize("word", ["BOOST", "OIL"])
def test_a_column_of_letters_is_not_called_absent(size, word):
    canvas = lines("Range")
    for row, letter in enumerate(word):
        canvas.text(letter, 400, 80 + round(1.1 * size) * row, size=size)
    assert verdict(canvas, f'"{word}" is not visible') != "pass"


@pytest.mark.parametrize("size", [11, 13, 15])
def test_a_small_label_of_two_lines_is_not_called_absent(size):
    page = Page(size=size)
    page.image = page.image.resize((1600, 900))
    page.draw = type(page.draw)(page.image)
    labels = ["Snow Mode", "Rear Lamp", "Keep Warm"]
    for at, label in enumerate(labels):
        left = 300 + 140 * at
        page.draw.rounded_rectangle((left, 130, left + 48, 178), 8, "#7aa2e8")
        for row, word in enumerate(label.split()):
            page.x, page.y = left + 8, 196 + size * row
            page.write(word)
    assert "pass" not in {verdict(page, f'"{label}" is not visible') for label in labels}


@pytest.mark.parametrize(("shown", "wanted"), [("NaNkm", "NaN"), ("undefined_title", "undefined")])
def test_a_leaked_word_is_not_called_absent(shown, wanted):
    assert verdict(lines(shown), f'"{wanted}" is not visible') != "pass"


def test_a_sharp_s_is_not_shown_by_two_small_ones():
    assert verdict(lines("Strasse"), '"Straße" is visible') != "pass"
    assert verdict(lines("STRASSE"), '"Straße" is visible') == "pass"


@pytest.mark.parametrize(
    "box", [Box(40, 900, 300, 960), Box(-400, 40, -100, 90), Box(900, 0, 1200, 60)]
)
def test_a_node_off_the_screen_is_not_visible(box):
    canvas = lines("Radio", "Media")
    canvas.node(box, text="Factory reset")
    assert verdict(canvas, '"Factory reset" is visible') == "fail"


@pytest.mark.parametrize("word", ["ESP", "OFF"])
def test_the_letters_in_a_lamp_are_not_called_absent(word):
    page = Page(size=9, colour="#ffb000")
    page.text("Range", 20, 20)
    x, y = page.write(word).centre
    page.draw.ellipse((x - 14, y - 14, x + 14, y + 14), outline="#ffb000", width=2)
    assert verdict(page, f'"{word}" is not visible') != "pass"
    assert verdict(page, '"Tilt" is not visible') == "pass"


@pytest.mark.parametrize(("radius", "degrees"), [(60, 30), (140, 85)])
def test_widely_spaced_letters_on_an_arc_are_not_called_absent(radius, degrees):
    page = along_an_arc("Recuperation", radius, degrees, ROBOTO)
    assert verdict(page, '"Recuperation" is not visible') != "pass"


def test_a_node_off_the_screen_is_nothing_to_tap():
    canvas = lines("Radio", "Media")
    canvas.node(Box(40, 900, 300, 960), text="Factory reset")
    request = LocateRequest(screen=canvas.screen(), target="Factory reset")
    assert not local_judge().perception.locate(request).matches
