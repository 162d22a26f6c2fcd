"""The HTML report: one page that needs no network, and a folder of pictures and logs beside it."""

import base64
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from device_agent._core.files import write_atomically
from device_agent._results import wording
from device_agent._results.reports.clips import StepClip, clip_of
from device_agent._results.reports.gallery import Gallery, GalleryPicture
from device_agent._results.reports.logs import StepLogs, logs_of
from device_agent._results.reports.output import writing
from device_agent._results.reports.report_folder import ReportFolder
from device_agent._results.reports.totals import Totals, deciding_step, outcome, with_earlier_tries
from device_agent._results.store.run_model import CaseRecord, StepRecord
from device_agent._results.store.runs import Run

_WORST_FIRST = ("fail", "error", "inconclusive", "quarantined", "pass", "skipped")
# An outage turns every test red, and a page with all of them unfolded helps nobody.
_MOST_UNFOLDED = 5


@dataclass(frozen=True)
class _Row:
    step: StepRecord
    pictures: list[GalleryPicture]
    clip: StepClip | None
    logs: StepLogs
    start: float
    length: float
    """With `start`, the step's place on the test's timeline, from 0 to 1."""


def write_html(run: Run, path: Path) -> None:
    tests = sorted(with_earlier_tries(run.cases), key=lambda t: _WORST_FIRST.index(outcome(t[0])))
    script = asset("report.js")
    with writing(path):
        folder = ReportFolder(path)
        gallery = Gallery(folder, run.pictures)
        page = _template().render(
            run=run,
            totals=Totals.of(run.cases),
            tests=tests,
            outcomes=_WORST_FIRST,
            most_unfolded=_MOST_UNFOLDED,
            outcome=outcome,
            deciding_step=deciding_step,
            rows=lambda case: list(_rows(case, gallery, folder)),
            style=Markup(asset("base.css") + asset("report.css")),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        write_atomically(path, wording.showable(page.lstrip()).encode())
        folder.remove_unused()
        gallery.warn_of_missing()


def asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    spellings = (wording.duration, wording.latency, wording.moment, wording.money, wording.percent)
    for spell in (*spellings, wording.count):
        environment.filters[spell.__name__] = spell
    environment.filters["css"] = lambda share: f"{share * 100:.2f}%"
    return environment.from_string(asset("report.html"))


def _rows(case: CaseRecord, gallery: Gallery, folder: ReportFolder) -> Iterator[_Row]:
    starts, cursor_ms = [], 0.0
    for step in case.steps:
        if step.started_unix_s and case.started_unix_s:
            cursor_ms = max(cursor_ms, (step.started_unix_s - case.started_unix_s) * 1000)
        starts.append(cursor_ms)
        cursor_ms += step.elapsed_ms
    whole_ms = max(cursor_ms, case.elapsed_ms, 1)
    for step, start_ms in zip(case.steps, starts, strict=True):
        pictures, logs = gallery.pictures_of(step), logs_of(step, folder)
        clip = clip_of(step, folder)
        yield _Row(step, pictures, clip, logs, start_ms / whole_ms, step.elapsed_ms / whole_ms)
