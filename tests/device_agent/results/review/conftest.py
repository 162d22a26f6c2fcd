import threading

import pytest

from device_agent._core.settings import load_settings
from device_agent._results.review.server import ReviewServer
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.database import Database
from tests.support.browser import browser, page  # noqa: F401
from tests.support.records import doubt, record, trail


@pytest.fixture
def tickets(home):
    record(doubt("first"), doubt("second"), seen=trail())
    with Database(home) as database:
        yield Tickets(database)


@pytest.fixture
def server(tickets):
    with ReviewServer(tickets, load_settings(), port=0, reviewer="qa", expire_days=30) as serving:
        threading.Thread(target=serving.serve_forever, args=(0.02,), daemon=True).start()
        yield serving
        serving.shutdown()
