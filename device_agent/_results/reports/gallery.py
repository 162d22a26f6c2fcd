"""The pictures of a report, copied into a folder beside it. Only redacted views go there."""

import contextlib
import hashlib
import logging
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from device_agent._core.errors import UsageError
from device_agent._results.store import evidence_folder as names
from device_agent._results.store.evidence_folder import Evidence
from device_agent._results.store.picture_store import PictureStore
from device_agent._results.store.run_model import StepRecord
from device_agent._results.wording import moment

_log = logging.getLogger(__name__)
_COPY = re.compile(r"screen-[0-9a-f]{16}\.(jpg|png)")
_BEFORE = re.compile(r"before-\d+\.png")


@dataclass(frozen=True, kw_only=True)
class GalleryPicture:
    """One picture in a report, with its caption and marked boxes."""

    url: str
    caption: str
    width: int
    height: int
    marks: Sequence[Sequence[int]] = ()


class Gallery:
    def __init__(self, report: Path, store: PictureStore) -> None:
        self._folder = report.with_name(f"{report.stem}_files")
        self._store = store
        self._copied: set[str] = set()
        self._missing = 0

    def pictures_of(self, step: StepRecord) -> list[GalleryPicture]:
        """The step's own picture first, then those to compare it with."""
        if step.result is not None and step.result.evidence:
            # It may have been pruned, or be on another host.
            with contextlib.suppress(UsageError):
                if shown := list(self._from_evidence(Evidence.read(Path(step.result.evidence)))):
                    return shown
        if not (picture := step.picture):
            return []
        if not (url := self._copy(self._store.path(picture.name))):
            self._missing += 1
            return []
        size = {"width": picture.width, "height": picture.height}
        return [GalleryPicture(url=url, caption="This step", marks=picture.marks, **size)]

    def finish(self) -> None:
        """Removes the pictures of an earlier report of the same name."""
        for path in self._folder.glob("screen-*"):
            if _COPY.fullmatch(path.name) and path.name not in self._copied:
                path.unlink(missing_ok=True)
        if self._missing:
            _log.warning("%d of the report's pictures were pruned", self._missing)

    def _from_evidence(self, evidence: Evidence) -> Iterator[GalleryPicture]:
        picture = evidence.summary.get("picture")
        if not picture or not (url := self._copy(evidence.folder / names.NORMALISED)):
            return
        plain = GalleryPicture(
            url=url, caption="Judged", width=picture["width"], height=picture["height"]
        )
        yield replace(plain, marks=picture["marks"])
        for name, caption in _companions(evidence):
            if url := self._copy(evidence.folder / name):
                yield replace(plain, url=url, caption=caption)

    def _copy(self, source: Path) -> str | None:
        name = f"screen-{hashlib.sha256(bytes(source)).hexdigest()[:16]}{source.suffix}"
        if name not in self._copied:
            if not source.is_file():
                return None
            self._folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, self._folder / name)
            self._copied.add(name)
        return f"{quote(self._folder.name, errors='surrogateescape')}/{name}"


def _companions(evidence: Evidence) -> Iterator[tuple[str, str]]:
    if last := evidence.summary.get("last_pass"):
        when = moment(datetime.fromisoformat(last["time"]).timestamp())
        yield names.LAST_PASS, f"Last pass, {when}"
    yield names.DIFFERENCE, "Difference"
    for name, seconds in evidence.summary.get("seconds_before", {}).items():
        if _BEFORE.fullmatch(name):
            yield name, f"{seconds:.1f} s before"
