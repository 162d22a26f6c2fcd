"""`logcat`."""

import time
from collections.abc import Callable, Iterator

from device_agent._simulator.log import LogEntry
from device_agent._simulator.process import Process

_LEVELS = "VDIWEFS"
_POLL_S = 0.05


def logcat(process: Process) -> None:
    log = process.device.log
    if process.flag("-c"):
        log.entries.clear()
        return
    tail, since = process.option("-t"), process.option("-T")
    follows = not process.flag("-d") and tail is None
    layout = " ".join(_every(process, "-v"))
    wanted = _selection(process)
    seen = list(log.entries)
    # The log daemon counts lines before logcat filters them.
    entries = [entry for entry in _recent(seen, tail or since, log.zone_s) if wanted(entry)]
    process.print(*(f"--------- beginning of {entry.buffer}" for entry in entries[:1]))
    process.print(*(_line(entry, layout, log.zone_s) for entry in entries))
    while follows and not process.hung_up.wait(_POLL_S):
        old, seen = set(seen), list(log.entries)
        process.print(*(_line(e, layout, log.zone_s) for e in seen if e not in old and wanted(e)))


def _every(process: Process, name: str) -> Iterator[str]:
    while (value := process.option(name)) is not None:
        yield from value.split(",")


def _selection(process: Process) -> Callable[[LogEntry], bool]:
    buffers = set(_every(process, "-b")) or {"default"}
    buffers |= {"main", "system", "crash"} if "default" in buffers else set()
    floors = {"*": "S" if process.flag("-s") else "V"}
    for rule in process.operands:
        tag, _, level = rule.partition(":")
        floors[tag] = level or "V"
    return lambda entry: (
        bool({entry.buffer, "all"} & buffers)
        and _LEVELS.index(entry.level) >= _LEVELS.find(floors.get(entry.tag, floors["*"]))
    )


def _recent(entries: list[LogEntry], start: str | None, zone_s: int) -> list[LogEntry]:
    """`start` is a count, a time of day or seconds since 1970."""
    if start is None:
        return entries
    if start.isdecimal():
        return entries[-int(start) :]
    if ":" in start:
        return [e for e in entries if _stamp(e, zone_s) >= start[start.index(":") - 8 :]]
    return [entry for entry in entries if entry.at >= float(start)]


def _stamp(entry: LogEntry, zone_s: int) -> str:
    seconds = time.strftime("%m-%d %H:%M:%S", time.gmtime(entry.at + zone_s))
    return f"{seconds}.{int(entry.at % 1 * 1000):03d}"


def _line(entry: LogEntry, layout: str, zone_s: int) -> str:
    if "brief" in layout:
        return f"{entry.level}/{entry.tag}({entry.pid:5}): {entry.message}"
    stamp = f"{entry.at:19.3f}" if "epoch" in layout else _stamp(entry, zone_s)
    return f"{stamp} {entry.pid:5} {entry.pid:5} {entry.level} {entry.tag:8}: {entry.message}"
