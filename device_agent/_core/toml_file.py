"""TOML files whose mistakes are reported with the file, the line and the key."""

import difflib
import re
import tomllib
import typing
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from device_agent._core.errors import UsageError
from device_agent._core.files import BACKSLASH_HINT, odd_space_in, read_text, single_backslash_in

_MAX_BYTES = 2**20
_KEY = re.compile(r"""\s*[\w.-]+\s*=\s*[^'\s]""")


@dataclass(frozen=True)
class TomlFile:
    path: Path
    text: str
    data: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> "TomlFile":
        text = read_text(path, max_bytes=_MAX_BYTES)
        try:
            file = cls(path, text, tomllib.loads(text))
        except RecursionError:
            raise UsageError(f"{path}: nested too deeply") from None
        except tomllib.TOMLDecodeError as error:
            found = re.search(r" \(at line (\d+), column \d+\)", str(error))
            line = int(found[1]) if found else len(text.splitlines())
            problem = str(error).replace(found[0], "") if found else str(error)
            problem = _hint("".join(text.split("\n")[line - 1 : line]), problem)
            raise UsageError(f"{path}:{line}: not valid TOML: {problem}") from error
        for number, written in enumerate(text.split("\n"), 1):
            if _KEY.match(written) and (hint := single_backslash_in(written.partition(" #")[0])):
                raise UsageError(f"{path}:{number}: {hint}")
        return file

    def locate(self, keys: Sequence[str | int]) -> str:
        """`file:line: dotted.key`. tomllib keeps no positions, so the text is searched."""
        names = [key for key in keys if isinstance(key, str)]
        lines, at = self.text.split("\n"), None
        for name in names:
            spelt = re.escape(name).replace("_", "[_-]")
            defines = re.compile(rf"""^[^#]*?(?<![\w-])["']?{spelt}["']?\s*[=.\]]""", re.I)
            later = range(at or 0, len(lines))
            at = next((number for number in later if defines.search(lines[number])), at)
        place = str(self.path) if at is None else f"{self.path}:{at + 1}"
        return f"{place}: {'.'.join(names)}" if names else place


def explain(problem: ErrorDetails, model: type[BaseModel]) -> str:
    """One validation error in plain words, with a guess at a misspelt key."""
    if problem["type"] != "extra_forbidden":
        message = problem["msg"].removeprefix("Value error, ").replace("valid tuple", "list")
        return message[:1].lower() + message[1:]
    key = str(problem["loc"][-1]).lower().replace("-", "_")
    guesses = difflib.get_close_matches(key, set(_keys_of(model)), n=1)
    return f"unknown key; did you mean {guesses[0]!r}?" if guesses else "unknown key"


def _hint(line: str, problem: str) -> str:
    unquoted = re.sub(r"""'[^']*'|"[^"]*"|#.*""", "", line)
    if curly := re.search("[“”„‘’]", unquoted):
        return f"{curly[0]} is a curly quote; type a straight one, \" or '"
    if "\\" in line and re.search(r"hex value|Unescaped|Escaped|Illegal|Unterminated", problem):
        return single_backslash_in(line) or BACKSLASH_HINT
    return odd_space_in(line) or problem


def _keys_of(annotation: Any) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _keys_of(field.annotation)
    for argument in typing.get_args(annotation):
        yield from _keys_of(argument)
