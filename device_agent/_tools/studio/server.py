"""Serves the studio's page, and passes its calls on."""

import json
import threading
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._driving.actions.validation import build
from device_agent._results.pages.server import PageServer, Reply
from device_agent._tools.studio import calls
from device_agent._tools.studio.bench import Bench
from device_agent._tools.studio.draft import Draft
from device_agent._tools.studio.page_data import Data
from device_agent._tools.studio.studio import Studio
from device_agent._tools.studio.turns import Turns

_POLL_S = 0.1
_CALLS: dict[str, tuple[type[calls.Call], Callable[[Studio, Any], Data]]] = {
    "/start": (calls.Call, Studio.start),
    "/picture": (calls.Glance, Studio.picture),
    "/model": (calls.Call, Studio.model),
    "/judge": (calls.Claim, Studio.judge),
    "/propose": (calls.Selection, Studio.propose),
    "/touch": (calls.Touch, Studio.touch),
    "/type": (calls.Typing, Studio.type),
    "/key": (calls.Key, Studio.key),
    "/expect": (calls.Claim, Studio.expect),
    "/play": (calls.OneStep, Studio.play),
    "/rewind": (calls.Call, Studio.rewind),
    "/hide": (calls.OneStep, Studio.hide),
    "/order": (calls.Order, Studio.order),
    "/save": (calls.Saving, Studio.save),
    "/area": (calls.Area, Studio.area),
}


class StudioServer(PageServer):
    def __init__(self, bench: Bench, draft: Draft, *, port: int) -> None:
        self.turns = Turns()
        self._studio = Studio(bench, draft, self.turns)
        super().__init__(files(__package__) / "page", port=port, command="studio")

    def run(self) -> None:
        """Serve the page, and drive the device from this thread, until `turns` is stopped."""
        threading.Thread(target=self.serve_forever, args=(_POLL_S,), daemon=True).start()
        try:
            self.turns.serve()
        finally:
            self.shutdown()

    def answer(self, method: str, path: str, body: str) -> Reply | None:
        if method != "POST" or path not in _CALLS:
            return None
        kind, method_of_studio = _CALLS[path]
        return Reply.json(method_of_studio(self._studio, build(kind, _values(body))))


def _values(body: str) -> dict[str, Any]:
    try:
        return dict(json.loads(body))
    except (ValueError, TypeError, RecursionError):
        raise UsageError("the page is out of date; reload it") from None
