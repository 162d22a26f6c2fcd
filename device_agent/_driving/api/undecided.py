"""Noticing `if not unit.check(...)` on a claim that was neither true nor false."""

from collections.abc import Callable
from dataclasses import fields

from device_agent._core.result import Result


class Undecided(Result):
    """False like any result but a pass, but it tells when it has been taken for a no."""

    _on_use: Callable[[], None] | None = None

    @classmethod
    def of(cls, result: Result, on_use: Callable[[], None]) -> "Undecided":
        copy = cls(**{field.name: getattr(result, field.name) for field in fields(Result)})
        object.__setattr__(copy, "_on_use", on_use)
        return copy

    def __bool__(self) -> bool:
        if self._on_use:
            self._on_use()
        return False
