"""Reads a table of examples from CSV, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._core.files import read_text

# The csv module refuses a longer cell.
_MAX_BYTES = 128_000
# The first one serves a table of one column, whose cells may hold bare commas.
_SEPARATORS = "\t,;|"
_Row = tuple[int, list[str]]
"""A line's number and its cells."""


def read_table(path: Path, used: Collection[str]) -> dict[int, dict[str, str]]:
    """Each row by its line. A column is spelt as in `used`, whatever its case in the file."""
    spellings = {_folded(name): name for name in used}
    (line, header), *rows = _from_header_on(path, spellings)
    columns = [name if name in used else spellings.get(_folded(name), name) for name in header]
    for name in (name for at, name in enumerate(columns) if name and name in columns[:at]):
        raise UsageError(f"{path}:{line}: the column {name!r} is given twice")
    if not rows:
        raise UsageError(f"{path}:{line}: there is no row under the header")
    return {line: _named(columns, cells, f"{path}:{line}") for line, cells in rows}


def _from_header_on(path: Path, used: Collection[str]) -> list[_Row]:
    """The header is the first line that names the most variables.

    That tells it from a title above it, and tells which separator the spreadsheet wrote.
    """

    def named(row: _Row) -> int:
        return len({_folded(cell) for cell in row[1]}.intersection(used))

    def fit(rows: list[_Row]) -> tuple[int, int]:
        header = max(rows, key=named, default=(0, []))
        return named(header), len(header[1])

    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise UsageError(f"{path}: save the sheet as CSV (UTF-8)")
    text = re.sub(r"(?i)\Asep=.\n", "\n", read_text(path, max_bytes=_MAX_BYTES))
    # A quote that is not closed swallows this last line.
    rows = max((list(_rows(f"{text}\n.", separator)) for separator in _SEPARATORS), key=fit)
    if (last := rows.pop())[1] != ["."]:
        raise UsageError(f"{path}:{last[0]}: a double quote is not closed")
    if not rows:
        raise UsageError(f"{path}: the file is empty")
    return rows[rows.index(max(rows, key=named)) :]


def _rows(text: str, separator: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    for row in reader:
        if any(cells := [cell.strip() for cell in row]):
            yield line, cells
        line = reader.line_num + 1


def _named(columns: list[str], cells: list[str], place: str) -> dict[str, str]:
    width = max(at for at, name in enumerate(columns, 1) if name)
    if len(cells) < width or any(cells[width:]):
        hint = "; put a value that holds the separator in double quotes" * (len(cells) > width)
        raise UsageError(f"{place}: the header has {width} cells, and this row {len(cells)}{hint}")
    return {name: cell for name, cell in zip(columns, cells, strict=False) if name}


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.casefold())
