"""States that are shown by words, indicators, faded plates and the shape of an icon."""

import math

from tests.support.judging import verdict
from tests.support.screens import Canvas

_ORANGE, _GREY = "#d96a00", "#2b2b2b"


def test_a_row_that_ends_in_on_or_off_has_that_state():
    canvas = Canvas(800, 480, "#111111")
    rows = [("Tracking", (_GREY, _ORANGE)), ("Logging", (_ORANGE, _GREY)), ("Sync", (_GREY, _GREY))]
    for row, (label, plates) in enumerate(rows):
        top = 40 + 100 * row
        canvas.text(label, 30, top + 24)
        for left, word, plate in zip((520, 640), ("Off", "On"), plates, strict=True):
            canvas.draw.rectangle((left, top, left + 119, top + 76), fill=plate)
            canvas.text(word, left + 42, top + 24)
    canvas.text("Camera", 30, 380)
    canvas.draw.rectangle((600, 360, 760, 430), fill=_GREY)
    canvas.text("Enable", 642, 380)
    assert verdict(canvas, "Tracking is on") == "pass"
    assert verdict(canvas, "Logging is on") == "fail"
    assert verdict(canvas, "Sync is on") == "inconclusive"
    assert verdict(canvas, "Camera is on") == "inconclusive"


def _two_tabs(overhang):
    canvas = Canvas(800, 480, "#101010")
    first = canvas.text("Bluetooth", 60, 12, size=17, colour="#dddddd")
    canvas.text("Local", first.right + 70, 12, size=17, colour="#dddddd")
    bar = (first.left - overhang, first.bottom + 9, first.right + overhang, first.bottom + 11)
    canvas.draw.rectangle(bar, fill="#00a896")
    canvas.text("Nothing is playing", 300, 220)
    return canvas


def test_a_bar_that_overhangs_one_of_two_tabs_marks_it():
    canvas = _two_tabs(overhang=12)
    assert verdict(canvas, "the Bluetooth tab is selected") == "pass"
    assert verdict(canvas, "the Local tab is selected") == "fail"
    assert verdict(_two_tabs(overhang=700), "the Bluetooth tab is selected") != "pass"


def _form(plate, ink):
    canvas = Canvas(480, 800, "white")
    canvas.text("Reset password", 30, 40, size=28, colour="black")
    canvas.draw.rounded_rectangle((30, 640, 450, 704), 8, fill=plate)
    canvas.text("Continue", 190, 658, colour=ink)
    return canvas


def test_a_faded_button_is_disabled_and_a_plain_grey_one_is_not():
    assert verdict(_form("#cfe5dd", "#f4faf8"), "the Continue button is disabled") == "pass"
    assert verdict(_form("#d3d7da", "#7c8287"), "the Continue button is enabled") == "fail"
    assert verdict(_form("#d6d6d6", "black"), "the Continue button is disabled") != "pass"


def _player(*, filled, bolt):
    canvas = Canvas(640, 360, "#20242a")
    canvas.text("Amber Avenue", 40, 150)
    turns = ((24 if at % 2 == 0 else 11, at * math.pi / 5) for at in range(10))
    star = [(520 + reach * math.sin(turn), 165 - reach * math.cos(turn)) for reach, turn in turns]
    canvas.draw.polygon(star, fill="white" if filled else None, outline="white", width=3)
    canvas.draw.rectangle((560, 14, 581, 46), fill="white")
    canvas.draw.rectangle((566, 10, 575, 14), fill="white")
    if bolt:
        zigzag = [(573, 18), (565, 32), (570, 32), (568, 43), (577, 28), (572, 28)]
        canvas.draw.polygon(zigzag, fill="#20242a")
    return canvas


def test_an_icon_is_filled_or_charging_by_what_is_cut_out_of_it():
    hollow, solid = _player(filled=False, bolt=True), _player(filled=True, bolt=False)
    assert verdict(solid, "the star icon is filled in") == "pass"
    assert verdict(hollow, "the star icon is filled in") == "fail"
    assert verdict(hollow, "the battery icon is charging") == "pass"
    assert verdict(solid, "the battery icon is charging") != "pass"


def test_the_only_switch_is_an_alarms_if_it_stands_beside_a_time():
    canvas = Canvas(480, 800, "#212121")
    canvas.text("Alarms", 30, 40, size=28)
    canvas.text("6:30 AM", 30, 200, size=44)
    canvas.text("Weather", 30, 520)
    canvas.draw.rounded_rectangle((384, 217, 434, 237), 10, fill="#7a3535")
    canvas.draw.ellipse((410, 212, 440, 242), fill="#ff5252")
    assert verdict(canvas, "the alarm switch is on") == "pass"
    assert verdict(canvas, "the Weather switch is on") == "inconclusive"


def test_a_dialling_code_is_no_entry():
    canvas = Canvas(480, 800, "white")
    canvas.text("Phone", 30, 380, size=18, colour="black")
    code = canvas.text("+86", 32, 420, colour="black")
    canvas.draw.line((code.right + 4, 416, code.right + 4, 450), "#1565c0", 2)
    canvas.draw.line((30, 458, 450, 458), "#1565c0", 3)
    assert verdict(canvas, "the Phone field is not empty") != "pass"


def test_a_grey_button_under_one_in_colour_is_only_the_second_choice():
    canvas = _form("#e4e4e4", "#6a6a6a")
    canvas.draw.rounded_rectangle((30, 550, 450, 614), 8, fill="#1565c0")
    canvas.text("Sign up", 195, 568)
    assert verdict(canvas, "the Continue button is disabled") != "pass"


def test_an_underlined_link_after_a_sentence_is_no_open_tab():
    canvas = Canvas(480, 800, "white")
    asks = canvas.text("Already have an account?", 60, 600, size=20, colour="#444444")
    link = canvas.text("Log in", asks.right + 24, 600, size=20, colour="#1565c0")
    canvas.draw.rectangle((link.left - 6, link.bottom + 3, link.right + 6, link.bottom + 4), "blue")
    assert verdict(canvas, "the Log in tab is selected") != "pass"
