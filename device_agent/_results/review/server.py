"""Answers the calls of the review page."""

import re
from importlib.resources import files

from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings
from device_agent._results.pages.server import PageServer, Reply
from device_agent._results.review.page_data import comparison_picture, ticket_list
from device_agent._results.review.proposal_calls import answer_about_proposals
from device_agent._results.review.ticket import Status
from device_agent._results.review.tickets import Tickets
from device_agent._results.review.undo import undo

_STATUSES: dict[str, Status] = {"confirm": "confirmed", "reject": "rejected", "close": "closed"}


class ReviewServer(PageServer):
    def __init__(
        self, tickets: Tickets, settings: Settings, *, port: int, reviewer: str, expire_days: float
    ) -> None:
        self.tickets = tickets
        self.settings = settings
        self.reviewer = reviewer
        self.expire_days = expire_days
        super().__init__(files(__package__) / "page", port=port, command="review serve")

    def answer(self, method: str, path: str, body: str) -> Reply | None:
        tickets = self.tickets
        found = re.fullmatch(r"/tickets/(\d{1,18})/([a-z-]+)", path)
        number, action = (int(found[1]), found[2]) if found else (0, path)
        match method, action:
            case "GET", "/tickets":
                return Reply.json(ticket_list(tickets))
            case "GET", "picture" if screen := tickets.screen(number):
                return Reply(screen.png, "image/png")
            case "GET", "last-pass" if picture := comparison_picture(tickets.get(number)):
                return Reply(picture.read_bytes(), "image/jpeg")
            case "POST", "undo":
                reopened = undo(tickets, number, decided_at=_decided_at(body))
                return Reply.json(ticket_list(tickets) | {"reopened": [one.id for one in reopened]})
            case "POST", "confirm" | "reject" | "close":
                by, days = self.reviewer, self.expire_days
                tickets.settle(number, _STATUSES[action], by=by, note=body, expire_days=days)
                return Reply.json(ticket_list(tickets))
        return answer_about_proposals(method, path, tickets, self.settings)


def _decided_at(body: str) -> float:
    try:
        return float(body)
    except ValueError:
        raise UsageError("the page is out of date; reload it") from None
