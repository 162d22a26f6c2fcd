"""Adds, approves and removes entries of `claims.toml`, and keeps what people wrote round them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from device_agent._checking.sentences.claims_file import TABLE, ClaimsFile
from device_agent._checking.sentences.entry import Entry
from device_agent._core.errors import UsageError
from device_agent._core.files import read_bytes, save


def add(path: Path, entry: Entry) -> None:
    """Append an entry, and make the file if there is none."""
    table = tomlkit.table()
    for key, value in entry.model_dump().items():
        table[key] = _written(value) if isinstance(value, str) else value
    with _editing(path) as (file, tables):
        table.trivia.indent = "\n" * bool(file.text)
        tables.append(table)


def approve(path: Path, names: Sequence[str]) -> list[Entry]:
    """Approve the proposals with these ids or sentences: all of them, or none."""
    with _editing(path) as (file, tables):
        chosen = _proposals(file, names)
        for index in chosen:
            tables[index]["approved"] = True
    return [file.entries[index] for index in chosen]


def discard(path: Path, names: Sequence[str]) -> list[Entry]:
    """Remove the proposals with these ids or sentences: all of them, or none."""
    with _editing(path) as (file, tables):
        chosen = _proposals(file, names)
        for index in reversed(chosen):
            del tables[index]
    return [file.entries[index] for index in chosen]


@contextmanager
def _editing(path: Path) -> Iterator[tuple[ClaimsFile, AoT]]:
    file = ClaimsFile.read(path) if path.exists() else ClaimsFile(path)
    document = tomlkit.parse(file.text.rstrip("\n") + "\n" if file.text else "")
    tables = document.setdefault(TABLE, tomlkit.aot())
    if not isinstance(tables, AoT):
        raise UsageError(f"{path}: to have it edited, begin each entry with the line [[{TABLE}]]")
    yield file, tables
    line_end = "\r\n" if file.text and b"\r" in read_bytes(path) else "\n"
    save(path, tomlkit.dumps(document).replace("\n", line_end).encode())


def _proposals(file: ClaimsFile, names: Sequence[str]) -> list[int]:
    waiting = {name: entry for entry in file.proposals for name in (entry.id, entry.says)}
    if unknown := [name for name in names if name not in waiting]:
        raise UsageError(
            f"no proposal {unknown[0]!r} is waiting in {file.path}; it may have been edited, "
            "so see device_agent review sentences"
        )
    return sorted({file.entries.index(waiting[name]) for name in names})


def _written(text: str) -> tomlkit.items.String:
    """Single quotes spare a reader the backslashes."""
    return tomlkit.string(text, literal='"' in text and "'" not in text and text.isprintable())
