"""Finds and reads `claims.toml`, and looks sentences up in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from pydantic import ValidationError

from device_agent._checking.sentences.entry import Entry
from device_agent._checking.sentences.slots import slots_in, wording_of
from device_agent._core.errors import UsageError
from device_agent._core.files import read_bytes
from device_agent._core.settings import Settings
from device_agent._core.toml_file import TomlFile, explain

FILE_NAME = "claims.toml"
TABLE = "claim"
_HEADER = re.compile(rf"""\s*\[\[\s*["']?{TABLE}["']?\s*\]\]""")


@dataclass(frozen=True)
class ClaimsFile:
    """The entries of one file. A file that does not exist has none."""

    path: Path
    text: str = ""
    entries: tuple[Entry, ...] = ()

    @classmethod
    def of(cls, settings: Settings) -> "ClaimsFile":
        """Read the one in the working folder, or else the one beside device_agent.toml."""
        here, config = Path(FILE_NAME).absolute(), settings.config_path
        path = here if here.exists() or not config else config.with_name(FILE_NAME)
        return cls.read(path) if path.exists() else cls(path)

    @staticmethod
    def read(path: Path) -> "ClaimsFile":
        """Raises UsageError, which names the file and the line."""
        return _read(path, read_bytes(path))

    @property
    def proposals(self) -> list[Entry]:
        """The entries that nobody has approved."""
        return [entry for entry in self.entries if not entry.approved]

    def meanings_of(self, sentences: Iterable[str]) -> dict[str, str]:
        """Return the meaning of each sentence that an approved entry covers."""
        return {one: means for one in sentences if (means := self._meaning_of(one))}

    def covering(self, sentence: str) -> list[Entry]:
        """Return the entries that have a sentence's wording, approved or not."""
        return [entry for entry in self.entries if entry.meaning_of(sentence)]

    def place_of(self, index: int, key: str = "says") -> str:
        """Return `file:line` for a key of an entry, or for the entry if it lacks that key."""
        if index >= len(self._headers):
            return f"{self.path}: entry {index + 1}"
        lines, (start, stop) = self.text.split("\n"), [*self._headers, None][index : index + 2]
        defines = re.compile(rf"""\s*["']?{re.escape(key)}["']?\s*=""")
        keyed = (at for at, line in list(enumerate(lines))[start:stop] if defines.match(line))
        return f"{self.path}:{next(keyed, self._headers[index]) + 1}"

    @cached_property
    def _headers(self) -> list[int]:
        return [at for at, line in enumerate(self.text.split("\n")) if _HEADER.match(line)]

    def _meaning_of(self, sentence: str) -> str | None:
        """An entry without slots is an exception to those with them."""
        approved = [entry for entry in self.covering(sentence) if entry.approved]
        fitting = [entry for entry in approved if not slots_in(entry.says)] or approved
        meanings = {entry.meaning_of(sentence): entry for entry in fitting}
        if len(meanings) > 1:
            places = " and ".join(self.place_of(self.entries.index(e)) for e in meanings.values())
            raise UsageError(f"{places} give {sentence!r} different meanings")
        return next(iter(meanings), None)


@lru_cache(maxsize=8)
def _read(path: Path, _content: bytes) -> ClaimsFile:
    """Every step of a flow looks at the file, so only a changed one is parsed again."""
    toml = TomlFile.read(path)
    tables = toml.data.get(TABLE, [])
    listed = isinstance(tables, list) and all(isinstance(table, dict) for table in tables)
    if odd := [key for key in toml.data if key != TABLE or not listed]:
        raise UsageError(f"{toml.locate(odd[:1])}: begin each entry with the line [[{TABLE}]]")
    file = ClaimsFile(path, toml.text)
    entries = tuple(_entry(file, index, table) for index, table in enumerate(tables))
    first_with: dict[str, int] = {}
    for index, entry in enumerate(entries):
        if (first := first_with.setdefault(wording_of(entry.says), index)) != index:
            raise UsageError(f"{file.place_of(index)}: says the same as {file.place_of(first)}")
    return ClaimsFile(path, toml.text, entries)


def _entry(file: ClaimsFile, index: int, table: dict[str, object]) -> Entry:
    try:
        return Entry.model_validate(table)
    except ValidationError as error:
        # A misspelt key explains the missing one.
        problem = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
        key = str(problem["loc"][0])
        raise UsageError(f"{file.place_of(index, key)}: {key}: {explain(problem, Entry)}") from None
