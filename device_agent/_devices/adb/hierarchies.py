"""Reads a display's hierarchy: through uiautomator2, else `uiautomator dump`, else not at all."""

import logging
import math
from collections.abc import Callable

from device_agent._core.errors import UsageError
from device_agent._core.hierarchy.parse import parse_hierarchy
from device_agent._core.source import Hierarchy
from device_agent._devices.adb.automation import CONFLICT
from device_agent._devices.adb.dumpsys import DisplayInfo
from device_agent._devices.adb.errors import AutomationUnavailable, LinkError, RpcError
from device_agent._devices.adb.link import Link
from device_agent_protos.clock import Deadline
from device_agent_protos.limits import MAX_HIERARCHY_DEPTH

UIAUTOMATOR2, STOCK_DUMP = "uiautomator2", "uiautomator dump"
_ANDROID_11 = 30
# Shared storage is per user, and a car's user 0 has none.
_DUMP_FILE = "/data/local/tmp/device_agent_window.xml"
_TRIES = 3
_RETRY_DELAY_S = 0.15
# The stock command can spend ten seconds failing, so it is not tried again at once.
_REST_S = 30.0
_SLOW_FAILURE_S = 3.0


class _Unavailable(Exception):
    def __init__(self, reason: str, *, lasting: bool = False) -> None:
        super().__init__(reason)
        self.lasting = lasting


class HierarchyReader:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.problems: dict[str, str] = {}
        """Why each way of reading was passed over, the last time."""
        self.replies: dict[str, str] = {}
        """What each way of reading last gave, unparsed."""
        self.announces = True
        """Whether a fallback is logged as a warning."""
        self._resting: dict[str, tuple[float, str]] = {}
        self._announced = UIAUTOMATOR2

    def read(
        self, display: DisplayInfo, default: DisplayInfo, deadline: Deadline
    ) -> Hierarchy | None:
        """Leaves half of the time for judging the pixels alone."""
        share = deadline.within(deadline.remaining_s / 2)
        self.problems = {}
        hierarchy = self._attempt(
            UIAUTOMATOR2, lambda: self._by_server(display, default, share), share
        ) or self._attempt(STOCK_DUMP, lambda: self._by_command(display, share), share)
        self._announce(hierarchy.origin if hierarchy else "pixels alone")
        return hierarchy

    def _attempt(
        self, way: str, read: Callable[[], Hierarchy], deadline: Deadline
    ) -> Hierarchy | None:
        started_at = deadline.clock.now()
        until, self.problems[way] = self._resting.get(way, (-math.inf, "no time was left for it"))
        if started_at < until or deadline.expired:
            return None
        try:
            hierarchy = self._persist(read, deadline)
        except _Unavailable as error:
            self.problems[way] = str(error)
            if way == STOCK_DUMP and deadline.clock.now() - started_at > _SLOW_FAILURE_S:
                self._resting[way] = (deadline.clock.now() + _REST_S, str(error))
            return None
        del self.problems[way]
        return hierarchy

    def _persist(self, read: Callable[[], Hierarchy], deadline: Deadline) -> Hierarchy:
        """Dumps fail now and then, while a window changes or just after boot."""
        for tries in range(1, _TRIES + 1):
            try:
                return self._link.repeating(read, deadline)
            except LinkError as error:
                if not deadline.expired:
                    raise
                raise _Unavailable("it did not answer in time") from error
            except _Unavailable as error:
                if error.lasting or tries == _TRIES or deadline.remaining_s < 2 * _RETRY_DELAY_S:
                    raise
                deadline.sleep(_RETRY_DELAY_S)
        raise AssertionError("unreachable")

    def _by_server(
        self, display: DisplayInfo, default: DisplayInfo, deadline: Deadline
    ) -> Hierarchy:
        self._require_support(display, deadline)
        if display.size[0] > default.size[0] or display.size[1] > default.size[1]:
            raise _Unavailable("it clips views to the size of display 0", lasting=True)
        try:
            params = [False, MAX_HIERARCHY_DEPTH - 1]
            xml = self._link.automation.call("dumpWindowHierarchy", params, deadline)
        except (AutomationUnavailable, RpcError) as error:
            reason = str(error).removeprefix(f"{self._link.serial}: ")
            reason = reason.removeprefix("uiautomator2 cannot run: ")
            raise _Unavailable(reason, lasting=isinstance(error, AutomationUnavailable)) from error
        self.replies[UIAUTOMATOR2] = str(xml)
        return _parse(str(xml), UIAUTOMATOR2, display)

    def _by_command(self, display: DisplayInfo, deadline: Deadline) -> Hierarchy:
        self._require_support(display, deadline)
        # Only one UiAutomation client can exist.
        just_stopped = self._link.automation.stop()
        windows = " --windows" if self._link.sdk(deadline) >= _ANDROID_11 else ""
        # A failed dump exits 0 and leaves the previous file, so that is deleted first.
        remove = f"rm -f {_DUMP_FILE}"
        dump = f"uiautomator dump{windows} {_DUMP_FILE}"
        reply = self._link.shell(
            f"{remove}; {dump} 2>&1; cat {_DUMP_FILE} 2>/dev/null; {remove}", deadline
        )
        self.replies[STOCK_DUMP] = reply.output
        # Whole XML counts, whatever was printed before it: some dumps end in "Killed".
        if "<hierarchy" in reply.stdout or "<displays" in reply.stdout:
            return _parse(reply.stdout, STOCK_DUMP, display)
        if "already registered" in reply.output:
            raise _Unavailable(CONFLICT, lasting=not just_stopped)
        said = " ".join(reply.output.split())[:200]
        lasting = "idle state" in said or "not found" in said
        raise _Unavailable(f"it said {said!r}" if said else "it wrote nothing", lasting=lasting)

    def _require_support(self, display: DisplayInfo, deadline: Deadline) -> None:
        if display.id != 0 and self._link.sdk(deadline) < _ANDROID_11:
            raise _Unavailable("it sees only display 0 before Android 11", lasting=True)

    def _announce(self, way: str) -> None:
        if self.announces and way not in (self._announced, UIAUTOMATOR2):
            why = "; ".join(f"{name}: {problem}" for name, problem in self.problems.items())
            logging.getLogger(__name__).warning("%s: using %s (%s)", self._link.serial, way, why)
        self._announced = way


def _parse(xml: str, origin: str, display: DisplayInfo) -> Hierarchy:
    try:
        hierarchy = parse_hierarchy(xml, origin=origin, display_id=display.id)
    except UsageError as error:
        raise _Unavailable(str(error)) from error
    # A display always has a window, so no views is a failed dump and not an empty screen.
    if not hierarchy.nodes:
        raise _Unavailable(f"it listed no view on display {display.id}")
    return hierarchy
