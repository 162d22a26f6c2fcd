"""What a reviewer is told about a ticket, in the terminal and on the page."""

from device_agent._core.result import Attempt, Verdict
from device_agent._results.review.ticket import Ticket
from device_agent._results.wording import count, moment


def facts_of(ticket: Ticket, now: float) -> dict[str, str]:
    result, fingerprint = ticket.result, ticket.fingerprint
    again = f", and {count(ticket.repeats, 'time')} more, last {moment(ticket.last_seen_at)}"
    facts = {
        "Decision": _decision(ticket, now),
        "Means": result.means,
        "Expected": result.expected,
        "Seen": result.seen,
        "Reason": result.reason != result.seen and result.reason,
        "Result": f"{result.verdict} ({result.cause})" if result.cause else result.verdict,
        "Region": result.region,
        "Context": fingerprint and fingerprint.context,
        "Looked at": " / ".join(filter(None, (result.device, result.profile))),
        "Happened": moment(ticket.opened_at) + (again if ticket.repeats else ""),
        "Assignee": ticket.assignee,
        "Evidence": result.evidence,
        "Report": f"device_agent report {ticket.run}",
    }
    return {name: str(value) for name, value in facts.items() if value}


def attempts_of(ticket: Ticket) -> list[str]:
    return [
        f"{one.model}, {one.cause or one.verdict}: {_said(one)}" for one in ticket.result.attempts
    ]


def _said(attempt: Attempt) -> str:
    """A reply that could not be used is shown whole, since a person may still read it."""
    if attempt.verdict is Verdict.ERROR:
        return " ".join(filter(None, (attempt.detail, attempt.reply)))
    return attempt.detail or attempt.reply


def _decision(ticket: Ticket, now: float) -> str:
    if ticket.decided_at is None:
        return ""
    words = f"{ticket.status} by {ticket.decided_by}, {moment(ticket.decided_at)}"
    if ticket.fingerprint and ticket.answer and not ticket.fingerprint.reusable:
        words += "; it answers no later run, since the picture hides what the claim is about"
    elif ticket.expires_at:
        words += f"; {'expired' if ticket.is_expired(now) else 'until'} {moment(ticket.expires_at)}"
    return f"{words}\n{ticket.note}".strip()
