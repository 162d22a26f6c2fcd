"""Every step, declared once for Python, flows, the `act` command and the JSON Schema.

A step's first own field is its verb, and holds the main argument.
"""

import shlex
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, WithJsonSchema, field_validator

from device_agent._driving.actions.target import Aim
from device_agent._driving.actions.values import (
    DEVICE_LOCALE,
    AnyCase,
    Claim,
    Direction,
    Duration,
    Flag,
    Key,
    LanguageTag,
    Package,
    PngFile,
    Seconds,
    Text,
    VariableName,
    Whole,
    Words,
)

DEFAULT_WAIT_S = 5.0
_MAX_DETENTS = 100
_Nothing = Annotated[Literal[""], WithJsonSchema({"type": "null"})]
_Arguments = Annotated[tuple[Text, ...], Field(min_length=1)]


class Step(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    verb: ClassVar[str]

    id: Words | None = Field(None, description="A name for reports and history.")
    display: Words | None = Field(None, description="A logical id, or a name from the profile.")
    timeout: Duration | None = Field(None, description="Seconds for the step and its recovery.")

    @classmethod
    def __pydantic_init_subclass__(cls, **_: object) -> None:
        cls.verb = next(name for name in cls.model_fields if name not in Step.model_fields)

    @property
    def title(self) -> str:
        """The step in a few words, such as `tap "Bluetooth"`."""
        where = f" on {self.display}" if self.display else ""
        return f"{self.verb} {self._argument()}".rstrip() + where

    def _argument(self) -> str:
        value = getattr(self, self.verb)
        if isinstance(value, tuple):
            return shlex.join(value)
        return f"{value:g}" if isinstance(value, float) else str(value)


class Expect(Step):
    """Judge a claim about the screen."""

    expect: Claim
    within: Duration | None = Field(None, description="Seconds from the last input to its truth.")
    wait: Seconds = DEFAULT_WAIT_S
    holds: Seconds = 0.0
    critical: Flag = False
    anchor: Claim | None = Field(None, description="A claim that must be true as well.")
    region: Words | None = None
    context: Words | None = None
    soft: Flag = Field(False, description="Go on if it does not pass.")

    @field_validator("anchor")
    @classmethod
    def _is_untimed(cls, anchor: str | None, info: ValidationInfo) -> str | None:
        if anchor and info.data.get("within"):
            raise ValueError("cannot go with within; join the two claims with 'and'")
        return anchor


class Never(Step):
    """Judge that a claim does not come true for a time after the last input."""

    never: Claim
    within: Duration = Field(description="Seconds from the last input.")
    region: Words | None = None
    context: Words | None = None
    soft: Flag = Field(False, description="Go on if it does not pass.")


class Read(Step):
    """Read a value, a field's text or a list's entries."""

    read: Claim
    into: VariableName | None = Field(None, description="The variable that gets the value.")
    wait: Seconds = DEFAULT_WAIT_S
    holds: Seconds = 0.0
    critical: Flag = False
    region: Words | None = None
    context: Words | None = None


class Tap(Step):
    """Tap a target."""

    tap: Aim
    wait: Seconds = DEFAULT_WAIT_S
    optional: Flag = Field(False, description="Go on if the target does not appear.")


class LongPress(Step):
    """Press a target and hold it."""

    long_press: Aim
    seconds: Duration = 1.0
    wait: Seconds = DEFAULT_WAIT_S


class Swipe(Step):
    """Move a finger in a direction."""

    swipe: Annotated[Direction, AnyCase]
    start: Aim | None = None
    seconds: Duration = 0.3


class Drag(Step):
    """Move a finger from one target to another."""

    drag: Aim
    to: Aim
    seconds: Duration = 1.0

    def _argument(self) -> str:
        return f"{self.drag} to {self.to}"


class ScrollTo(Step):
    """Scroll until a target is visible."""

    scroll_to: Aim
    direction: Annotated[Direction, AnyCase] = "down"
    start: Aim | None = Field(None, description="Something in the list that is to scroll.")


class Type(Step):
    """Type into the focused field."""

    type: Annotated[Text, Field(min_length=1)]
    into: Aim | None = Field(None, description="A field to tap first.")
    secret: Flag = Field(False, description="Keep the text out of output and records.")

    def _argument(self) -> str:
        text = "(secret)" if self.secret else f'"{self.type}"'
        return f"{text} into {self.into}" if self.into else text


class PressKey(Step):
    """Press a key, such as back, home or enter."""

    key: Key
    times: Annotated[Whole, Field(ge=1, le=200)] = 1


class TurnOn(Step):
    """Set a switch or checkbox to on, unless it is."""

    turn_on: Aim
    wait: Seconds = DEFAULT_WAIT_S


class TurnOff(Step):
    """Set a switch or checkbox to off, unless it is."""

    turn_off: Aim
    wait: Seconds = DEFAULT_WAIT_S


class Launch(Step):
    """Start an app as the current user."""

    launch: Package


class Stop(Step):
    """Force an app to stop."""

    stop: Package


class Install(Step):
    """Install or update an APK file."""

    install: Path

    @field_validator("install")
    @classmethod
    def _exists(cls, path: Path) -> Path:
        if not path.is_file():
            raise ValueError(f"no such file: {path}")
        return path


class Wake(Step):
    """Turn the screen on, unless it is."""

    wake: _Nothing = ""


class Reboot(Step):
    """Restart the device and wait until it has booted."""

    reboot: _Nothing = ""


class Shell(Step):
    """Run a command in the device's shell. Each item of a list is quoted."""

    shell: Words | _Arguments
    check: Flag = Field(True, description="Stop unless the command exits with 0.")


class SwitchUser(Step):
    """Make another Android user the current one."""

    switch_user: Whole


class Rotary(Step):
    """Turn the rotary controller by so many detents (clockwise if positive), or press it."""

    rotary: Annotated[
        Annotated[int, Field(ge=-_MAX_DETENTS, le=_MAX_DETENTS)] | Literal["press"], AnyCase
    ]


class DayNight(Step):
    """Force a car's day or night mode, or hand it back to the sensor."""

    day_night: Annotated[Literal["day", "night", "sensor"], AnyCase]


class Driving(Step):
    """Make a car on the bench believe that it is parked or moving."""

    driving: Annotated[Literal["park", "drive", "reverse", "neutral"], AnyCase]


class Locale(Step):
    """Set the language of the device, or of one app."""

    locale: LanguageTag
    app: Package | None = Field(None, validate_default=True, description="Only this app's.")

    @field_validator("app")
    @classmethod
    def _needed(cls, app: str | None, info: ValidationInfo) -> str | None:
        if not app and info.data.get("locale") == DEVICE_LOCALE:
            raise ValueError("is missing; only an app can follow the device's language")
        return app

    def _argument(self) -> str:
        return f"{self.locale} for {self.app}" if self.app else self.locale


class Screenshot(Step):
    """Keep a picture of the screen in the report, and in a PNG file if one is named."""

    screenshot: PngFile = ""


class Sleep(Step):
    """Let so many seconds pass."""

    sleep: Seconds


class Host(Step):
    """Run a program on this computer, without a shell."""

    host: Words | _Arguments
    reboots: Flag = Field(False, description="It restarts the device: wait for the boot.")


Looking = Expect | Never | Read
"""The steps that put words to the judge, and change nothing."""

ACTIONS: dict[str, type[Step]] = {
    kind.verb: kind
    for kind in Step.__subclasses__()
    if kind not in (Expect, Never, Read, Sleep, Host)
}
"""The steps that act on a device, by verb."""
