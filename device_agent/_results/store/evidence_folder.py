"""The layout of an evidence folder, and reading one back."""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._core.files import read_text
from device_agent._core.result import Result
from device_agent._core.settings import Settings
from device_agent._results.store.stored import build, loads

FORMAT = "device_agent evidence"
VERSION = 1
PARTIAL_SUFFIX = ".partial"

RESULT = "result.json"
ATTEMPTS = "attempts.jsonl"
RAW = "raw.png"
NORMALISED = "normalised.png"
ANNOTATED = "annotated.png"
DIFFERENCE = "difference.png"
LAST_PASS = "last-pass.jpg"
CLIP = "clip.webm"
FILM_STRIP = "film-strip.jpg"
HIERARCHY = "hierarchy.xml"
LOGCAT = "logcat.txt"
CRASH = "crash.txt"
REQUEST = "request.pb"

_MAX_TEXT_BYTES = 16 * 2**20


def evidence_root(settings: Settings) -> Path:
    return settings.out or settings.home / "evidence"


@dataclass(frozen=True)
class Evidence:
    folder: Path
    at: float
    result: Result
    summary: dict[str, Any]
    """All of result.json."""

    @classmethod
    def read(cls, path: Path) -> "Evidence":
        """From the folder, or from any file in it."""
        folder = path.parent if path.is_file() else path
        if not (folder / RESULT).is_file():
            problem = f"it has no {RESULT}" if folder.is_dir() else "no such folder"
            raise UsageError(f"{path}: not an evidence folder ({problem})")
        return cls.from_summary(folder / RESULT)

    @classmethod
    def from_summary(cls, path: Path) -> "Evidence":
        """From result.json, or a copy of it."""
        folder = path.parent
        try:
            summary = loads(read_text(path, max_bytes=_MAX_TEXT_BYTES))
            _check_format(folder, summary)
            result = replace(build(Result, summary["result"]), evidence=str(folder.absolute()))
            return cls(folder, datetime.fromisoformat(summary["time"]).timestamp(), result, summary)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            problem = " ".join(repr(error).split())
            raise UsageError(f"{path}: damaged ({problem})") from error


def _check_format(folder: Path, summary: dict[str, Any]) -> None:
    if summary.get("format") != FORMAT:
        raise UsageError(f"{folder}: not an evidence folder ({RESULT} is something else)")
    if summary["version"] > VERSION:
        raise UsageError(f"{folder}: written by a newer device_agent; upgrade to read it")
