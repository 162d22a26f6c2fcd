"""Typed text arrives in the focused field as it was written, or the step is an error."""

import pytest

from device_agent import ClaimError, ClaimInconclusive
from tests.support.driving import delivered, still

FIELD = "Search destination"


@pytest.fixture(autouse=True)
def _at_the_field(car, impatient):
    car.state.open("navigation")


@pytest.mark.parametrize(
    "text", ["a b; reboot $(id) `id` 'q' \"&\" 100%s \\n *", "北京南站 Привет", "007"]
)
def test_text_arrives_as_it_was_written(car, unit, text):
    unit.type(text, into=FIELD)
    assert car.state.destination == text
    assert not any(command.startswith(("ime", "pm install")) for command in car.commands)


def test_unicode_needs_no_clipboard(car, unit):
    car.faults.clipboard_denied = True
    unit.type("Gate ", into=FIELD)
    unit.type("东门")
    assert car.state.destination == "Gate 东门"


def test_unicode_is_refused_where_nothing_may_be_written_to_the_device(car, drive):
    with pytest.raises(ClaimError, match="--no-hierarchy forbids"):
        drive(car, no_hierarchy=True).type("东门", into=FIELD)
    assert not car.inputs


@pytest.mark.parametrize(
    ("no_hierarchy", "masked", "has_focus"),
    [(False, False, True), (False, True, True), (False, False, False), (True, False, True)],
)
def test_text_that_is_lost_is_an_error(car, drive, no_hierarchy, masked, has_focus):
    car.state.editing, car.state.masked = has_focus, masked
    unit = drive(car, no_hierarchy=no_hierarchy)
    car.faults.ignored_inputs = 1
    with pytest.raises(ClaimError, match=r"did not take the text|did not change"):
        unit.type("Pier 7")
    car.state.editing = True
    unit.type("Pier ")
    unit.type("7")
    assert car.state.destination == "Pier 7"


def test_a_field_may_format_the_text_but_not_cut_it(car, unit):
    car.state.input_filter = lambda text: f"{text[:2]}-{text[2:5]}".upper()
    unit.type("ab123", into=FIELD)
    car.state.destination = ""
    with pytest.raises(ClaimError, match='it holds "AB-123"'):
        unit.type("ab1234")


def test_text_that_nothing_can_confirm_is_inconclusive(car, drive):
    car.state.editing, car.faults.secure_window = True, "black"
    with pytest.raises(ClaimInconclusive, match="protected"):
        drive(car, no_hierarchy=True).type("Pier 7")


def test_unicode_touches_no_other_view_that_has_a_focus(car, unit):
    car.state.editing = car.faults.bar_has_focus = True
    unit.type("东门")
    assert delivered(car) == [("text", "东门")]


def test_unicode_is_pasted_only_where_the_clipboard_is_the_users_own(car, unit, phone, drive):
    still(phone).state.open("navigation")
    for state in (car.state, phone.state):
        state.editing, state.masked, state.destination = True, True, "pin"
    drive(phone).type("东门")
    assert (phone.state.destination, phone.device.clipboard) == ("pin东门", "")
    with pytest.raises(ClaimError, match="empty the field"):
        unit.type("东门")
    assert not car.inputs
