"""Which function does which action."""

from collections.abc import Callable
from typing import Any

from device_agent._driving.actions import (
    apps,
    car,
    keyboard,
    locales,
    screenshots,
    steps,
    switches,
    system,
    touch,
    users,
)
from device_agent._driving.actions.step_context import StepContext

HANDLERS: dict[type[steps.Step], Callable[[StepContext, Any], None]] = {
    steps.Tap: touch.tap,
    steps.LongPress: touch.long_press,
    steps.Swipe: touch.swipe,
    steps.Drag: touch.drag,
    steps.ScrollTo: touch.scroll_to,
    steps.Type: keyboard.type_text,
    steps.PressKey: keyboard.press_key,
    steps.TurnOn: switches.turn_on,
    steps.TurnOff: switches.turn_off,
    steps.Launch: apps.launch,
    steps.Stop: apps.stop,
    steps.Install: apps.install,
    steps.SwitchUser: users.switch_user,
    steps.Wake: system.wake,
    steps.Shell: system.shell,
    steps.Rotary: car.rotary,
    steps.DayNight: car.day_night,
    steps.Driving: car.driving,
    steps.Locale: locales.set_locale,
    steps.Screenshot: screenshots.screenshot,
}
