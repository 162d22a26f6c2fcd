"""Turns every request to stop into one KeyboardInterrupt, so that clean-up runs.

Only a second Ctrl-C cuts the clean-up short. SIGTERM and SIGHUP often come twice, once to the
process and once to its group, so a repeat of those means nothing.
"""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

INTERRUPTED = "the run was interrupted"
EXIT_CODE = 130
# Windows has SIGBREAK in place of SIGHUP.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@dataclass
class _Handler:
    owner: int = field(default_factory=os.getpid)
    was_asked: bool = False
    is_postponing: bool = False
    is_pending: bool = False

    def __call__(self, number: int, _: object) -> None:
        if os.getpid() != self.owner and number != signal.SIGINT:
            # A test's forked child has nothing of ours to clean up.
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        is_first, self.was_asked = not self.was_asked, True
        if is_first and self.is_postponing:
            self.is_pending = True
        elif is_first or number == signal.SIGINT:
            raise KeyboardInterrupt


@contextmanager
def interruptible() -> Iterator[None]:
    """Handle the signals in this block, except any that is ignored (by nohup) or has a handler."""
    handler = _installed() or _Handler()
    with ExitStack() as undo:
        for number in _SIGNALS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                undo.callback(signal.signal, number, signal.signal(number, handler))
        yield


@contextmanager
def cleaning_up() -> Iterator[None]:
    """Postpone a first request to stop until this block has ended."""
    handler = _installed()
    if handler is None or handler.is_postponing:
        yield
        return
    handler.is_postponing = True
    try:
        yield
    finally:
        handler.is_postponing = False
        if handler.is_pending:
            handler.is_pending = False
            raise KeyboardInterrupt


def _installed() -> _Handler | None:
    handlers = map(signal.getsignal, _SIGNALS)
    return next((handler for handler in handlers if isinstance(handler, _Handler)), None)
