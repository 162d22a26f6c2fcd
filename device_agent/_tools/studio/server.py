"""Serves the studio's page, and passes its calls on."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings
from device_agent._driving.actions.validation import build
from device_agent._results.pages.server import PageServer, Reply
from device_agent._tools.studio import calls
from device_agent._tools.studio.bench import open_bench
from device_agent._tools.studio.draft import Draft
from device_agent._tools.studio.page_data import Data
from device_agent._tools.studio.studio import Studio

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
    def __init__(self, studio: Studio, *, port: int) -> None:
        self._studio = studio
        super().__init__(files(__package__) / "page", port=port, command="studio")

    def answer(self, method: str, path: str, body: str) -> Reply | None:
        if method != "POST" or path not in _CALLS:
            return None
        kind, method_of_studio = _CALLS[path]
        return Reply.json(method_of_studio(self._studio, build(kind, _values(body))))


@contextmanager
def open_studio(
    settings: Settings,
    draft: Draft,
    *,
    port: int = 0,
    image: Path | None = None,
    hierarchy: Path | None = None,
) -> Iterator[StudioServer]:
    """Open the bench on the thread that will drive it, and a server for its page."""
    with ThreadPoolExecutor(1) as worker, ExitStack() as opened:
        try:
            opening = open_bench(settings, image, hierarchy)
            bench = worker.submit(opened.enter_context, opening).result()
            with StudioServer(Studio(bench, draft, worker), port=port) as server:
                yield server
        finally:
            worker.submit(opened.close).result()


def _values(body: str) -> dict[str, Any]:
    try:
        return dict(json.loads(body))
    except (ValueError, TypeError, RecursionError):
        raise UsageError("the page is out of date; reload it") from None
