"""Notices reboots, restarts of the framework, crashes and ANRs. None is recovered from."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from device_agent._devices.adb.link import Link
from device_agent._driving.actions.stopped import gist
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

BOOT_ID = "cat /proc/sys/kernel/random/boot_id"
# Reading leaves the log as it is, for whoever else uses it.
_LOG = "logcat -d -b events -v threadtime -s am_crash am_anr"
_PULSE = f"{BOOT_ID}; echo framework=$(pidof system_server 2>/dev/null); {_LOG}"
_FRAMEWORK = re.compile(r"^framework=([\d ]*)", re.MULTILINE)
# The part of a line's time that follows the device's time zone, even for an old entry.
_LOCAL_TIME = re.compile(r"^[\d-]+ \d\d:\d\d")
_UUID = re.compile(r"^[0-9a-f]{8}-[0-9a-f-]{27}", re.MULTILINE)
_EVENT = re.compile(
    r"^.*\bam_(crash|anr) *: \[-?\d+,-?\d+,([^,]+),-?\d+,(.*?)\]?\r?$", re.MULTILINE
)


@dataclass(frozen=True)
class DeviceProblem:
    cause: Cause
    what: str
    package: str | None = None

    def concerns(self, apps: Collection[str]) -> bool:
        """With no app named, any app may be the one under test."""
        return self.package is None or not apps or self.package in apps


class DeviceHealth:
    def __init__(self) -> None:
        self.boot_id = ""
        self.log_trouble = ""
        """Why the last look could not read the log, if it could not."""
        self.app: str | None = None
        """The app under test, which outranks the one in the settings."""
        self.launched: set[str] = set()
        self._known: set[str] | None = None
        self._framework: set[str] = set()
        self._reboot_was_asked_for = False

    @property
    def has_baseline(self) -> bool:
        return self._known is not None

    def forget(self) -> None:
        """What happened until the next look is not reported."""
        self._known = None

    def allow_reboot(self) -> None:
        """The next look accepts a new boot, but not what crashed during it."""
        self._known, self._reboot_was_asked_for = self._known or set(), True

    def news(self, link: Link, deadline: Deadline) -> list[DeviceProblem]:
        """What has happened since the last look. Raises LinkError."""
        reply = link.shell(_PULSE, deadline)
        events = {_LOCAL_TIME.sub("", event[0]): event for event in _EVENT.finditer(reply.stdout)}
        known, earlier_boot, may_reboot = self._known, self.boot_id, self._reboot_was_asked_for
        self.boot_id, self._reboot_was_asked_for = boot_id_in(reply.stdout), False
        framework_ended = self._framework_ended(reply.stdout)
        self.log_trouble = gist(reply.output) if reply.exit_code else ""
        self._known = set(events) | (known if known and self.log_trouble else set())
        if known is None:
            return []
        problems = [_problem_in(event) for line, event in events.items() if line not in known]
        rebooted = self.boot_id != earlier_boot
        if (rebooted or framework_ended) and not may_reboot:
            did = "rebooted" if rebooted else "restarted Android's framework (system_server)"
            what = f"{link.serial} {did}, and no step asked it to"
            problems.insert(0, DeviceProblem(Cause.UNEXPECTED_REBOOT, what))
        return problems

    def _framework_ended(self, pulse: str) -> bool:
        """Whether system_server has ended. A child that it has just forked has its name too."""
        earlier, self._framework = self._framework, set(" ".join(_FRAMEWORK.findall(pulse)).split())
        return bool(earlier) and earlier.isdisjoint(self._framework)


def boot_id_in(output: str) -> str:
    found = _UUID.search(output)
    return found[0] if found else ""


def _problem_in(event: re.Match[str]) -> DeviceProblem:
    kind, process, detail = event.groups()
    package = process.partition(":")[0]
    if kind == "anr":
        what = f"{process} stopped responding ({detail[:200]})"
        return DeviceProblem(Cause.APP_NOT_RESPONDING, what, package)
    return DeviceProblem(Cause.APP_CRASHED, f"{process} crashed ({detail[:200]})", package)
