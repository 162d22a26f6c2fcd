"""Printing. Screen text, claims and model replies stay text on any console."""

import io
import json
import os
import re
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

    from device_agent._core.result import Result

# Escape sequences and direction overrides on a screen must not drive the terminal.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
VERDICT_COLOURS = {"pass": "green", "fail": "red", "inconclusive": "yellow", "error": "magenta"}


def make_streams_lenient() -> None:
    """A legacy console then shows an escape for what it cannot encode, instead of crashing."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def plain(text: str) -> str:
    """Text that is safe to print."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def console(*, stderr: bool = False) -> "Console":
    """For tables and progress bars. It reads no markup; style text with `rich.text.Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def print_error(message: str) -> None:
    print(f"error: {plain(message)}", file=sys.stderr)


def print_json(value: Any) -> None:
    """One line. ASCII, so that no console's code page can damage it."""
    print(json.dumps(value, default=str), flush=True)


def print_result(result: "Result", *, as_json: bool = False) -> None:
    if as_json:
        print_json(result.to_json())
        return
    import typer

    from device_agent._core.reading import Reading

    text = result.text if isinstance(result, Reading) else None
    word = result.verdict.upper() if text is None else "READ"
    label = typer.style(word, fg=VERDICT_COLOURS[result.verdict], bold=True)
    how = [f"{result.elapsed_ms} ms"]
    if result.decided_by:
        how.insert(0, f"{result.decided_by}, confidence {result.confidence:.3f}")
    if result.source == "adb":
        how.append(f"pixels and {result.hierarchy}" if result.hierarchy else "pixels alone")
    lines = [f"{label}  {plain(result.claim)}", f"  {plain(result.reason)} ({'; '.join(how)})"]
    if text is not None:
        lines[1:1] = [f"  = {plain(line)}".rstrip() for line in text.split("\n")]
    if result.means:
        lines.insert(1, f"  means: {plain(result.means)}")
    lines += [f"    {plain(step)}" for step in result.explanation]
    if result.evidence:
        lines.append(f"  evidence: {plain(result.evidence)}")
    if result.ticket:
        lines.append(f"  review:   device_agent review show {result.ticket}")
    typer.echo("\n".join(lines), color=False if os.environ.get("NO_COLOR") else None)
