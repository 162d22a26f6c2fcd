"""A flow's table of examples, written in the flow or in a file beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from device_agent._driving.flows.csv_table import read_table
from device_agent._driving.flows.expressions import Variables
from device_agent._driving.flows.variables import names_used, substitute
from device_agent._driving.flows.yaml_file import YamlFile
from device_agent_protos.causes import Cause

MAX_EXAMPLES = 1000
_KEY = "examples"


@dataclass(frozen=True)
class Example:
    values: dict[str, str]
    place: str
    """`file:line`."""

    @property
    def label(self) -> str:
        """Only the first column: another may hold a secret."""
        return " ".join(next(iter(self.values.values())).split())


def examples_of(file: YamlFile, variables: Variables) -> list[Example]:
    """Its rows; none for a flow without a table."""
    if not isinstance(file.data, dict) or _KEY not in file.data:
        return []
    written = file.data[_KEY]
    try:
        if isinstance(written, str) and written.strip():
            path = file.beside(substitute(written, variables))
            rows = read_table(path, names_used(file.text))
            examples = [Example(values, f"{path}:{line}") for line, values in rows.items()]
        else:
            examples = list(_inline(file, written, variables))
    except ValueError as error:
        raise file.error((_KEY,), f"{_KEY}: {error}") from None
    if len(examples) > MAX_EXAMPLES:
        raise file.error((_KEY,), f"over the limit of {MAX_EXAMPLES:,} examples", Cause.TOO_LARGE)
    return examples


def _inline(file: YamlFile, rows: Any, variables: Variables) -> Iterator[Example]:
    if not rows or not isinstance(rows, list):
        raise ValueError("must be a CSV file's name, or a list of rows such as '- {city: Bonn}'")
    for at, row in enumerate(rows):
        if not (row and isinstance(row, dict) and all(isinstance(v, str) for v in row.values())):
            raise file.error((_KEY, at), "an example gives each column a text, as in {city: Bonn}")
        for column in sorted(row.keys() ^ rows[0].keys()):
            raise file.error((_KEY, at), f"{column!r} is not in every example")
        values = {column: substitute(row[column], variables) for column in rows[0]}
        yield Example(values, file.place((_KEY, at)))
