"""Removing old evidence and pictures. Whatever else is in those folders is left alone."""

import contextlib
import logging
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings
from device_agent._results.store.best_effort import BestEffort
from device_agent._results.store.database import Database
from device_agent._results.store.evidence_folder import Evidence, evidence_root
from device_agent._results.store.last_pass import LAST_PASS_FOLDER
from device_agent._results.store.model_passes import MODEL_PASSES_FOLDER
from device_agent._results.store.runs import PICTURES_FOLDER, TRIAGE_FOLDER

_log = logging.getLogger(__name__)
_FOLDER = r"\d{8}-\d{6}-[a-z0-9-]*[0-9a-f]{6}"
# An unfinished folder that is younger than this may still be being written.
_ABANDONED_S = 3600
# An open ticket cannot be decided without its picture, and a decided one is exported with it.
_UNNEEDED_SCREENS = """
    SELECT screen, max(last_seen_at), (SELECT length(png) FROM screens WHERE id = screen)
    FROM tickets WHERE screen IS NOT NULL GROUP BY screen HAVING min(status = 'closed')
"""


@dataclass(frozen=True)
class Prunable:
    path: Path
    at: float
    size_bytes: int
    screen: int | None = None
    """For a picture inside the history: its row."""

    def __str__(self) -> str:
        return str(self.path) if self.screen is None else f"{self.path}: a closed ticket's picture"


def choose(settings: Settings, *, now: float, max_age_s: float, max_bytes: float) -> list[Prunable]:
    """All that is too old, and then the oldest until the rest fits."""
    doomed, kept_bytes = list(_abandoned(evidence_root(settings), now)), 0
    for item in sorted(_items(settings), key=lambda item: item.at, reverse=True):
        kept_bytes += item.size_bytes
        if now - item.at > max_age_s or kept_bytes > max_bytes:
            doomed.append(item)
    return doomed


def remove(items: Sequence[Prunable]) -> list[Prunable]:
    """Those that are gone."""
    gone = _remove_screens([item for item in items if item.screen is not None])
    for item in (item for item in items if item.screen is None):
        try:
            if item.path.is_dir():
                shutil.rmtree(item.path)
            else:
                item.path.unlink(missing_ok=True)
        except OSError as error:
            _log.warning("could not remove %s: %s", item.path, error.strerror or error)
        else:
            gone.append(item)
    return gone


def _items(settings: Settings) -> Iterator[Prunable]:
    # One that a person has renamed is one that they want to keep.
    for folder in _folders(evidence_root(settings), _FOLDER):
        with contextlib.suppress(UsageError, FileNotFoundError):
            yield Prunable(folder, Evidence.read(folder).at, _size(folder))
    if settings.out is None:
        for name in (PICTURES_FOLDER, LAST_PASS_FOLDER, MODEL_PASSES_FOLDER, TRIAGE_FOLDER):
            for path in (settings.home / name).glob("*"):
                with contextlib.suppress(FileNotFoundError):
                    yield Prunable(path, path.stat().st_mtime, _size(path))
        yield from _screens(settings.home)


def _screens(home: Path) -> list[Prunable]:
    with BestEffort().to("look for tickets' pictures"), Database(home) as database:
        rows = database.rows(_UNNEEDED_SCREENS) if database.path.exists() else []
        return [Prunable(database.path, at, size, row) for row, at, size in rows]
    return []


def _remove_screens(items: Sequence[Prunable]) -> list[Prunable]:
    if not items:
        return []
    with BestEffort().to("remove tickets' pictures"), Database(items[0].path.parent) as database:
        with database.transaction() as connection:
            # A ticket may have been opened on one of them since they were chosen.
            unneeded = {row[0] for row in database.rows(_UNNEEDED_SCREENS)}
            gone = [item for item in items if item.screen in unneeded]
            rows = [(item.screen,) for item in gone]
            connection.executemany("UPDATE tickets SET screen = NULL WHERE screen = ?", rows)
            connection.executemany("DELETE FROM screens WHERE id = ?", rows)
        database.rows("VACUUM")  # SQLite gives no space back by itself
        return gone
    return []


def _abandoned(root: Path, now: float) -> Iterator[Prunable]:
    for folder in _folders(root, rf"\.{_FOLDER}\.partial"):
        with contextlib.suppress(FileNotFoundError):
            if now - (at := folder.stat().st_mtime) > _ABANDONED_S:
                yield Prunable(folder, at, _size(folder))


def _folders(root: Path, pattern: str) -> list[Path]:
    named = (path for path in root.glob("*") if re.fullmatch(pattern, path.name))
    return [path for path in named if path.is_dir() and not path.is_symlink()]


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
