"""The device's log and crash trace of a step, for its report."""

import re
from dataclasses import dataclass
from pathlib import Path

from device_agent._results.reports.report_folder import ReportFolder
from device_agent._results.store import evidence_folder as names
from device_agent._results.store.run_model import StepRecord

# How Android begins the trace of a Java crash, and of a native one.
_TRACE_START = re.compile(r"FATAL EXCEPTION|\*\*\* \*\*\* \*\*\*")
_LINE_HEADER = re.compile(r"^[\d-]+ [\d:.]+ +\d+ +\d+ [A-Z] .*?: ")
_MOST_LINES = 20


@dataclass(frozen=True)
class StepLogs:
    links: dict[str, str]
    """Addresses by caption."""
    trace: str = ""
    """The start of the latest crash's trace."""


def logs_of(step: StepRecord, folder: ReportFolder) -> StepLogs:
    if step.result is None or not step.result.evidence:
        return StepLogs({})
    evidence = Path(step.result.evidence)
    log, crash = folder.copy(evidence / names.LOGCAT), folder.copy(evidence / names.CRASH)
    copies = {"Device log": log, "Crash log": crash}
    links = {caption: folder.url(copy) for caption, copy in copies.items() if copy}
    return StepLogs(links, _latest_trace(crash) if crash else "")


def _latest_trace(crash_log: Path) -> str:
    lines = crash_log.read_text(encoding="utf-8", errors="replace").splitlines()
    starts = [number for number, line in enumerate(lines) if _TRACE_START.search(line)]
    trace = lines[starts[-1] :][:_MOST_LINES] if starts else []
    return "\n".join(_LINE_HEADER.sub("", line) for line in trace)
