"""Putting a report on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device_agent._core.errors import UsageError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    if path.is_dir():
        raise UsageError(f"{path}: is a folder; name the report's file")
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: cannot write the report: {error.strerror or error}") from error
