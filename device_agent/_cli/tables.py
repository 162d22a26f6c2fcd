"""Tables for a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Column, Table
from rich.text import Text

from device_agent._cli.output import console, plain

# A pipe has no width to fit, and a wrapped row would defeat grep.
_PIPE_WIDTH = 400


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[str | Text]], *, numeric: Sequence[str] = ()
) -> None:
    columns = (
        Column(name, justify="right", no_wrap=True)
        if name in numeric
        else Column(name, overflow="fold")
        for name in headers
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else Text(plain(cell)) for cell in row))
    terminal = console()
    if not terminal.is_terminal:
        terminal.width = _PIPE_WIDTH
    terminal.print(table)
