"""Parsers for what `dumpsys` prints. Its wording shifts between releases, so none raises."""

import re
from dataclasses import dataclass

_LOGICAL_HEADING = re.compile(r"^[ \t]*Display (\d{1,9}):[ \t\r]*$", re.MULTILINE)
_WINDOW_HEADING = re.compile(r"^[ \t]*Window #\d+ Window\{", re.MULTILINE)
_FLAG_SECURE = 0x2000


@dataclass(frozen=True, kw_only=True)
class DisplayInfo:
    id: int
    """The logical id, which `input -d` and `am start --display` take."""
    name: str = ""
    size: tuple[int, int] = (0, 0)
    """Width and height as apps see them: rotated, and overridden by `wm size`."""
    panel_size: tuple[int, int] = (0, 0)
    rotation: int = 0
    """Quarter turns."""
    on: bool = True
    unique_id: str = ""
    layer_stack: int | None = None

    @property
    def physical_id(self) -> str | None:
        """Text, since it can exceed int64. None for a virtual display."""
        found = re.fullmatch(r"local:([0-9]+)", self.unique_id)
        return found[1] if found else None

    def __str__(self) -> str:
        return f'{self.id} "{self.name}" {self.size[0]}x{self.size[1]}'


@dataclass(frozen=True, kw_only=True)
class Surface:
    """A display as SurfaceFlinger, and so `screencap -d`, knows it."""

    id: str
    virtual: bool
    name: str = ""
    unique_id: str = ""


def parse_displays(text: str) -> tuple[DisplayInfo, ...]:
    """The logical displays in `dumpsys display`, by id."""
    _, *parts = _LOGICAL_HEADING.split(text.partition("Logical Displays:")[2])
    displays: dict[int, DisplayInfo] = {}
    for number, block in zip(parts[::2], parts[1::2], strict=True):
        base = _first(r"mBaseDisplayInfo=DisplayInfo\{(.*)", block)
        override = _first(r"mOverrideDisplayInfo=DisplayInfo\{(.*)", block)
        if base or override:
            displays.setdefault(int(number), _display(int(number), base or override, override))
    return tuple(displays[number] for number in sorted(displays))


def parse_surfaces(text: str) -> tuple[Surface, ...]:
    """The output of `dumpsys SurfaceFlinger --display-id`, or of `--displays`."""
    listed = [
        Surface(
            id=number,
            virtual=kind.startswith("Virtual"),
            name=_first(r'displayName="([^"]*)"', rest),
            unique_id=_first(r'uniqueId="([^"]*)"', rest),
        )
        for number, kind, rest in re.findall(r"(?m)^Display ([0-9]+) \((\w+)(.*)", text)
    ]
    for block in re.split(r"(?m)^(?=(?:Virtual )?Display [0-9])", text):
        if number := _first(r"\AVirtual Display ([0-9]+)", block):
            listed.append(Surface(id=number, virtual=True, name=_first(r'\bname="(.*)"', block)))
    return tuple(listed)


def parse_wakefulness(text: str) -> str | None:
    """`Awake`, `Asleep`, `Dozing` or `Dreaming`, from `dumpsys power`."""
    return _first(r"(?:mWakefulness|getWakefulnessLocked\(\))=([A-Za-z]+)", text) or None


def shows_secure_window(text: str, display_id: int) -> bool:
    """Whether `dumpsys window windows` has a FLAG_SECURE window on screen on that display."""
    return any(
        _is_secure(block)
        and re.search(r"\b(?:isOnScreen|isVisible|isReadyForDisplay\(\))=true", block)
        and int(_first(r"mDisplayId=(\d{1,9})", block) or 0) == display_id
        for block in _WINDOW_HEADING.split(text)[1:]
    )


def _is_secure(window: str) -> bool:
    flags = _first(r"\sfl=(.*)", window)
    if number := _first(r"\A(?:#|0x)?([0-9a-f]+)\b", flags):
        return bool(int(number, 16) & _FLAG_SECURE)
    return re.search(r"\b(?:FLAG_)?SECURE\b", flags) is not None


def _display(number: int, base: str, override: str) -> DisplayInfo:
    current = override or base
    # Each release puts the closing quote somewhere else.
    name = _first(r'\A"(.*?)(?:", |, displayId \d+")', base)
    layer_stack = _first(r"layerStack (\d{1,9})\b", base)
    # Either line's state can lag behind the other's.
    states = [_first(r", state (\w+)", line) for line in (base, current)]
    return DisplayInfo(
        id=number,
        name=name,
        size=_real_size(current),
        panel_size=_real_size(base),
        rotation=int(_first(r", rotation ([0-3])\b", current) or 0),
        on=any(state != "OFF" for state in states),
        # After a fold, the base line is the first to name the other panel.
        unique_id=_first(r'uniqueId "([^"]*)"', base),
        layer_stack=int(layer_stack) if layer_stack else None,
    )


def _real_size(line: str) -> tuple[int, int]:
    found = re.search(r"\breal (\d{1,5}) x (\d{1,5})\b", line)
    return (int(found[1]), int(found[2])) if found else (0, 0)


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[1] if found else ""
