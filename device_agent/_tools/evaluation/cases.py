"""Case files: JSON Lines, also as editors, spreadsheets and Windows leave them."""

import difflib
import json
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from device_agent._checking.options import check_claims
from device_agent._core.errors import UsageError
from device_agent._core.files import read_text
from device_agent._core.toml_file import explain

_MAX_BYTES = 256 * 2**20
# Between cases: blank lines, comments, and the commas and brackets of a JSON array.
_FILLER = re.compile(r"(?:[\s,\[\]\ufeff\x1e]+|(?:#|//)[^\n]*)*")
_LABELS = {"true": "pass", "passed": "pass", "false": "fail", "failed": "fail"}

_log = logging.getLogger(__name__)


def _label(value: Any) -> Any:
    word = str(value).strip().lower()
    return _LABELS.get(word, word)


def _tags(value: Any) -> Any:
    tags = re.split("[,;]", value) if isinstance(value, str) else value
    if not isinstance(tags, list):
        return value
    return tuple(dict.fromkeys(filter(None, (str(tag).strip() for tag in tags))))


class Case(BaseModel):
    model_config = ConfigDict(frozen=True)

    place: str
    """FILE:LINE."""
    id: Annotated[str | int, Field(union_mode="left_to_right")]
    image: Path
    claim: str
    hierarchy: Path | None = None
    expected: Annotated[Literal["pass", "fail"] | None, BeforeValidator(_label)] = None
    tags: Annotated[tuple[str, ...], BeforeValidator(_tags)] = ()
    context: str | None = None
    region: str | None = None
    critical: bool = False


def read_cases(path: Path, *, hierarchies: bool = True) -> list[Case]:
    """Checks the whole file, and that its pictures exist, before any case is judged."""
    cases = []
    unknown_keys: dict[str, str] = {}
    for line, value in _values(path):
        place = f"{path}:{line}"
        if not isinstance(value, dict):
            raise UsageError(f'{place}: a case is an object: {{"image": "...", "claim": "..."}}')
        fields = {key: item for key, item in value.items() if item not in (None, "")}
        if not hierarchies:
            fields.pop("hierarchy", None)
        for key in fields.keys() - Case.model_fields.keys():
            unknown_keys.setdefault(key, place)
        cases.append(_case({"id": f"line-{line}", **fields, "place": place}, path.parent))
    if not cases:
        raise UsageError(f"{path}: there are no cases in it")
    _warn_of_slips(unknown_keys)
    return cases


def _warn_of_slips(unknown_keys: dict[str, str]) -> None:
    """People keep notes of their own in cases, so only a likely misspelling is worth a word."""
    for key, place in unknown_keys.items():
        if guesses := difflib.get_close_matches(key, Case.model_fields, n=1, cutoff=0.8):
            _log.warning("%s: ignoring the key %a; did you mean %r?", place, key, guesses[0])


def _values(path: Path) -> Iterator[tuple[int, Any]]:
    """Each JSON value, with the line that it starts on."""
    text = read_text(path, max_bytes=_MAX_BYTES)
    decoder = json.JSONDecoder(object_pairs_hook=_without_conflicts)
    line, counted, end = 1, 0, 0
    while (start := _skip_filler(text, end)) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise UsageError(f"{path}:{line}: not valid JSON: {_problem(error)}") from None
        yield line, value


def _skip_filler(text: str, start: int) -> int:
    filler = _FILLER.match(text, start)
    return filler.end() if filler else start


def _without_conflicts(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    pairs = [(key.strip().lower(), value) for key, value in pairs]
    fields = dict(pairs)
    for key, value in pairs:
        if fields[key] is not value and fields[key] != value:
            raise ValueError(f"{key!r} is given twice")
    return fields


def _problem(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "nested too deeply"
    if not isinstance(error, json.JSONDecodeError):
        return str(error)
    hint = "; write / or \\\\ in a path" if "escape" in error.msg else ""
    return f"{error.msg.removesuffix(' at')} (line {error.lineno}, column {error.colno}){hint}"


def _case(fields: dict[str, Any], folder: Path) -> Case:
    place = fields["place"]
    for key in ("image", "hierarchy"):
        if isinstance(fields.get(key), str):
            fields[key] = _file(fields[key], folder, place)
    try:
        case = Case.model_validate(fields)
        check_claims([case.claim])
    except ValidationError as error:
        problem = error.errors()[0]
        said = "is missing or empty" if problem["type"] == "missing" else explain(problem, Case)
        raise UsageError(f'{place}: "{problem["loc"][0]}": {said}') from None
    except UsageError as error:
        raise UsageError(f"{place}: {error}", cause=error.cause) from None
    return case


def _file(written: str, folder: Path, place: str) -> Path:
    """A file written on Windows has backslashes."""
    for spelling in (written, written.strip().replace("\\", "/")):
        path = folder / os.path.expanduser(spelling)  # noqa: PTH111 (pathlib's raises)
        if os.path.isfile(path):  # noqa: PTH113 (pathlib's raises for an overlong name)
            return path
    raise UsageError(f"{place}: {path}: no such file")
