"""The outcome of one check."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "warning", "problem"]


@dataclass(frozen=True)
class Diagnosis:
    status: Status
    """Claims can be judged despite a warning, but not despite a problem."""
    check: str
    detail: str
    remedy: str = ""

    def __str__(self) -> str:
        line = f"{self.status:<8} {self.check:<11} {self.detail}"
        return f"{line}\n{'':<21}fix: {self.remedy}" if self.remedy else line
