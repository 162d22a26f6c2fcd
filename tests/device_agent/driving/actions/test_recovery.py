"""Drift, ambiguity, dropped links, crashes and reboots each get their own reaction."""

import time
from pathlib import Path

import adbutils
import pytest
import uiautomator2

from device_agent import ClaimError, ClaimFailed, ClaimInconclusive, Target, connect
from device_agent._devices.adb.server import ISOLATED, private_server
from device_agent._driving.actions import keyboard, locating
from device_agent._driving.actions.unicode_text import enter_unicode
from device_agent._driving.actions.wording import opposes, same_meaning
from device_agent._simulator.simulator import Simulator
from device_agent._simulator.ui import parts
from device_agent._simulator.ui.views import at
from tests.support.adb import adb
from tests.support.driving import delivered, still
from tests.support.providers import ProviderServer, finds


def show_buttons(simulator, *labels):
    def views(_, __):
        for row, (name, text, resource_id) in enumerate(labels):
            yield parts.label(name, 40, 84 + 90 * row)
            yield parts.button(text, at(300, 60 + 90 * row, 200, 48), print, id=resource_id)

    simulator.show(views)


def test_a_changed_wording_heals_and_says_how(car, unit):
    show_buttons(car, ("Account", "Log in", "enter"))
    assert 'healed: the wording of "Sign in" changed' in unit.tap("Sign in", wait=0).reason
    assert delivered(car) == [("tap", "Log in")]


def test_a_changed_id_heals_by_its_label_or_its_spelling(car, unit):
    show_buttons(car, ("File", "Save", "saveButton"))
    assert "healed: the id" in unit.tap(Target(label="Save", resource_id="store"), wait=0).reason
    assert "healed: the id" in unit.tap(Target(resource_id="btn_save"), wait=0).reason


def test_an_id_never_heals_onto_the_opposite_meaning(car, unit):
    show_buttons(car, ("Alarm", "Disable", "toggle"))
    with pytest.raises(ClaimFailed, match='closest is "Disable"'):
        unit.tap(Target(label="Enable", resource_id="toggle"), wait=0)
    assert not car.inputs


@pytest.mark.parametrize(
    ("wanted", "seen"),
    [
        ("Enable", "Disable"),
        ("Lock", "Unlock"),
        ("Turn on", "Turn off"),
        ("Enable", "Turn off"),
        ("Allow", "Don't allow"),
        ("Zone 1", "Zone 2"),
        ("开启", "关闭"),
        ("订阅", "取消订阅"),
        ("Verbunden", "Nicht verbunden"),
        ("Connect", "Cannot connect"),
        ("Allowed", "Isn’t allowed"),
        ("连接", "没有连接"),
    ],
)
def test_opposites_are_never_the_same(wanted, seen):
    assert opposes(wanted, seen)
    assert not same_meaning(wanted, seen)


@pytest.mark.parametrize(
    ("shown", "typed"),
    [("Play “Jazz”", 'play "Jazz"'), ("Set to 21°", "Set to 21º"), ("Ann's phone", "Annʼs phone")],
)
def test_tap_and_expect_agree_on_marks_that_look_alike(car, unit, shown, typed):
    show_buttons(car, ("Radio", shown, "choice"))
    assert unit.expect(f"«{typed}» is visible")
    result = unit.tap(Target(label=typed, resource_id="choice"), wait=0)
    assert (result.decided_by, "healed" in result.reason) == ("hierarchy", False)
    assert delivered(car) == [("tap", shown)]


def test_an_assertion_is_never_healed(car, unit):
    show_buttons(car, ("Account", "Log in", "enter"))
    assert unit.check('"Sign in" is visible').verdict == "fail"


def test_a_target_that_moves_before_the_tap_is_located_again(car, drive, monkeypatch):
    car.state.open("settings")
    first_look = locating._locate_once

    def locate_then_shift(*arguments, **options):
        found = first_look(*arguments, **options)
        car.state.shift_dp = parts.ROW_HEIGHT
        time.sleep(0.3)
        return found

    monkeypatch.setattr(locating, "_locate_once", locate_then_shift)
    assert "moved after it was located" in drive(car).tap("Bluetooth").reason
    assert delivered(car) == [("tap", "Bluetooth")]


@pytest.mark.parametrize("no_hierarchy", [False, True])
def test_several_matches_are_listed_and_none_is_touched(car, drive, no_hierarchy):
    show_buttons(car, ("Phone", "Connect", "a"), ("Watch", "Connect", "b"))
    unit = drive(car, no_hierarchy=no_hierarchy)
    with pytest.raises(ClaimInconclusive, match='2 places match "Connect"') as caught:
        unit.tap("Connect")
    result = caught.value.result
    assert (result.cause, len(result.boxes), car.inputs) == ("ambiguous", 2, [])
    assert result.ticket
    assert list(Path(result.evidence).glob("*.png"))
    unit.tap(Target(label="Connect", near="Watch"))
    assert car.inputs[0].value[1] > car.box_of("Watch").top


def test_a_model_is_asked_only_for_what_nothing_else_finds(car, drive, monkeypatch):
    box = car.box_of("Climate")
    where = [box.left / 1.28, box.top / 0.72, box.right / 1.28, box.bottom / 0.72]
    monkeypatch.delenv("DEVICE_AGENT_SIDECAR")
    with ProviderServer(finds(list(map(round, where)), label="Climate")) as provider:
        for name, value in provider.environment.items():
            monkeypatch.setenv(name, value)
        unit = drive(car, models="openai:stand-in")
        unit.tap("Media")
        unit.key("home")
        assert not provider.requests
        assert unit.tap("Air conditioning app", wait=0).decided_by == "cloud"
    assert car.state.screen == "climate"


def test_a_tap_that_never_left_is_sent_after_reconnecting(car, unit):
    car.drop_link()
    unit.tap("Media")
    assert delivered(car) == [("tap", "Media")]


def test_after_a_lost_reply_the_screen_says_that_the_tap_arrived(car, unit):
    car.cut_link("after", matching="input .*tap")
    assert "not repeated" in unit.tap("Media").reason
    assert delivered(car) == [("tap", "Media")]


def test_a_lost_reply_without_an_effect_is_an_error_and_no_second_tap(car, unit):
    car.cut_link("before", matching="input .*tap")
    with pytest.raises(ClaimError, match="may or may not have happened"):
        unit.tap("Media")
    assert not car.inputs


def test_a_switch_is_read_again_after_a_lost_reply(car, unit):
    car.state.open("settings")
    car.cut_link("before", matching="input .*tap")
    unit.turn_on("Bluetooth", wait=0)
    assert delivered(car) == [("tap", "Bluetooth")]


def test_a_call_that_uiautomator2_drops_is_not_repeated_and_the_next_one_works(car, unit):
    car.state.open("navigation")
    unit.tap("Search destination")

    def disconnect_then_enter(*arguments):
        car.faults.automation_disconnects = 1
        enter_unicode(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keyboard, "enter_unicode", disconnect_then_enter)
        with pytest.raises(ClaimError, match="UiAutomation not connected"):
            unit.type("东门")
    unit.type("西门")
    assert car.state.destination == "西门"


def test_a_device_comes_back_after_the_adb_server_is_replaced(brisk, monkeypatch):
    with private_server() as server, Simulator() as car:
        for name, value in {**server.environment, **ISOLATED}.items():
            monkeypatch.setenv(name, value)
        with connect(still(car).serial) as unit:
            unit.tap("Media")
            adb(server, "kill-server")
            adb(server, "start-server")
            unit.tap("Amber Avenue")
        adb(server, "kill-server")
    assert delivered(car) == [("tap", "Media"), ("tap", "Amber Avenue")]


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [("crash", "app_crashed"), ("anr", "app_not_responding"), ("reboot", "unexpected_reboot")],
)
def test_a_mishap_fails_the_next_step_though_its_claim_is_true(car, unit, mishap, cause):
    car.state.open("media")
    getattr(car, mishap)()
    with pytest.raises(ClaimFailed) as caught:
        unit.expect('"10:30" is visible')
    assert caught.value.result.cause == cause


def test_a_restart_of_the_framework_fails_the_step_whichever_app_is_under_test(car, drive):
    unit = drive(car, app="com.example.climate")
    car.device.restart_framework()
    with pytest.raises(ClaimFailed, match="restarted Android's framework"):
        unit.check('"10:30" is visible')
    assert unit.check('"10:30" is visible')


def test_a_new_time_zone_revives_no_old_crash_and_hides_no_repeated_anr(car, drive):
    car.device.log.add_anr("com.example.media", 4242, 10)
    unit = drive(car)
    car.device.log.zone_s = 19_800
    assert unit.check('"10:30" is visible')
    car.device.log.add_anr("com.example.media", 4242, 10)
    with pytest.raises(ClaimFailed, match="stopped responding"):
        unit.check('"10:30" is visible')


def test_a_crash_can_be_allowed_and_another_apps_does_not_count(car, drive):
    allowing, particular = drive(car, allow_crashes=True), drive(car, app="com.example.climate")
    car.crash("com.example.media")
    assert allowing.check('"10:30" is visible')
    assert particular.check('"10:30" is visible')


def test_a_crash_after_the_last_step_is_raised_on_leaving(car):
    with pytest.raises(ClaimFailed, match="crashed"), connect(car.serial):
        car.crash("com.example.media")


def test_the_recovery_hook_runs_when_the_device_stays_away(car, drive):
    def switch_power_on():
        car.faults.offline = False
        calls.append("hook")

    calls = []
    unit = drive(car, recovery=switch_power_on)
    car.faults.offline = True
    car.drop_link()
    unit.tap("Media")
    assert (calls, car.state.screen) == (["hook"], "media")


def test_a_device_that_never_returns_is_an_error_with_a_ticket(car, unit):
    car.close()
    with pytest.raises(ClaimError, match="gave up after") as caught:
        unit.tap("Media", timeout=2)
    assert caught.value.result.ticket


@pytest.mark.parametrize("library", ["adbutils", "uiautomator2"])
def test_a_teams_own_device_object_is_accepted_and_stays_usable(car, adb_server, library):
    own = adbutils.AdbClient(adb_server.host, adb_server.port).device(car.serial)
    own = uiautomator2.connect(own) if library == "uiautomator2" else own
    with connect(own) as unit:
        unit.expect('"Media" is visible')
    own.click(*car.box_of("Media").centre)
    assert car.state.screen == "media"
    if library == "uiautomator2":
        own.stop_uiautomator(wait=False)


@pytest.mark.parametrize("label", ["Delete account", "Delete all"])
def test_an_id_never_heals_onto_a_wider_meaning(car, unit, label):
    show_buttons(car, ("Dialog", label, "button1"))
    with pytest.raises(ClaimFailed):
        unit.tap(Target(label="Delete", resource_id="button1"), wait=0)
    assert not car.inputs


def test_one_and_many_differ_where_something_is_destroyed():
    assert same_meaning("Show device", "Show devices")
    assert not same_meaning("Remove device", "Remove devices")


def test_an_id_heals_onto_a_label_that_only_says_more(car, unit):
    show_buttons(car, ("Dialog", "Save changes", "button1"))
    assert "healed" in unit.tap(Target(label="Save", resource_id="button1"), wait=0).reason


def test_a_change_elsewhere_does_not_vouch_for_a_tap_whose_reply_was_lost(car, unit):
    def views(_, __):
        yield parts.button("Send", at(300, 60, 200, 48), print)
        yield parts.label("Connected" if car.device.cut else "Signal lost", 40, 400)

    car.show(views)
    car.cut_link("before", matching="input .*tap")
    with pytest.raises(ClaimError, match="may or may not have happened"):
        unit.tap("Send")


def test_without_logcat_nothing_passes_unless_crashes_are_allowed(car, drive):
    car.faults.missing_programs = {"logcat"}
    assert drive(car, allow_crashes=True).check('"10:30" is visible')
    result = drive(car).check('"10:30" is visible')
    assert (result.verdict, "logcat failed" in result.reason) == ("error", True)


def test_a_crash_during_a_requested_boot_is_a_finding(car, unit):
    def restart_badly():
        car.reboot()
        car.crash("com.example.media")

    with pytest.raises(ClaimFailed, match="crashed"):
        unit.reboot(using=restart_badly)
