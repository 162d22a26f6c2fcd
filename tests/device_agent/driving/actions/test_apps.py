"""Apps and users: each step acts as the right user, and reads back what it did."""

import time
import zipfile

import pytest

from device_agent import ClaimError
from device_agent._devices.adb.activities import parse_activities
from tests.support.driving import still

pytestmark = pytest.mark.usefixtures("impatient")
MEDIA = "com.example.media"


def write_apk(package):
    with zipfile.ZipFile("new app.apk", "w") as apk:
        apk.writestr("AndroidManifest.xml", f'<manifest package="{package}"/>')
    return "new app.apk"


def test_apps_are_handled_as_the_current_user(car, unit):
    car.faults.managed_user = True
    unit.install(write_apk("com.example.radio"))
    unit.launch("com.example.radio")
    assert car.state.package == "com.example.radio"
    unit.stop("com.example.radio")
    assert car.state.screen == "home"
    assert unit.current_user() == 10
    assert not any(name.endswith(".apk") for name in car.device.files)
    with pytest.raises(ClaimError, match=r"com\.example\.raido is not installed for user 10"):
        unit.launch("com.example.raido")


def test_the_apps_own_launcher_entry_is_started_whatever_its_name(car, unit):
    car.device.launchers[MEDIA] = ["leakcanary.internal.activity.LeakLauncherActivity", ".ErrorLog"]
    unit.launch(MEDIA)
    assert any(command.endswith(f"-n {MEDIA}/.ErrorLog") for command in car.commands)
    car.device.launchers[MEDIA] = []
    with pytest.raises(ClaimError, match="no launcher activity"):
        unit.launch(MEDIA)


def test_android_4_installs_and_launches(simulate, drive):
    old = still(simulate("phone", sdk=19))
    unit = drive(old)
    unit.install(write_apk("com.example.radio"))
    unit.launch("com.example.radio")
    assert old.state.package == "com.example.radio"


def test_a_passengers_display_has_its_own_user(car, unit):
    display = car.add_display("Passenger", (640, 360))
    car.device.passengers[display] = 12
    unit.display("passenger").launch(MEDIA)
    assert car.device.in_front == {display: MEDIA}
    unit.display("passenger").stop(MEDIA)
    assert not car.device.in_front


def test_a_launch_or_a_stop_that_is_ignored_is_an_error(car, unit):
    car.state.open("climate")
    car.faults.ignored_commands = 9
    with pytest.raises(ClaimError, match=r"did not come up; com\.example\.climate is in front"):
        unit.launch(MEDIA)
    with pytest.raises(ClaimError, match="did not stop"):
        unit.stop("com.example.climate")


def test_a_switch_of_user_ends_when_that_user_is_unlocked(car, unit):
    car.costs.unlock_s = 1.5
    unit.switch_user(11)
    assert time.monotonic() > car.device.user_started_at + car.costs.unlock_s
    assert unit.current_user() == 11
    car.faults.ignored_commands = 1
    with pytest.raises(ClaimError, match="the current user is still 11"):
        unit.switch_user(10, timeout=2)


def test_a_reboot_ends_when_the_driver_is_unlocked(car, unit):
    car.costs.unlock_s = 1.5
    unit.reboot()
    assert time.monotonic() > car.device.user_started_at + car.costs.unlock_s


def test_an_app_is_in_front_under_its_own_permission_dialog_but_not_on_another_display():
    dump = """
Display #0 (activities from top to bottom):
  * Task{5d1 #31 type=standard A=1010123:com.example.media U=10}
    topResumedActivity=ActivityRecord{a1 u10 com.android.permissioncontroller/.Grant} t31}
    * Hist  #1: ActivityRecord{a1 u10 com.android.permissioncontroller/.Grant} t31}
    * Hist  #0: ActivityRecord{b2 u10 com.example.media/.Main} t31}
    * Hist  #0: ActivityRecord{c3 u10 com.example.maps/.Main t30}
      launchedFromUid=1010124 launchedFromPackage=com.example.shortcut userId=10
Display #2 (activities from top to bottom):
    mResumedActivity: ActivityRecord{d4 u10 com.example.cluster/.Main t8}
"""
    main, cluster = parse_activities(dump, 0), parse_activities(dump, 2)
    assert main.in_front == {"com.android.permissioncontroller", MEDIA}
    assert {"com.example.maps", "com.example.shortcut"} < main.started
    assert cluster.in_front == cluster.started == {"com.example.cluster"}
