"""The part of the screen that a user limits a claim to."""

import re

from device_agent._core.errors import UsageError
from device_agent._core.observation import View
from device_agent_protos.geometry import Box

_FOUR_NUMBERS = re.compile(r"\s*(\d{1,6})\s*,\s*(\d{1,6})\s*,\s*(\d{1,6})\s*,\s*(\d{1,6})\s*")


def find_region(region: str, view: View) -> Box:
    """In the view's pixels."""
    named = {_folded(name): box for name, box in view.regions.items()}
    if _folded(region) in named:
        return named[_folded(region)]
    numbers = _FOUR_NUMBERS.fullmatch(region)
    if not numbers:
        names = f"one of {', '.join(sorted(view.regions))}, or " if named else ""
        raise UsageError(f"no region {region!r}: give {names}LEFT,TOP,RIGHT,BOTTOM in pixels")
    box = Box(*map(int, numbers.groups()))
    height, width = view.pixels.shape[:2]
    visible = box.mapped(view.from_device).intersection(Box(0, 0, width, height))
    if not box.area or not visible.area:
        raise UsageError(f"the region {region} (left, top, right, bottom) is not on the screen")
    return visible


def check_region_syntax(region: str) -> None:
    """Names depend on the device's profile, so only numbers can be checked without it."""
    if re.fullmatch(r"[\d\s.-]*,[\d\s.,-]*", region) and not _FOUR_NUMBERS.fullmatch(region):
        raise UsageError(f"no region {region!r}: give LEFT,TOP,RIGHT,BOTTOM in whole pixels")


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()
