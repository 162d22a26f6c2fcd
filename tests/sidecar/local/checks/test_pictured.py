"""Maps, covers, QR codes and sliders, which are known by their look."""

import cv2
import numpy as np
from PIL import Image

from tests.support.judging import lines, verdict
from tests.support.screens import Canvas

PLAIN = lines("Display", "Sound", "Storage")
PLACES = ("Oakfield", "Marlow", "Ashby", "Thornton", "Kelby", "Norwell")


def town():
    canvas, random = Canvas(800, 480, "#ece8df"), np.random.default_rng(3)
    for colour in ("#bfe0b8", "#a9d0f0", "#d8d2c4", "#e9d6d0", "#d0e8c0", "#dcdce8"):
        canvas.draw.regular_polygon((*random.integers(80, 440, 2).tolist(), 80), 5, 20, colour)
    pixels = np.array(canvas.image)
    for road in range(70):
        bends = random.integers(0, (800, 480)) + np.cumsum(random.integers(-200, 200, (5, 2)), 0)
        colour = (242, 176, 74) if road % 4 == 0 else (255, 255, 255)
        cv2.polylines(pixels, [bends.astype(np.int32)], False, colour, 2, cv2.LINE_AA)
    canvas.image.paste(Image.fromarray(pixels))
    for index, name in enumerate(PLACES):
        canvas.text(name, 50 + index * 230 % 610, 40 + 70 * index, size=18, colour="#333")
    return canvas


def player(*, art, buttons=True):
    canvas = Canvas()
    noise = np.random.default_rng(1).integers(40, 255, (40, 40, 3), np.uint8)
    cover = (
        Image.fromarray(noise).resize((200, 200)) if art else Image.new("RGB", (200, 200), "#555")
    )
    canvas.image.paste(cover, (60, 80))
    canvas.text("Amber Avenue", 320, 110)
    for x, way in ((380, -1), (480, 1)) * buttons:
        canvas.draw.polygon((x, 232, x, 268, x + 26 * way, 250), "white")
        canvas.draw.line((x + 31 * way, 232, x + 31 * way, 268), "white", 6)
    return canvas


def bar(*, thumb):
    canvas = lines("Sound", "Balance", "Loudness")
    canvas.draw.rectangle((220, 123, 580, 127), "#667")
    if thumb:
        canvas.draw.ellipse((348, 113, 372, 137), "#8ab4f8")
    return canvas


def test_roads_among_scattered_names_are_a_map():
    assert verdict(town(), "a map is shown") == "pass"
    assert verdict(player(art=True), "a map is shown") != "pass"


def test_a_page_of_text_has_no_artwork():
    for thing in ("a map", "album art", "a QR code", "a slider", "the camera feed"):
        assert verdict(PLAIN, f"{thing} is shown") == "fail"
    assert verdict(PLAIN, "no map is shown") == "inconclusive"


def test_a_cover_is_a_square_picture_beside_a_player():
    assert verdict(player(art=True), "album art is shown") == "pass"
    assert verdict(player(art=False), "album art is shown") != "pass"
    assert verdict(player(art=True, buttons=False), "album art is shown") == "inconclusive"


def test_what_a_picture_shows_is_never_passed():
    assert verdict(player(art=True), "a beach photo is shown") == "inconclusive"
    assert verdict(PLAIN, "a beach photo is shown") == "fail"


def test_a_qr_code_is_one_that_decodes():
    canvas, code = lines("Scan to pair"), cv2.QRCodeEncoder.create().encode("pair:4711")
    canvas.image.paste(
        Image.fromarray(code).resize((200, 200), Image.Resampling.NEAREST), (300, 100)
    )
    assert verdict(canvas, "a QR code is shown") == "pass"


def test_a_slider_has_a_thumb_and_the_label_of_its_row():
    assert verdict(bar(thumb=True), "the Balance slider is shown") == "pass"
    assert verdict(bar(thumb=True), "the Loudness slider is shown") != "pass"
    assert verdict(bar(thumb=True), "a progress bar is shown") != "pass"
    assert verdict(bar(thumb=False), "a slider is shown") != "pass"
