"""The folder beside a report, which holds copies of its pictures and logs."""

import hashlib
import re
import shutil
from pathlib import Path
from urllib.parse import quote

_COPY = re.compile(r"(screen|log|evidence)-[0-9a-f]{16}\.(jpg|png|txt|json|webm)")
_PREFIXES = {".txt": "log", ".json": "evidence"}


class ReportFolder:
    """A copy is named after its source, so writing the report again finds it after pruning."""

    def __init__(self, report: Path) -> None:
        self._folder = report.with_name(f"{report.stem}_files")
        self._used: set[Path] = set()

    def copy(self, source: Path) -> Path | None:
        """Copy a file in. If it is gone, use the copy that an earlier report made, if any."""
        digest = hashlib.sha256(bytes(source)).hexdigest()[:16]
        copy = self._folder / f"{_PREFIXES.get(source.suffix, 'screen')}-{digest}{source.suffix}"
        if copy not in self._used and source.is_file():
            self._folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        if not copy.is_file():
            return None
        self._used.add(copy)
        return copy

    def url(self, copy: Path) -> str:
        """The address of a copy, relative to the report."""
        return f"{quote(self._folder.name, errors='surrogateescape')}/{copy.name}"

    def remove_unused(self) -> None:
        """Remove the copies that only an earlier report of the same name showed."""
        for path in self._folder.glob("*"):
            if _COPY.fullmatch(path.name) and path not in self._used:
                path.unlink(missing_ok=True)
