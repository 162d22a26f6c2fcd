"""The car's steps take effect on each release of Android, or end in an error."""

import pytest

from device_agent import ClaimError
from tests.support.driving import still

pytestmark = pytest.mark.usefixtures("impatient")


def test_the_rotary_controller_works_while_the_hierarchy_server_runs(car, unit):
    unit.expect('"Media" is visible')
    assert car.device.automation_port
    unit.rotary(2)
    unit.rotary("press")
    assert car.state.screen == "media"


def test_a_passengers_display_does_not_get_the_clusters_knob(car, unit):
    car.add_display("Passenger", (640, 360))
    with pytest.raises(ClaimError, match="only the main display and the cluster"):
        unit.display("passenger").rotary("press")
    assert not car.inputs


@pytest.mark.parametrize("sdk", [29, 34])
def test_driving_and_day_or_night_take_effect(simulate, drive, sdk):
    car = still(simulate("head-unit", sdk=sdk))
    unit = drive(car)
    unit.driving("drive")
    assert (car.state.gear, car.state.speed_kmh > 0) == ("D", True)
    unit.driving("neutral")
    assert (car.state.gear, car.state.speed_kmh) == ("N", 0)
    unit.day_night("day")
    assert not car.state.night


def test_a_command_that_the_car_ignores_is_an_error(car, unit):
    car.faults.ignored_commands = 9
    with pytest.raises(ClaimError, match="the car is parked, not moving"):
        unit.driving("drive")
    with pytest.raises(ClaimError, match="did not change to day"):
        unit.day_night("day")


@pytest.mark.parametrize(
    ("sdk", "verb", "argument", "message"),
    [
        (29, "driving", "drive", "production build"),
        (34, "driving", "drive", "production build"),
        (29, "rotary", 1, "has no inject-rotary"),
    ],
)
def test_a_build_that_lacks_a_command_says_so(simulate, drive, sdk, verb, argument, message):
    car = still(simulate("head-unit", sdk=sdk))
    car.faults.production_build = message == "production build"
    with pytest.raises(ClaimError, match=message):
        getattr(drive(car), verb)(argument)


def test_a_phone_is_no_car(phone, drive):
    with pytest.raises(ClaimError, match="not Android Automotive"):
        drive(still(phone)).day_night("night")
