"""Each action arrives as the user meant it, on the display that they named."""

import pytest

from device_agent import ClaimError, ClaimFailed, ClaimInconclusive, Target, UsageError
from tests.support.driving import delivered

BOTH_WAYS = pytest.mark.parametrize("no_hierarchy", [False, True], ids=["hierarchy", "pixels"])


@BOTH_WAYS
def test_a_label_is_tapped_once_and_the_next_screen_has_settled(car, drive, no_hierarchy):
    unit = drive(car, no_hierarchy=no_hierarchy)
    result = unit.tap("Climate")
    assert result.decided_by == ("local" if no_hierarchy else "hierarchy")
    assert delivered(car) == [("tap", "Climate")]
    assert unit.check('"Heated seats" is visible')


def test_ids_points_and_icons_are_targets(car, drive):
    car.state.open("climate")
    unit = drive(car)
    unit.tap(Target(resource_id="warmer"))
    unit.tap(car.box_of("Cooler").centre)
    drive(car, no_hierarchy=True).tap("home")
    assert delivered(car) == [("tap", "Warmer"), ("tap", "Cooler"), ("tap", "Home")]


def test_a_reference_picture_is_a_target(car, drive, cli):
    car.state.open("climate")
    edges = ",".join(map(str, car.box_of("Warmer")))
    assert cli("reference", "crop", "warmer", "--region", edges).returncode == 0
    car.state.shift_dp = 40
    drive(car, no_hierarchy=True).tap(Target(picture="warmer"))
    assert delivered(car) == [("tap", "Warmer")]


def test_an_action_on_the_cluster_goes_to_that_display(car, unit):
    cluster = unit.display("cluster")
    cluster.tap("Reset trip")
    assert [(event.display, event.target) for event in car.inputs] == [(2, "Reset trip")]
    cluster.expect('"Trip 0.0 km" is visible')


def test_a_key_for_the_main_display_goes_there_after_a_touch_on_another(car, unit):
    car.state.open("media")
    unit.display("cluster").tap("Reset trip")
    unit.key("home")
    assert (car.inputs[-1].display, car.state.screen) == (0, "home")


def test_a_long_press_and_a_swipe(car, unit):
    unit.long_press("Media", seconds=0.5)
    unit.tap("Media")
    unit.swipe("up", start="Amber Skyline")
    assert [kind for kind, _ in delivered(car)] == ["long_press", "tap", "swipe"]
    assert car.state.scroll_dp > 0


@BOTH_WAYS
def test_scrolling_stops_at_the_target_or_at_the_end(car, drive, no_hierarchy):
    car.state.open("media")
    unit = drive(car, no_hierarchy=no_hierarchy)
    unit.scroll_to("Distant Harbour")
    unit.tap("Distant Harbour")
    assert car.state.playing == "Distant Harbour"
    with pytest.raises(ClaimFailed, match="after scrolling up to the end"):
        unit.scroll_to("Winter Skyline", direction="up")


@BOTH_WAYS
def test_a_switch_is_tapped_only_when_it_is_in_the_other_state(car, drive, no_hierarchy):
    car.state.open("settings")
    unit = drive(car, no_hierarchy=no_hierarchy)
    assert "already on" in unit.turn_on("Wi-Fi").reason
    unit.turn_on("Bluetooth")
    unit.turn_off("Location")
    assert delivered(car) == [("tap", "Bluetooth"), ("tap", "Location")]


def test_a_switch_that_ignores_the_tap_fails_and_is_not_tapped_again(car, unit):
    car.state.open("settings")
    car.faults.ignored_inputs = 1
    with pytest.raises(ClaimFailed, match="still off after a tap"):
        unit.turn_on("Bluetooth", wait=0)
    assert len(car.inputs) == 1


def test_an_action_without_a_visible_effect_is_noted_and_is_no_error(unit):
    assert unit.key("volume_up")
    assert unit.tap("Media").reason == "after key volume_up: no visible effect"


def test_waking_never_toggles_and_looking_injects_nothing(car, unit):
    unit.wake()
    unit.check('"Media" is visible')
    assert not car.inputs
    car.state.awake = False
    with pytest.raises(ClaimInconclusive, match="the screen is off"):
        unit.tap("Media", wait=0)
    unit.wake()
    assert delivered(car) == [("key", "WAKEUP")]


def test_refused_input_is_an_error_that_says_how_to_allow_it(car, unit):
    car.faults.injection_denied = True
    with pytest.raises(ClaimError, match="Security settings"):
        unit.tap("Media")


def test_each_item_of_a_shell_command_is_quoted(unit):
    assert unit.shell(["echo", "a; reboot"]) == "a; reboot\n"
    with pytest.raises(ClaimError, match="exited with 1"):
        unit.shell("false")


def test_a_requested_reboot_is_waited_for_and_is_no_finding(car, unit):
    car.state.open("climate")
    unit.reboot()
    unit.expect('"Navigation" is visible')


def test_a_misspelt_key_is_bad_usage(car, unit):
    with pytest.raises(UsageError, match="did you mean 'back'"):
        unit.key("bakc")
    assert not car.inputs


def test_the_act_command(car, cli):
    assert cli("act", "tap", "Climate").returncode == 0
    missing = cli("act", "tap", "Heated sets", "--with", "wait=0")
    assert (missing.returncode, delivered(car)) == (1, [("tap", "Climate")])
    assert 'closest is "Heated seats"' in missing.stdout
