"""Opens tickets for a run's results, and applies people's decisions to them."""

import logging
from collections.abc import Callable
from dataclasses import replace

from device_agent._checking.trail import Trail
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._results.review.fingerprint import question_key
from device_agent._results.review.notifier import Notifier
from device_agent._results.review.ticket import Ticket
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.config import ReviewConfig
from device_agent._results.store.database import Database
from device_agent._results.store.history import RunKey
from device_agent_protos.clock import Deadline
from device_agent_protos.common.values import READ

_log = logging.getLogger(__name__)
_POLL_S = 0.2


class ReviewQueue:
    """The review tickets, as one run uses them."""

    def __init__(
        self, database: Database, settings: Settings, run: RunKey, *, now: Callable[[], float]
    ) -> None:
        self._config = settings.table("review", ReviewConfig)
        self._wait_s = settings.review_wait
        self._run = run
        self._tickets = Tickets(database, now=now)
        self._notifier = Notifier(self._tickets, self._config)

    def decision_for(self, claim: str, trail: Trail) -> Ticket | None:
        """Find the latest unexpired decision on this claim and this exact screen."""
        if not trail.observation or trail.over_time or trail.observation.frame.protected:
            return None
        decided = self._tickets.where(
            "subject = ? AND status IN ('confirmed', 'rejected') AND expires_at > ? "
            "ORDER BY decided_at DESC",
            (question_key(claim, trail), self._tickets.now()),
        )
        pixels = trail.observation.view.pixels
        reusable = (
            (one, one.fingerprint)
            for one in decided
            if one.fingerprint and one.fingerprint.reusable
        )
        return next(
            (one for one, fingerprint in reusable if fingerprint.is_identical(pixels)), None
        )

    def apply_decision(self, result: Result, trail: Trail) -> Result:
        """Replace the verdict with a person's earlier decision, if one applies."""
        # A local fail read something that the person's picture may not have held: a masked
        # clock, or a state in the hierarchy.
        read_here = result.verdict is Verdict.FAIL and result.decided_by in ("local", "hierarchy")
        if result.kind in ("action", READ) or read_here:
            return result
        decision = self.decision_for(result.claim, trail)
        return decision.answering(result) if decision else result

    def escalate(self, result: Result, trail: Trail) -> Result:
        """Open or join a ticket if the result needs a person, and announce it."""
        if result.verdict is Verdict.PASS or self._run.trial or not self._config.tickets:
            return result
        from device_agent._results.review.grouping import kind_of
        from device_agent._results.review.intake import open_or_join

        if not (kind := kind_of(result, trail)):
            return result
        ticket = open_or_join(
            self._tickets,
            result,
            trail,
            kind=kind,
            run_id=self._run.id,
            config=self._config,
            exact=self._wait_s > 0,
        )
        self._notifier.announce(ticket)
        return replace(result, ticket=ticket.id)

    def await_decision(self, result: Result, trail: Trail) -> Result:
        """Wait up to `review_wait` for a person to decide the result's ticket."""
        if not self._wait_s or result.ticket is None or result.decided_by == "human":
            return result
        ticket = self._tickets.get(result.ticket)
        if ticket.kind != "question":
            return result
        _log.warning(
            "waiting up to %g s for a person: device_agent review show %d", self._wait_s, ticket.id
        )
        deadline = Deadline.after(self._wait_s)
        while ticket.status == "open" and not deadline.expired:
            deadline.sleep(_POLL_S)
            ticket = self._tickets.get(ticket.id)
        return ticket.answering(result)

    def close(self) -> None:
        """Wait until the notifications are sent."""
        self._notifier.wait()
