"""One thing that needs a person."""

import sqlite3
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from device_agent._core.result import Result, Verdict
from device_agent._results.review.fingerprint import ScreenFingerprint
from device_agent._results.store.config import Priority
from device_agent._results.store.stored import build, loads

Kind = Literal["question", "watch", "recovery", "breakage"]
"""A claim that its picture can answer; one about time, which no picture can; an action that gave
up; a device or a judge that was out of reach."""
Status = Literal["open", "confirmed", "rejected", "closed"]
PRIORITIES: tuple[Priority, ...] = ("high", "normal", "low")


@dataclass(frozen=True, kw_only=True)
class Ticket:
    id: int
    kind: Kind
    subject: str
    status: Status
    priority: Priority
    assignee: str
    opened_at: float
    last_seen_at: float
    repeats: int
    notified_at: float | None
    run: str
    result: Result
    fingerprint: ScreenFingerprint | None
    screen: int | None
    """The row of its picture; None without one, or once that is pruned."""
    decided_at: float | None
    decided_by: str | None
    expires_at: float | None
    note: str

    @classmethod
    def from_row(cls, row: sqlite3.Row) -> "Ticket":
        """Build a ticket from its row in the history."""
        fingerprint = loads(row["sight"]) if row["sight"] else None
        return build(cls, {**dict(row), "result": loads(row["result"]), "fingerprint": fingerprint})

    @property
    def title(self) -> str:
        """A breakage stands for every claim that ran into it."""
        return self.result.reason if self.kind == "breakage" else self.result.claim

    @property
    def answer(self) -> Verdict | None:
        return {"confirmed": Verdict.PASS, "rejected": Verdict.FAIL}.get(self.status)

    def is_expired(self, now: float) -> bool:
        return self.expires_at is not None and self.expires_at <= now

    def status_at(self, now: float) -> str:
        """Its status as people are shown it: a decision that no longer applies is `expired`."""
        return "expired" if self.is_expired(now) else self.status

    def answering(self, result: Result) -> Result:
        """The result as this ticket's decision has it."""
        if self.answer is None:
            return result
        note = f": {self.note}" if self.note else ""
        return replace(
            result,
            verdict=self.answer,
            confidence=1.0,
            decided_by="human",
            reason=f"{self.status} by {self.decided_by} in ticket {self.id}{note}",
            cause=None,
            leaning=None,
            stale=False,
            witnesses=("human",),
            ticket=self.id,
        )

    def to_json(self, now: float) -> dict[str, Any]:
        inner = ("subject", "fingerprint", "screen")
        shown = {key: value for key, value in asdict(self).items() if key not in inner}
        return shown | {"expired": self.is_expired(now)}
