"""The last seconds before a step's result, for its report."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._results.reports.report_folder import ReportFolder
from device_agent._results.store import evidence_folder as names
from device_agent._results.store.evidence_folder import Evidence
from device_agent._results.store.run_model import StepRecord


@dataclass(frozen=True)
class StepClip:
    url: str
    is_video: bool
    """Else it is a film strip."""
    inputs: list[str]


def clip_of(step: StepRecord, folder: ReportFolder) -> StepClip | None:
    if step.result is None or not step.result.evidence:
        return None
    evidence = Path(step.result.evidence)
    video = folder.copy(evidence / names.CLIP)
    if not (copy := video or folder.copy(evidence / names.FILM_STRIP)):
        return None
    return StepClip(folder.url(copy), bool(video), _inputs(folder.copy(evidence / names.RESULT)))


def _inputs(summary: Path | None) -> list[str]:
    with suppress(UsageError, KeyError, TypeError, ValueError):
        listed = Evidence.from_summary(summary).summary["inputs"] if summary else ()
        return [f"{one['what']}, {one['seconds_before']:.1f} s before" for one in listed]
    return []
