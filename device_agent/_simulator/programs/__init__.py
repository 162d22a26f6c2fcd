"""The programs on a simulated device, by name."""

from device_agent._simulator.process import Program
from device_agent._simulator.programs import (
    car,
    dumpsys,
    injection,
    locales,
    logcat,
    packages,
    screencap,
    screenrecord,
    system,
    toybox,
    uiautomator,
)

PROGRAMS: dict[str, Program] = {
    **toybox.PROGRAMS,
    **system.PROGRAMS,
    "am": packages.am,
    "app_process": uiautomator.app_process,
    "dumpsys": dumpsys.dumpsys,
    "input": injection.inject,
    "logcat": logcat.logcat,
    "monkey": packages.monkey,
    "pm": packages.pm,
    "screencap": screencap.screencap,
    "screenrecord": screenrecord.screenrecord,
    "uiautomator": uiautomator.uiautomator,
    "cmd": system.dispatcher(
        {
            "activity": packages.am,
            "car_service": car.car_service,
            "input": injection.inject,
            "locale": locales.locale,
            "package": packages.pm,
            "uimode": system.uimode,
        }
    ),
}
