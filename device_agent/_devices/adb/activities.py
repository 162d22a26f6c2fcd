"""Which apps a display has, from `dumpsys activity activities`."""

import re
from dataclasses import dataclass

_HEADING = re.compile(r"^[ \t]*Display #(\d{1,9})\b", re.MULTILINE)
# Android 13 closes the brace once more, before the task.
_RECORD = r"ActivityRecord\{(\w+) u\d+ ([\w.]+)/\S+ t(\d+)"
_LISTED = re.compile(rf"Hist +#\d+: {_RECORD}")
_RESUMED = re.compile(rf"(?:mResumedActivity: |topResumedActivity=|\bResumed: ){_RECORD}")


@dataclass(frozen=True)
class Activities:
    """The activities of one display."""

    packages: dict[str, str]
    """The package of each activity, by an id that lasts as long as the activity."""
    in_front: frozenset[str]
    """The packages in the resumed tasks, so an app stays in front under a permission dialog."""
    started: frozenset[str]
    """The packages that have an activity, or that started one and then finished."""


def parse_activities(text: str, display_id: int) -> Activities:
    """Releases that have no heading for a display list only the main one."""
    before, *parts = _HEADING.split(text)
    sections = dict(zip(parts[::2], parts[1::2], strict=True)) or {"0": before}
    section = sections.get(str(display_id), "")
    resumed = _RESUMED.findall(section)
    listed, resumed_tasks = _LISTED.findall(section) + resumed, {task for _, _, task in resumed}
    packages = {record: package for record, package, _ in listed}
    return Activities(
        packages,
        frozenset(package for _, package, task in listed if task in resumed_tasks),
        frozenset([*packages.values(), *re.findall(r"launchedFromPackage=([\w.]+)", section)]),
    )
