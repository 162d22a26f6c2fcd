"""Where flows and pytest record their tests, from any number of processes."""

import base64
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from device_agent._core.files import write_atomically
from device_agent._core.observation import View
from device_agent._core.result import Verdict
from device_agent._core.settings import Settings
from device_agent._results.store.best_effort import BestEffort
from device_agent._results.store.config import QuarantineConfig, RecordsConfig
from device_agent._results.store.database import Database, insert
from device_agent._results.store.history import RunKey
from device_agent._results.store.picture_store import PictureStore
from device_agent._results.store.quarantine import flakiness_of
from device_agent._results.store.run_id import new_run_id
from device_agent._results.store.run_model import CaseRecord, StepPicture
from device_agent._results.store.runs import PICTURES_FOLDER, Run, load_runs, without_needless_marks
from device_agent._results.store.stored import build, dumps, loads
from device_agent_protos.geometry import Box

_UNFINISHED = "it did not reach its end: the run was stopped or killed, or is still going"


class RunLog:
    """Trouble with the disk costs a record and gives a warning; it never stops a test."""

    def __init__(self, settings: Settings, run_id: str | None = None) -> None:
        config = settings.table("records", RecordsConfig)
        self.run_id = config.run or run_id or new_run_id()
        self._run = RunKey(self.run_id, config.trial)
        self._quarantine = settings.table("quarantine", QuarantineConfig)
        self._home = settings.home
        self._database = Database(settings.home, hurried=True)
        self._pictures = PictureStore(settings.home / PICTURES_FOLDER)
        self._try = BestEffort()
        self._unsaved: list[CaseRecord] = []
        self._begun: dict[tuple[str, str], tuple[int | None, CaseRecord]] = {}
        """By file and name: the row and the record that stand for a test until it ends."""
        self._ended_rows: list[int] = []
        """Such rows that are still to be deleted."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def keep_picture(
        self, view: View, boxes: Iterable[tuple[int, int, int, int]] = (), region: Box | None = None
    ) -> StepPicture | None:
        """`boxes` are in device pixels, and `region` in the view's."""
        height, width = view.pixels.shape[:2]
        marks = tuple(Box(*box).mapped(view.from_device) for box in boxes)
        with self._try.to("keep a step's picture"):
            name = self._pictures.keep(view.pixels)
            return StepPicture(name=name, width=width, height=height, marks=marks, region=region)
        return None

    def begin(self, case: CaseRecord) -> None:
        """Record a test as an error until `add` or `end`, since a killed process writes nothing."""
        case = replace(case, verdict=Verdict.ERROR, interrupted=True, message=_UNFINISHED)
        case = replace(case, started_unix_s=case.started_unix_s or time.time())
        self._forget(case)
        self._begun[case.file, case.name] = (self._write(case), case)

    def end(self, case: CaseRecord) -> None:
        """Take back `begin`, and leave no record."""
        self._forget(case)
        self._write(None)

    def add(self, case: CaseRecord) -> None:
        """Record a test that has ended."""
        self._forget(case)
        if self._write(case) is None:
            self._unsaved.append(case)

    def pack(self, case: CaseRecord, *, with_pictures: bool = True) -> str:
        """The record with its pictures, as text for `add_packed` on another host."""
        pictures = {}
        for name in {step.picture.name for step in case.steps if step.picture and with_pictures}:
            with self._try.to("read a step's picture"):
                pictures[name] = base64.b64encode(self._pictures.path(name).read_bytes()).decode()
        return dumps({"case": case, "pictures": pictures})

    def add_packed(self, text: str) -> None:
        packed = loads(text)
        for name, encoded in packed["pictures"].items():
            with self._try.to("keep a step's picture"):
                if not (path := self._pictures.path(name)).exists():
                    write_atomically(path, base64.b64decode(encoded))
        self.add(build(CaseRecord, packed["case"]))

    def is_quarantined(self, name: str, file: str = "") -> bool:
        # Triage counts exit codes, so nothing may hide a failure from it.
        if self._quarantine.threshold is not None and not self._run.trial:
            with self._try.to("read the quarantine"):
                return flakiness_of(self._database, name, file, self._quarantine).quarantined
        return False

    def load(self) -> Run:
        """The whole run, with the tests that the history could not take."""
        saved: tuple[CaseRecord, ...] = ()
        with self._try.to("read the run from the history"):
            saved = load_runs(self._database, self._home, [self.run_id]).cases
        begun = [case for row, case in self._begun.values() if row is None or not saved]
        cases = without_needless_marks([*saved, *self._unsaved, *begun])
        return Run(ids=(self.run_id,), cases=tuple(cases), pictures=self._pictures)

    def close(self) -> None:
        if self._unsaved or self._ended_rows:
            self._database.close()  # so that it waits for a lock once more
            self._write(None)
        self._database.close()

    def _forget(self, case: CaseRecord) -> None:
        row, _ = self._begun.pop((case.file, case.name), (None, None))
        if row is not None:
            self._ended_rows.append(row)

    def _write(self, case: CaseRecord | None) -> int | None:
        """Delete the rows of ended tests and add this one, in one step. Gives its row.

        What an earlier write could not add, as when the history was locked, is added first.
        """
        with self._try.to("add a test to the history"):
            with self._database.transaction() as connection:
                for unsaved in self._unsaved:
                    self._insert(connection, unsaved)
                begun = {
                    key: (self._insert(connection, mark), mark)
                    for key, (mark_row, mark) in self._begun.items()
                    if mark_row is None
                }
                row = self._insert(connection, case) if case else None
                ended = [(ended,) for ended in self._ended_rows]
                connection.executemany("DELETE FROM cases WHERE id = ?", ended)
            self._begun |= begun
            self._unsaved.clear()
            self._ended_rows.clear()
            return row
        return None

    def _insert(self, connection: sqlite3.Connection, case: CaseRecord) -> int:
        self._run.register(connection, case.started_unix_s or time.time())
        return insert(
            connection,
            "cases",
            run=self.run_id,
            trial=self._run.trial,
            name=case.name,
            file=case.file,
            device=case.device,
            verdict=case.verdict or "",
            json=dumps(case),
        )
