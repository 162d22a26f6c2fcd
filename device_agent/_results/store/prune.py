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
from device_agent._results.store.evidence_folder import Evidence, evidence_root
from device_agent._results.store.last_pass import LAST_PASS_FOLDER
from device_agent._results.store.runs import PICTURES_FOLDER, TRIAGE_FOLDER

_log = logging.getLogger(__name__)
_FOLDER = r"\d{8}-\d{6}-[a-z0-9-]*[0-9a-f]{6}"
# An unfinished folder that is younger than this may still be being written.
_ABANDONED_S = 3600


@dataclass(frozen=True)
class Prunable:
    path: Path
    at: float
    size_bytes: int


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
    gone = []
    for item in items:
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
        for name in (PICTURES_FOLDER, LAST_PASS_FOLDER, TRIAGE_FOLDER):
            for path in (settings.home / name).glob("*"):
                with contextlib.suppress(FileNotFoundError):
                    yield Prunable(path, path.stat().st_mtime, _size(path))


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
