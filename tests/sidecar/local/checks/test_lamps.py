"""Tell-tales: which lamp it is, whether it is lit, and in what colour."""

import pytest

from tests.support.judging import judge, verdict
from tests.support.lamps import AMBER, BLUE, DARK, GREEN, RED, cluster, draw_lamp

LIT = {
    "high beam": BLUE,
    "low beam": GREEN,
    "front fog": GREEN,
    "rear fog": AMBER,
    "left turn": GREEN,
    "right turn": GREEN,
    "ABS": AMBER,
    "parking brake": RED,
    "battery": RED,
    "seat belt": RED,
}
TWINS = [("high beam", "low beam"), ("front fog", "rear fog"), ("left turn", "right turn")]


def on_and_off(screen, name):
    return tuple(verdict(screen, f"the {name} lamp is {state}") for state in ("on", "off"))


@pytest.mark.parametrize("name", LIT)
def test_a_lamp_in_its_colour_is_lit(name):
    assert on_and_off(cluster((name, LIT[name])), name) == ("pass", "fail")


@pytest.mark.parametrize("name", ["ABS", "seat belt", "high beam"])
def test_a_dark_lamp_is_not_lit(name):
    screen = cluster((name, DARK))
    assert on_and_off(screen, name) == ("fail", "pass")
    assert verdict(screen, f"the {name} lamp is visible") != "pass"


@pytest.mark.parametrize(("drawn", "asked"), [*TWINS, *(pair[::-1] for pair in TWINS)])
def test_a_lamp_is_not_its_twin(drawn, asked):
    assert verdict(cluster((drawn, LIT[drawn])), f"the {asked} lamp is on") != "pass"


def test_a_symbol_in_the_colour_of_its_twin_decides_nothing():
    screen = cluster(("high beam", GREEN))
    assert {*on_and_off(screen, "high beam"), *on_and_off(screen, "low beam")} == {"inconclusive"}


@pytest.mark.parametrize("colour", ["white", "#701410"])
def test_a_white_or_dimmed_lamp_may_be_lit_or_not(colour):
    assert on_and_off(cluster(("seat belt", colour)), "seat belt") == ("inconclusive",) * 2


def test_a_lamp_has_its_colour():
    screen = cluster(("ABS", AMBER), ("seat belt", RED))
    assert verdict(screen, "the ABS lamp is amber") == "pass"
    assert verdict(screen, "the ABS lamp is red") == "fail"
    assert verdict(screen, "the amber seat belt lamp is on") != "pass"


def test_a_lamp_on_a_plate_has_the_colour_of_the_plate():
    screen = cluster()
    screen.draw.rounded_rectangle((48, 34, 116, 90), 6, RED)
    draw_lamp(screen, "parking brake", "black", 60, 40)
    assert verdict(screen, "the parking brake lamp is on") == "pass"
    assert verdict(screen, "the parking brake lamp is red") == "pass"


def test_a_lamp_is_absent_when_every_coloured_shape_is_another():
    screen = cluster(("high beam", BLUE), ("ABS", AMBER))
    assert on_and_off(screen, "seat belt") == ("fail", "pass")
    assert judge(screen, "the seat belt lamp is off").rests_on_absence


def test_an_unknown_coloured_shape_may_be_the_lamp():
    assert on_and_off(cluster(("unknown", RED)), "seat belt") == ("inconclusive",) * 2


@pytest.mark.parametrize(("drawn", "asked"), [("charge", "battery"), ("brake", "parking brake")])
def test_a_symbol_that_may_stand_for_the_lamp_decides_nothing(drawn, asked):
    assert on_and_off(cluster((drawn, RED)), asked) == ("inconclusive",) * 2


@pytest.mark.parametrize("name", ["left turn", "high beam"])
def test_nothing_is_decided_off_a_cluster(name):
    assert on_and_off(cluster((name, LIT[name]), speed=False), name) == ("inconclusive",) * 2


def test_an_arrow_with_a_distance_is_no_turn_indicator():
    screen = cluster(("left turn", GREEN))
    screen.text("300 m", 170, 48)
    assert verdict(screen, "the left turn lamp is on") == "inconclusive"


@pytest.mark.parametrize(
    ("words", "colour", "verdicts"),
    [
        ("AIRBAG", RED, ("pass", "fail")),
        ("AIRBAG", "#3c4046", ("fail", "pass")),
        ("AIRBAG OFF", AMBER, ("inconclusive",) * 2),
        ("Airbag fault", "white", ("inconclusive",) * 2),
        ("COUSSIN", RED, ("inconclusive",) * 2),
        ("READY", GREEN, ("fail", "pass")),
    ],
)
def test_a_lamp_may_be_spelt(words, colour, verdicts):
    screen = cluster()
    screen.text(words, 60, 50, colour=colour)
    assert on_and_off(screen, "airbag") == verdicts


def test_a_lamp_is_not_lit_in_another_place():
    screen = cluster(("seat belt", RED))
    assert verdict(screen, "the seat belt lamp at the top left is on") == "pass"
    assert verdict(screen, "the seat belt lamp at the bottom right is on") != "pass"


def test_a_photograph_proves_no_lamp_absent():
    screen = cluster().screen(photographed=True)
    assert verdict(screen, "the seat belt lamp is off") == "inconclusive"


def test_a_deep_blue_symbol_on_a_white_plate_is_lit():
    screen = cluster()
    screen.draw.rectangle((50, 34, 114, 90), "#e4ffff")
    draw_lamp(screen, "high beam", "#101088", 60, 40)
    assert verdict(screen, "the high beam lamp is on") == "pass"


def test_a_highlighted_entry_of_a_menu_is_no_lamp():
    labelled = cluster(("seat belt", AMBER))
    labelled.text("Seat belt", 170, 48, colour=AMBER)
    among_white = cluster(("seat belt", AMBER), ("battery", "white"), speed=False)
    for screen in (labelled, among_white):
        assert verdict(screen, "the seat belt lamp is on") == "inconclusive"


def test_two_lit_warnings_make_a_cluster():
    screen = cluster(("seat belt", RED), ("battery", RED), speed=False)
    assert verdict(screen, "the seat belt lamp is on") == "pass"


def test_a_green_button_with_an_arrow_is_no_turn_indicator():
    screen = cluster()
    screen.draw.ellipse((46, 26, 118, 98), GREEN)
    draw_lamp(screen, "right turn", "white", 60, 40)
    assert verdict(screen, "the right turn lamp is on") == "inconclusive"


def test_a_charge_level_is_no_battery_lamp():
    for claim in ("the battery lamp is visible", "the battery lamp is red"):
        assert verdict(cluster(("charge", RED)), claim) == "inconclusive"
        assert verdict(cluster(("battery", RED)), claim) == "pass"


def test_a_needle_is_no_lamp_but_leaves_its_absence_unproved():
    screen = cluster()
    screen.draw.line((60, 110, 130, 40), RED, 8)
    assert on_and_off(screen, "seat belt") == ("fail", "inconclusive")
    assert verdict(screen, "the seat belt lamp is red") == "fail"


def test_a_grey_lamp_is_off_only_beside_a_lit_one():
    assert on_and_off(cluster(("ABS", "#808080"), ("battery", RED)), "ABS") == ("fail", "pass")
    assert on_and_off(cluster(("ABS", "#808080")), "ABS") == ("inconclusive",) * 2
