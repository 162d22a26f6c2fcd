"""A value is given only when its reading explains all the ink in and beside it."""

import pytest

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.vocabulary import Comparison
from device_agent_sidecar.local.checks.basics.comparing import satisfies
from device_agent_sidecar.local.reading.flaws import Flaw
from tests.support.typesetting import CHINESE, DEJAVU, LIBERATION, ROBOTO, Page

any_face = pytest.mark.parametrize("face", [ROBOTO, DEJAVU, LIBERATION])


def spelt(reading):
    return reading.flaw or reading.text.replace(" ", "").replace("℃", "°C")


@any_face
@pytest.mark.parametrize("sign", ["-", "−", "− ", "– "])
def test_a_sign_and_a_unit_outside_the_box_are_read(face, sign):
    page = Page(face, 56)
    page.write(sign)
    box = page.write("7")
    page.write("°C", scale=0.45, rise=0.4, space=0.1)
    assert spelt(page.value(box)) == "-7°C"


@any_face
@pytest.mark.parametrize(("shown", "expected"), [("18°C", "18°C"), ("-4", "-4")])
def test_the_buttons_of_a_stepper_are_no_sign(face, shown, expected):
    page = Page(face)
    minus, box, plus = page.write("−"), page.write(shown, space=0.3), page.write("+", space=0.3)
    assert spelt(page.value(box)) == expected
    assert spelt(page.value(Box.around([minus, box, plus]))) == expected


def test_a_dash_between_two_texts_is_doubt():
    page = Page()
    page.write("Track – ")
    assert page.value(page.write("22")).flaw is Flaw.UNCLEAR_SIGN


@any_face
@pytest.mark.parametrize(
    ("large", "small", "expected"),
    [
        ("21", "5", "21.5"),
        ("21", ".5", "21.5"),
        ("1.67", "9", "1.679"),
        ("$12", "99", "$12.99"),
        ("10", "3", Flaw.RAISED_DIGIT),
    ],
)
def test_raised_digits_are_a_fraction_or_doubt(face, large, small, expected):
    page = Page(face, 64)
    box, raised = page.write(large), page.write(small, scale=0.5, rise=0.35, space=0.04)
    assert spelt(page.value(box)) == expected
    assert spelt(page.value(Box.around([box, raised]))) == expected


@pytest.mark.parametrize("shown", ["48'210", "48 210", "48’210"])
def test_a_grouped_number_is_read_whole(shown):
    page = Page()
    assert quantity_of(page.value(page.write(shown)).text).amounts == (48210,)


def test_one_group_of_a_number_is_no_value():
    page = Page()
    page.write("48 ")
    assert page.value(page.write("210")).flaw is Flaw.MORE_DIGITS


def test_the_half_of_the_day_is_read_on_either_side():
    english, chinese = Page(size=64), Page(CHINESE, 64)
    box = english.write("7:30")
    english.write("PM", scale=0.3, rise=0.5, space=0.15)
    assert spelt(english.value(box)) == "7:30PM"
    chinese.write("下午", scale=0.5)
    assert spelt(chinese.value(chinese.write("3:05", space=0.15))) == "下午3:05"


@pytest.mark.parametrize(
    ("seen", "wanted", "expected"),
    [
        ("下午3:05", "3:05 PM", True),
        ("下午 3:05", "15:05", True),
        ("下午3:05", "3:05 AM", False),
        ("晚上12:10", "00:10", True),
        ("6:45 PM", "6:45", True),
        ("6:45 PM", "06:45", None),
        ("1'250 km", "1250 km", True),
    ],
)
def test_what_is_read_can_be_compared(seen, wanted, expected):
    assert satisfies(quantity_of(seen), Comparison.EQUAL, [quantity_of(wanted)]) is expected


@pytest.mark.parametrize("text", ["21⁵", "2·4 bar", "5'11"])
def test_a_number_with_an_odd_mark_is_no_quantity(text):
    assert quantity_of(text) is None


@any_face
@pytest.mark.parametrize("colour", ["white", "red"])
@pytest.mark.parametrize("shown", ["€49", "Available"])
def test_a_struck_out_value_is_no_value(face, colour, shown):
    page = Page(face, 30)
    box = page.write(shown)
    page.draw.line((box.left, box.centre[1], box.right, box.centre[1]), colour, 2)
    assert page.value(box).flaw is Flaw.STRUCK_OUT


@any_face
@pytest.mark.parametrize("cover", ["#14181f", "#2a303a"])
def test_a_half_covered_digit_is_cut_off(face, cover):
    page = Page(face)
    box = page.write("238")
    page.draw.rectangle((box.right - 10, 140, 500, 230), cover)
    assert page.value(box._replace(right=box.right - 10)).flaw


@pytest.mark.parametrize(
    ("shown", "flaw"),
    [("1250…", Flaw.ELLIPSIS), ("21\u4e2dC", Flaw.MISSING_GLYPH), ("3O52", Flaw.LOOKALIKE)],
)
def test_a_spoilt_value_says_why(shown, flaw):
    page = Page(DEJAVU)
    reading = page.value(page.write(shown))
    assert reading.flaw is flaw or "O" in reading.text


@pytest.mark.parametrize("face", ["Classic-Regular", "Classic-BoldItalic", "ClassicMini-Bold"])
@pytest.mark.parametrize("shown", ["21.5", "-13", "10:47", "896"])
@pytest.mark.parametrize("unlit", [False, True])
def test_segment_digits_are_read(face, shown, unlit):
    page = Page(f"DSEG7{face}", 60, colour="#5ff")
    if unlit:
        start = page.x
        page.write("".join(c if c in ".:" else "8" for c in shown), colour="#1c4448")
        page.x = start
    assert spelt(page.value(page.write(shown))) == shown


@pytest.mark.parametrize("face", ["Modern-Bold", "Classic-Light", "ModernMini-Italic"])
@pytest.mark.parametrize("size", [14, 18, 24])
@pytest.mark.parametrize("shown", ["66.9", "-7.3", "4", "77.2"])
def test_small_segment_digits_are_never_misread(face, size, shown):
    page = Page(f"DSEG7{face}", size)
    assert page.value(page.write(shown)).text in ("", shown)
