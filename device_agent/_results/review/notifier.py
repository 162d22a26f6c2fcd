"""Telling people of a new ticket, through apprise."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._results.review.ticket import PRIORITIES, Ticket
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.config import ReviewConfig

_log = logging.getLogger(__name__)
_HOUR_S = 3600
_WAIT_S = 20.0
# Each repeat of an unannounced ticket would otherwise wait for a dead service again.
_RETRY_EVERY = 10


class Notifier:
    def __init__(self, tickets: Tickets, config: ReviewConfig) -> None:
        self._tickets = tickets
        self._config = config
        self._lock = threading.Lock()
        self._pending: list[int] = []
        self._sender: threading.Thread | None = None

    def announce(self, ticket: Ticket) -> None:
        """Sends in the background, so that a slow service holds up no test."""
        if not self.is_due(ticket) or ticket.repeats % _RETRY_EVERY:
            return
        with self._lock:
            self._pending.append(ticket.id)
            if self._sender is None:
                self._sender = threading.Thread(target=self._drain, name="notifier", daemon=True)
                self._sender.start()

    def wait(self) -> None:
        if sender := self._sender:
            sender.join(_WAIT_S)
            if sender.is_alive():
                _log.warning("gave up waiting for a notification; see device_agent review notify")

    def is_due(self, ticket: Ticket) -> bool:
        urgent = PRIORITIES.index(ticket.priority) <= PRIORITIES.index(self._config.notify_priority)
        return bool(self._config.notify) and urgent and ticket.notified_at is None

    def send(self, ticket: Ticket) -> None:
        """Raises if no service took it. One that is down does not silence the others."""
        screen = self._tickets.screen(ticket.id) if self._config.notify_picture else None
        problems = [
            # The URL holds a token, so it is named by its position.
            f"review.notify: entry {position} {problem}"
            for position, url in enumerate(self._config.notify, start=1)
            if (problem := _post(url.get_secret_value(), ticket, screen.png if screen else None))
        ]
        if len(problems) == len(self._config.notify):
            raise DeviceAgentError("; ".join(problems))
        self._tickets.change(ticket.id, notified_at=self._tickets.now())
        for problem in problems:
            _log.warning("%s", problem)

    def _drain(self) -> None:
        while (number := self._next()) is not None:
            try:
                if self.is_due(ticket := self._tickets.get(number)):
                    self._check_allowance(ticket)
                    self.send(ticket)
            except Exception as error:
                _log.warning("ticket %d is open, but was not announced: %s", number, error)

    def _next(self) -> int | None:
        with self._lock:
            if self._pending:
                return self._pending.pop(0)
            self._sender = None
            return None

    def _check_allowance(self, ticket: Ticket) -> None:
        """An outage opens a ticket for every claim, which must not flood a channel."""
        limit, since = self._config.notify_per_hour, self._tickets.now() - _HOUR_S
        sent = self._tickets.where("notified_at > ? LIMIT ?", (since, limit))
        if len(sent) >= limit and ticket.priority != "high":
            raise DeviceAgentError(f"{limit} were sent in the last hour (review.notify_per_hour)")


def _post(url: str, ticket: Ticket, png: bytes | None) -> str | None:
    """What went wrong, if anything."""
    try:
        import apprise
        from apprise.attachment.memory import AttachMemory
    except ImportError:
        raise UsageError("notifications need `pip install 'device_agent[notify]'`") from None
    service = apprise.Apprise()
    with _silenced(logging.getLogger("apprise")):  # it would log a mistyped URL, token and all
        if not service.add(url):
            return "is not an apprise URL"
    accepted = service.notify(
        title=f"device_agent ticket {ticket.id} ({ticket.priority} priority)",
        body=_message(ticket),
        body_format=apprise.NotifyFormat.TEXT,
        notify_type=apprise.NotifyType.WARNING,
        attach=AttachMemory(png, f"ticket-{ticket.id}.png", "image/png") if png else None,
    )
    return None if accepted else "did not accept the notification"


@contextmanager
def _silenced(logger: logging.Logger) -> Iterator[None]:
    logger.addFilter(drop := lambda _: False)
    try:
        yield
    finally:
        logger.removeFilter(drop)


def _message(ticket: Ticket) -> str:
    import platform

    lines = [
        ticket.result.describe(),
        f"  Assignee: {ticket.assignee or 'nobody'}",
        f"On {platform.node()}:",
        f"  device_agent review show {ticket.id}",
        f"  device_agent report {ticket.run}",
    ]
    return "\n".join(lines)
