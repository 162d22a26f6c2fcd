"""Values beside, under and over their labels."""

import pytest

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.vocabulary import Comparison
from device_agent_sidecar.local.checks.basics.comparing import satisfies
from tests.support.judging import cause_of, judge, lines, verdict
from tests.support.screens import Canvas


def rows(*pairs):
    canvas = Canvas(640, 480)
    for row, (label, value) in enumerate(pairs):
        canvas.text(label, 30, 30 + 62 * row)
        canvas.text(value, 430, 30 + 62 * row)
    return canvas


def subtitled(*rows):
    canvas = Canvas(640, 480)
    for row, (label, subtitle, value) in enumerate(rows):
        canvas.text(label, 30, 30 + 110 * row, size=28)
        canvas.text(subtitle, 30, 68 + 110 * row, size=20, colour="#8a93a0")
        canvas.text(value, 500, 50 + 110 * row, size=22)
    return canvas


TABLE = rows(
    ("Range", "320 km"),
    ("Outside", "-3.5 °C"),
    ("Distance", "0,7 km"),
    ("Volume", "12"),
    ("Language", "English"),
    ("Steps", "1,250"),
    ("Sunroof", "closed"),
)
LIST = subtitled(
    ("Fuel capacity", "15000 mL", ""),
    ("Battery capacity", "76250 Wh", ""),
    ("Maps", "Not used lately", "474 MB"),
    ("Autoplay", "Never", ""),
)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Range is 320 km", "pass"),
        ("Range is 320", "pass"),
        ("Range is 32 km", "fail"),
        ("Range is 320 miles", "fail"),
        ("Range is above 300 km", "pass"),
        ("Range is above 320 km", "fail"),
        ("Range is at least 320 km", "pass"),
        ("Range is above 100 miles", "inconclusive"),
        ("Range is between 300 and 400 km", "pass"),
        ("Outside is -3.5 °C", "pass"),
        ("Outside is 3.5 °C", "fail"),
        ("Outside is below 0", "pass"),
        ("Distance is 0.7 km", "pass"),
        ("Distance is under 800 m", "pass"),
        ("Volume is 320", "fail"),
        ("Volume is not 13", "pass"),
        ("the current volume level is 12", "pass"),
        ("音量在10到20之间", "pass"),
        ("音量大于12", "fail"),
        ("Steps is above 1000", "inconclusive"),
        ("Language is English", "pass"),
        ("Language is German", "fail"),
        ("Language is fine", "inconclusive"),
        ("Sunroof is open", "fail"),
        ('"Torque" is 12', "fail"),
        ('"Torque" is not 12', "fail"),
        ('the number under "Volume" is 12', "inconclusive"),
    ],
)
def test_a_value_is_read_from_its_own_row(claim, expected):
    assert verdict(TABLE, claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('"Battery capacity" shows 76250 Wh', "pass"),
        ('"Fuel capacity" shows 76250 Wh', "fail"),
        ('"Battery capacity" shows 15000', "fail"),
        ('"Maps" takes up 474 MB', "pass"),
        ("Autoplay is set to Never", "pass"),
        ("Autoplay is set to Always", "fail"),
    ],
)
def test_a_subtitle_belongs_to_the_label_over_it(claim, expected):
    assert verdict(LIST, claim) == expected


def test_the_next_row_of_a_list_is_not_a_value():
    canvas = Canvas()
    for row, label in enumerate(("Speed", "Gear", "Parking brake")):
        canvas.text(label, 30, 30 + 40 * row)
    assert verdict(canvas, "Gear is P") == "inconclusive"
    assert verdict(canvas, 'Gear is "Parking brake"') == "inconclusive"


def test_a_large_number_belongs_to_the_caption_under_it():
    canvas = Canvas()
    for left, number, caption in ((80, "97", "Coolant"), (480, "43", "Intake")):
        canvas.text(number, left, 150, size=64)
        canvas.text(caption, left, 230, size=22)
    assert verdict(canvas, "Coolant is 97") == "pass"
    assert verdict(canvas, "Coolant is 43") == "fail"


def test_small_print_near_a_label_does_not_outrank_its_large_number():
    canvas = Canvas()
    canvas.text("Coolant", 60, 120, size=24)
    canvas.text("3.32", 60, 152, size=18, colour="#8a93a0")
    canvas.text("100", 200, 136, size=52)
    assert verdict(canvas, "Coolant is under 90") != "pass"


def test_a_longer_label_does_not_lend_its_number():
    assert verdict(lines("Speed limit 50 km/h"), "Speed is 50 km/h") != "pass"


@pytest.mark.parametrize(
    ("shown", "claim", "expected"),
    [
        ("Home: 12 km", "the Home distance is below 20", "pass"),
        ("Home: 12 min", "the Home distance is below 20", "inconclusive"),
        ("Photos: 3", "the Photos count is 3", "pass"),
        ("Photos: 3 GB", "the Photos count is 3", "inconclusive"),
        ("Photos: 3 GB", "the Photos size is 3", "pass"),
        ("Battery: 80%", "the Battery size is 80", "inconclusive"),
        ("Battery: 12 V", "the Battery percentage is 12", "inconclusive"),
    ],
)
def test_a_measure_that_the_label_lacks_must_fit_the_unit(shown, claim, expected):
    assert verdict(lines(shown), claim) == expected


def test_a_value_may_follow_a_colon():
    canvas = lines("Gear: P", "Roaming: false")
    assert verdict(canvas, "档位显示为 P") == "pass"
    assert verdict(canvas, "Gear is D") == "fail"
    assert verdict(canvas, "Roaming is true") == "fail"


def test_a_unit_or_a_format_can_stand_for_the_label():
    canvas = Canvas()
    canvas.text("10:42", 700, 8)
    canvas.text("88 km/h", 280, 200, size=56)
    assert verdict(canvas, "speed is above 50") == "pass"
    assert verdict(canvas, "车速不超过 60 km/h") == "fail"
    assert verdict(canvas, "the clock shows 10:42") == "pass"
    assert verdict(canvas, "the clock shows 10:24") == "fail"
    assert verdict(canvas, "the alarm time is 10:42") == "inconclusive"


def test_two_labels_that_disagree_make_the_claim_ambiguous():
    result = judge(rows(("Pressure", "2.4 bar"), ("Pressure", "1.9 bar")), "Pressure is 2.4 bar")
    assert cause_of(result) is Cause.AMBIGUOUS
    assert "2.4" in result.reason
    assert "1.9" in result.reason


def test_a_value_in_an_unchecked_place_can_fail_but_not_pass():
    assert verdict(TABLE, "Volume in the media card is 12") == "inconclusive"
    assert verdict(TABLE, "Volume in the media card is not 13") == "inconclusive"
    assert verdict(TABLE, "Volume in the media card is 13") == "fail"


@pytest.mark.parametrize(
    ("shown", "claim"),
    [
        ("<50 km", "Range is at least 50 km"),
        ("<50 km", "Range is 50 km"),
        (">500 km", "Range is at most 500 km"),
        (">500 km", "Range is above 500 km"),
    ],
)
def test_a_bound_is_not_taken_for_the_value(shown, claim):
    assert verdict(rows(("Range", shown)), claim) == "inconclusive"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Arrival is under 70 min", "fail"),
        ("Arrival is 20 min", "fail"),
        ("Arrival is 80 min", "pass"),
        ("Arrival is 1 h 20 min", "pass"),
        ("Arrival is under 2 hours", "pass"),
    ],
)
def test_hours_and_minutes_are_one_duration(claim, expected):
    assert verdict(rows(("Distance", "96 km"), ("Arrival", "1 h 20 min")), claim) == expected


def test_only_contains_accepts_a_part_of_a_value():
    screen = rows(("Name", "Head unit"), ("Paired with", "Pixel 8 Pro"), ("Battery", "80%"))
    assert verdict(screen, '"Paired with" contains "Pixel 8"') == "pass"
    assert verdict(screen, '"Paired with" is "Pixel 8"') != "pass"
    assert verdict(screen, '"Paired with" does not contain "Pixel 8"') == "fail"


@pytest.mark.parametrize(
    ("shown", "claim", "expected"),
    [("1½ km", "1.5 km", "pass"), ("1½ km", "11 km", "fail"), ("20 Mb", "20 MB", "fail")],
)
def test_a_fraction_and_the_case_of_a_unit_count(shown, claim, expected):
    seen, wanted = quantity_of(shown), quantity_of(claim)
    assert satisfies(seen, Comparison.EQUAL, [wanted]) is (expected == "pass")
