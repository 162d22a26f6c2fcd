"""The pictures of a report. Only redacted views go there."""

import contextlib
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._results.reports.report_folder import ReportFolder
from device_agent._results.store import evidence_folder as names
from device_agent._results.store.evidence_folder import Evidence
from device_agent._results.store.picture_store import PictureStore
from device_agent._results.store.run_model import StepRecord
from device_agent._results.wording import moment

_log = logging.getLogger(__name__)
_BEFORE = re.compile(r"before-\d+\.png")


@dataclass(frozen=True, kw_only=True)
class GalleryPicture:
    """One picture in a report, with its caption and marked boxes."""

    url: str
    caption: str
    width: int
    height: int
    marks: Sequence[Sequence[int]] = ()
    region: Sequence[int] | None = None
    """The only part that was judged."""


class Gallery:
    def __init__(self, folder: ReportFolder, store: PictureStore) -> None:
        self._folder = folder
        self._store = store
        self._missing = 0

    def pictures_of(self, step: StepRecord) -> list[GalleryPicture]:
        """The step's own picture first, then those to compare it with."""
        if step.result is not None and step.result.evidence:
            # It may have been pruned, or be on another host.
            with contextlib.suppress(UsageError):
                if shown := list(self._from_evidence(Path(step.result.evidence))):
                    return shown
        if not (picture := step.picture):
            return []
        if not (url := self._copy(self._store.path(picture.name))):
            self._missing += 1
            return []
        plain = GalleryPicture(
            url=url, caption="This step", width=picture.width, height=picture.height
        )
        return [replace(plain, marks=picture.marks, region=picture.region)]

    def warn_of_missing(self) -> None:
        if self._missing:
            _log.warning("%d of the report's pictures were pruned", self._missing)

    def _from_evidence(self, evidence: Path) -> Iterator[GalleryPicture]:
        copy = self._folder.copy(evidence / names.RESULT)
        summary = Evidence.from_summary(copy).summary if copy else {}
        picture = summary.get("picture")
        if not picture or not (url := self._copy(evidence / names.NORMALISED)):
            return
        plain = GalleryPicture(
            url=url, caption="Judged", width=picture["width"], height=picture["height"]
        )
        yield replace(plain, marks=picture["marks"], region=picture.get("region"))
        for name, caption in _companions(summary):
            if url := self._copy(evidence / name):
                yield replace(plain, url=url, caption=caption)

    def _copy(self, source: Path) -> str | None:
        copy = self._folder.copy(source)
        return self._folder.url(copy) if copy else None


def _companions(summary: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if last := summary.get("last_pass"):
        when = moment(datetime.fromisoformat(last["time"]).timestamp())
        yield names.LAST_PASS, f"Last pass, {when}"
    yield names.DIFFERENCE, "Difference"
    for name, seconds in summary.get("seconds_before", {}).items():
        if _BEFORE.fullmatch(name):
            yield name, f"{seconds:.1f} s before"
