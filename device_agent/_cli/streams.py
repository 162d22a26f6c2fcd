"""Keeps a reader that goes away, such as `head` or a closed terminal, from breaking a command."""

import errno
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

from device_agent._cli.output import print_error


class _Stream:
    """Discards all output from the first write that fails."""

    def __init__(self, stream: TextIO, *, interrupts: bool) -> None:
        self._stream, self._interrupts = stream, interrupts

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guard():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guard():
            self._stream.flush()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._interrupts:
                if error.errno == errno.ENOSPC:
                    print_error(f"cannot write the output: {error.strerror}")
                signal.raise_signal(signal.SIGTERM)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Make the loss of stdout an interruption. Typer would exit with 1, as for a failed claim."""
    # Either is None if it was closed from the start.
    out: Any = sys.stdout and _Stream(sys.stdout, interrupts=True)
    err: Any = sys.stderr and _Stream(sys.stderr, interrupts=False)
    with redirect_stdout(out), redirect_stderr(err):
        try:
            yield
        finally:
            print(end="", flush=True)
