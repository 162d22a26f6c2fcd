"""From what the user calls a display to the ids that Android's commands take."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from device_agent._core.errors import DeviceError
from device_agent._devices.adb.dumpsys import DisplayInfo, Surface, parse_displays, parse_surfaces
from device_agent._devices.adb.link import Link
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

if TYPE_CHECKING:
    from device_agent._profiles.schema import DisplayMatch

_ANDROID_10, _ANDROID_13 = 29, 33
_DEFAULT_NAMES = ("", "main", "default")


def list_displays(link: Link, deadline: Deadline) -> tuple[DisplayInfo, ...]:
    """The default display comes first. It is assumed where the dump cannot be read."""
    displays = parse_displays(link.query("dumpsys display", deadline).stdout)
    return displays if displays and displays[0].id == 0 else (DisplayInfo(id=0), *displays)


def find_display(
    serial: str, displays: Sequence[DisplayInfo], wanted: str, named: Mapping[str, "DisplayMatch"]
) -> DisplayInfo:
    """By logical id, by a name from the profile, or by part of the device's own name for it."""
    key = wanted.strip().casefold()
    rules = {name.casefold(): rule for name, rule in named.items()}
    if key in rules:
        found = [display for display in displays if matches(display, rules[key])]
    elif key in _DEFAULT_NAMES:
        found = [displays[0]]
    elif key.isdecimal():
        found = [display for display in displays if str(display.id) == (key.lstrip("0") or "0")]
    else:
        found = [display for display in displays if key in display.name.casefold()]
    if len(found) == 1:
        return found[0]
    problem = "fits several displays" if found else "is not one of its displays"
    choices = ", ".join(map(str, found or displays))
    raise DeviceError(
        f"{serial}: {wanted!r} {problem}: {choices}; give an id, or name one in a profile",
        cause=Cause.DISPLAY_NOT_FOUND,
    )


def capture_ids(link: Link, display: DisplayInfo, deadline: Deadline) -> tuple[str | None, ...]:
    """What `screencap -d` may take for this display, best first; None is no `-d` at all."""
    sdk = link.sdk(deadline)
    if sdk < _ANDROID_10:
        if display.id == 0:
            return (None,)
        if display.physical_id is None:
            raise _uncapturable(link, display)
        return (display.physical_id,)
    surfaces = _surfaces(link, "--display-id", deadline)
    panels = [surface.id for surface in surfaces if not surface.virtual]
    if display.id == 0 and (display.physical_id is None or len(panels) == 1):
        # With one panel, the plain command cannot capture the wrong one.
        return (display.physical_id, None) if display.physical_id else (None,)
    if display.physical_id is not None:
        return (display.physical_id,)
    surface = _surface_of(display, surfaces)
    surface = surface or _surface_of(display, _surfaces(link, "--displays", deadline))
    if surface is not None:
        return (surface.id,)
    # Android 10 to 12 take a layer stack, unless a panel has that number.
    stack = display.layer_stack
    if sdk < _ANDROID_13 and stack is not None and str(stack) not in panels:
        return (str(stack),)
    raise _uncapturable(link, display)


def matches(display: DisplayInfo, rule: "DisplayMatch") -> bool:
    return rule.matches(
        id=display.id, name=display.name, unique_id=display.unique_id, size=display.size
    )


def _surfaces(link: Link, flag: str, deadline: Deadline) -> tuple[Surface, ...]:
    return parse_surfaces(link.query(f"dumpsys SurfaceFlinger {flag}", deadline).stdout)


def _surface_of(display: DisplayInfo, surfaces: Sequence[Surface]) -> Surface | None:
    """Names are not unique, so a name counts only when one surface has it."""
    virtual = [surface for surface in surfaces if surface.virtual]
    found = [s for s in virtual if s.unique_id and s.unique_id == display.unique_id]
    found = found or [s for s in virtual if s.name == display.name and not s.unique_id]
    return found[0] if len(found) == 1 else None


def _uncapturable(link: Link, display: DisplayInfo) -> DeviceError:
    return DeviceError(
        f"{link.serial}: display {display} is virtual, and this Android build cannot capture it; "
        "capture the panel that shows it, or use --camera",
        cause=Cause.UNSUPPORTED,
    )
