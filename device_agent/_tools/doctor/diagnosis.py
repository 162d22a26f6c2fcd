"""Holds the outcome of one of `doctor`'s checks."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "warning", "problem"]


@dataclass(frozen=True)
class Diagnosis:
    """What was checked, how it went, and how to fix it."""

    status: Status
    """Claims can be judged despite a warning, but not despite a problem."""
    check: str
    detail: str
    remedy: str = ""

    def __str__(self) -> str:
        line = f"{self.status:<8} {self.check:<11} {self.detail}"
        return f"{line}\n{'':<21}fix: {self.remedy}" if self.remedy else line
