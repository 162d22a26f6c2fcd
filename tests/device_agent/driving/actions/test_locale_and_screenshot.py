import cv2
import pytest

from device_agent import ClaimError
from tests.support.driving import still, write


def test_the_language_of_the_device_is_set_and_read_back(simulate, drive, impatient):
    car = still(simulate("head-unit", sdk=36))
    unit = drive(car)
    unit.locale("de_de")
    assert car.state.locale == "de-DE"
    with pytest.raises(ClaimError, match="Invalid locale tag: xx-YY"):
        unit.locale("xx-YY")
    car.faults.ignored_commands = 1
    with pytest.raises(ClaimError, match="the locale is still de-DE"):
        unit.locale("fr-FR")


def test_the_language_of_an_app_is_read_back_too(unit, car, impatient):
    with pytest.raises(ClaimError, match="one app only"):
        unit.locale("de-DE")
    with pytest.raises(ClaimError, match="Unknown package"):
        unit.locale("de-DE", app="com.example.gone")
    car.faults.ignored_commands = 1
    with pytest.raises(ClaimError, match="the locale is still device"):
        unit.locale("de-DE", app="com.example.media")


def test_an_old_android_says_that_it_cannot(simulate, drive):
    with pytest.raises(ClaimError, match="before Android 13") as caught:
        drive(simulate("head-unit", sdk=30)).locale("de-DE", app="com.example.media")
    assert caught.value.cause == "unsupported"


def test_a_screenshot_is_redacted_and_needs_a_lit_screen(car, drive):
    profile = write("hide.toml", 'extends = "brisk.toml"\n[redact]\ntop = [0, 0, 1280, 360]')
    unit = drive(car, profile=profile)
    saved = cv2.imread(str(unit.screenshot("shots/home")))
    assert not saved[:360].any()
    assert (saved[370:] == car.pixels()[370:]).all()
    car.state.awake = False
    with pytest.raises(ClaimError, match="the screen is off"):
        unit.screenshot("shots/dark.png")
