"""Putting a report on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device_agent._core.errors import UsageError


def check_destination(path: Path) -> None:
    if path.is_dir():
        raise UsageError(f"{path}: is a folder; name the report's file")
    if blocker := next((parent for parent in path.parents if parent.is_file()), None):
        raise UsageError(f"{path}: cannot write the report: {blocker} is a file, not a folder")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    check_destination(path)
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: cannot write the report: {error.strerror or error}") from error
