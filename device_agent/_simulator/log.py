"""The device's log buffers."""

import time
from collections import deque
from dataclasses import dataclass


@dataclass(frozen=True)
class LogEntry:
    at: float
    buffer: str
    level: str
    tag: str
    pid: int
    message: str


class Log:
    def __init__(self) -> None:
        self.entries: deque[LogEntry] = deque(maxlen=2000)
        self.zone_s = 0
        """The time zone, which applies to old entries too: they are formatted when printed."""

    def add(self, level: str, tag: str, *lines: str, pid: int = 812, buffer: str = "main") -> None:
        now = time.time()
        self.entries.extend([LogEntry(now, buffer, level, tag, pid, line) for line in lines])

    def add_crash(self, package: str, pid: int, user: int) -> None:
        exception, why = "java.lang.IllegalStateException", "the adapter is not ready"
        lines = (
            "FATAL EXCEPTION: main",
            f"Process: {package}, PID: {pid}",
            f"{exception}: {why}",
            f"\tat {package}.MainActivity.onClick(MainActivity.java:87)",
        )
        self.add("E", "AndroidRuntime", *lines, pid=pid, buffer="crash")
        event = f"[{pid},{user},{package},952745541,{exception},{why},MainActivity.java,87]"
        self.add("I", "am_crash", event, buffer="events")

    def add_anr(self, package: str, pid: int, user: int) -> None:
        why = "Input dispatching timed out"
        lines = (f"ANR in {package} ({package}/.MainActivity)", f"PID: {pid}", f"Reason: {why}")
        self.add("E", "ActivityManager", *lines, buffer="system")
        self.add("I", "am_anr", f"[{user},{pid},{package},952745541,{why}]", buffer="events")
