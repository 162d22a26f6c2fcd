"""What a program on the simulated device is given."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from device_agent._simulator.device import SimulatedDevice

Sink = Callable[[bytes], object]


class Exit(Exception):
    """Ends a program with a line on stderr."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


@dataclass
class Process:
    device: SimulatedDevice
    hung_up: threading.Event
    stdout: Sink
    stderr: Sink
    stdin: bytes = b""
    args: list[str] = field(default_factory=list)

    def print(self, *lines: str) -> None:
        if lines:
            self.stdout("".join(f"{line}\n" for line in lines).encode("utf-8", "replace"))

    def complain(self, line: str) -> None:
        self.stderr(f"{line}\n".encode())

    def option(self, *names: str) -> str | None:
        """Takes an option and its value out of the arguments."""
        for index, argument in enumerate(self.args[:-1]):
            if argument in names:
                self.args.pop(index)
                return self.args.pop(index)
        return None

    def flag(self, *names: str) -> bool:
        """Takes a flag out of the arguments."""
        before = len(self.args)
        self.args = [argument for argument in self.args if argument not in names]
        return len(self.args) < before

    @property
    def operands(self) -> list[str]:
        return [argument for argument in self.args if not argument.startswith("-")]

    @contextmanager
    def taking(self, seconds: float) -> Iterator[None]:
        """The block lasts at least this long, however fast the host is."""
        until = time.monotonic() + seconds
        yield
        self.hung_up.wait(until - time.monotonic())


Program = Callable[[Process], int | None]
