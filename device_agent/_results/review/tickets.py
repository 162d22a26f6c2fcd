"""The tickets in the history, and what people do with them."""

import time
from collections.abc import Callable
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._results.review.screens import TicketScreen
from device_agent._results.review.ticket import Status, Ticket
from device_agent._results.store.config import Priority
from device_agent._results.store.database import Database, Values, storable
from device_agent._results.store.history import DAY_S

_MOST_URGENT_FIRST = "CASE priority WHEN 'high' THEN 0 WHEN 'normal' THEN 1 ELSE 2 END, id"
_MAX_ROW_ID = 2**63 - 1


class Tickets:
    def __init__(self, database: Database, *, now: Callable[[], float] = time.time) -> None:
        self.database = database
        self.now = now

    def where(self, condition: str, values: Values = ()) -> list[Ticket]:
        rows = self.database.rows(f"SELECT * FROM tickets WHERE {condition}", values)
        return [Ticket.from_row(row) for row in rows]

    def get(self, number: int) -> Ticket:
        if 0 < number <= _MAX_ROW_ID and (found := self.where("id = ?", (number,))):
            return found[0]
        raise UsageError(f"there is no ticket {number}")

    def open(self, *, limit: int = -1) -> list[Ticket]:
        return self.where(f"status = 'open' ORDER BY {_MOST_URGENT_FIRST} LIMIT ?", (limit,))

    def count_open(self) -> int:
        return int(self.database.rows("SELECT count(*) FROM tickets WHERE status = 'open'")[0][0])

    def settled(self, *, limit: int = -1) -> list[Ticket]:
        """The latest first."""
        return self.where("status != 'open' ORDER BY decided_at DESC LIMIT ?", (limit,))

    def screen(self, number: int) -> TicketScreen | None:
        query = (
            "SELECT png, hierarchy FROM tickets t JOIN screens s ON s.id = screen WHERE t.id = ?"
        )
        row = self.database.row(query, (number,))
        return TicketScreen(*row) if row else None

    def settle(
        self, number: int, status: Status, *, by: str, note: str = "", expire_days: float
    ) -> Ticket:
        with self.database.transaction():
            ticket = self.get(number)
            if ticket.status != "open":
                raise UsageError(
                    f"ticket {number} was already {ticket.status} by {ticket.decided_by}; "
                    "undo that first"
                )
            if status != "closed" and ticket.kind != "question":
                raise UsageError(
                    f"ticket {number} cannot be decided from a picture; close it once it is fixed"
                )
            if status != "closed" and ticket.screen is None:
                raise UsageError(f"ticket {number} cannot be decided: its picture was pruned")
            now = self.now()
            expires_at = None if status == "closed" else now + expire_days * DAY_S
            return self.change(
                number,
                status=status,
                decided_at=now,
                decided_by=by,
                expires_at=expires_at,
                note=note,
            )

    def assign(self, number: int, *, assignee: str | None, priority: Priority | None) -> Ticket:
        ticket = self.get(number)
        assignee = ticket.assignee if assignee is None else assignee
        return self.change(number, assignee=assignee, priority=priority or ticket.priority)

    def change(self, number: int, **columns: Any) -> Ticket:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        values = [*map(storable, columns.values()), number]
        with self.database.transaction() as connection:
            connection.execute(f"UPDATE tickets SET {assignments} WHERE id = ?", values)
            return self.get(number)
