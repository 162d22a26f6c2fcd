"""Withdraws a decision, so that no confirmation of that claim on that screen is left."""

from device_agent._core.errors import UsageError
from device_agent._results.review.fingerprint import are_equal
from device_agent._results.review.ticket import Ticket
from device_agent._results.review.tickets import Tickets

_REOPENED = {"status": "open", "decided_at": None, "decided_by": None, "expires_at": None}


def undo(tickets: Tickets, number: int, *, decided_at: float | None = None) -> list[Ticket]:
    """Reopen the ticket and its confirmed twins, and return them.

    `decided_at` names the decision that the caller saw. A later one is left alone.
    """
    with tickets.database.transaction():
        ticket = tickets.get(number)
        if ticket.status == "open":
            raise UsageError(f"ticket {number} is open, so there is nothing to undo")
        if decided_at is not None and decided_at != ticket.decided_at:
            raise UsageError(
                f"ticket {number} has since been {ticket.status} by {ticket.decided_by}; "
                "nothing was undone"
            )
        twins = _confirmed_twins(tickets, ticket)
        for twin in twins:
            _refuse_to_overrule(ticket, twin)
        return [tickets.change(one.id, **_REOPENED, note="") for one in (ticket, *twins)]


def _confirmed_twins(tickets: Tickets, ticket: Ticket) -> list[Ticket]:
    """The other tickets through which the claim would pass on a screen that this one covers."""
    if ticket.answer is None:
        return []
    others = tickets.where(
        "subject = ? AND status = 'confirmed' AND expires_at > ? AND id != ? ORDER BY id",
        (ticket.subject, tickets.now(), ticket.id),
    )
    return [other for other in others if _cover_one_screen(tickets, ticket, other)]


def _cover_one_screen(tickets: Tickets, one: Ticket, other: Ticket) -> bool:
    first, second = tickets.screen(one.id), tickets.screen(other.id)
    if not (first and second and one.fingerprint and other.fingerprint):
        return False
    ignored = (*one.fingerprint.ignored, *other.fingerprint.ignored)
    return other.fingerprint.reusable and are_equal(first.pixels(), second.pixels(), ignored)


def _refuse_to_overrule(ticket: Ticket, twin: Ticket) -> None:
    if twin.decided_by != ticket.decided_by and (twin.decided_at or 0) > (ticket.decided_at or 0):
        raise UsageError(
            f"{twin.decided_by} has since confirmed the same screen in ticket {twin.id}, "
            "so the claim would still pass; undo that first"
        )
