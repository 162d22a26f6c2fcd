import json
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from device_agent._core.settings import load_settings
from device_agent._driving.actions.step_context import StepContext
from device_agent._tools.studio.bench import open_bench
from device_agent._tools.studio.draft import Draft
from device_agent._tools.studio.server import StudioServer
from device_agent_protos.pictures import encode_png
from tests.support.browser import browser, page  # noqa: F401


class Caller:
    """Makes the calls that the page would."""

    def __init__(self, server):
        self.server = server
        self.screen = ""
        self.bench = self("start")
        self.screen = self.bench["first"]

    def send(self, path, body, method="POST", **headers):
        with closing(HTTPConnection(*self.server.server_address, timeout=120)) as connection:
            headers = {"X-Page-Token": self.server.token, **headers}
            connection.request(method, f"/{path}", body, headers)
            response = connection.getresponse()
            return response.status, json.load(response)

    def __call__(self, path, **values):
        status, reply = self.send(path, json.dumps({"screen": self.screen, **values}))
        assert status == 200, reply
        return reply

    def refusal(self, path, **values):
        status, reply = self.send(path, json.dumps({"screen": self.screen, **values}))
        assert status == 400, reply
        return reply["error"]

    def step(self, path, **values):
        """Does something that passes, and gives the step as it is saved, with any weakness."""
        flow = self(path, **values)["flow"]
        assert flow["steps"][-1]["verdict"] == "pass", flow["steps"][-1]
        written = " ".join(flow["text"].rpartition("\n  - ")[2].split())
        weakness = flow["steps"][-1]["weakness"]
        return f"{written} ({weakness})" if weakness else written


@pytest.fixture
def open_on(sidecar_address, monkeypatch):
    """Opens a studio with these settings, and gives its `Caller`."""
    # The simulator reacts at once, so a touch with no effect need not be watched for a second.
    monkeypatch.setitem(StepContext.sending.__kwdefaults__, "effect_s", 0.1)
    with ExitStack() as stack:

        def start(image=None, **settings):
            bench = stack.enter_context(open_bench(load_settings(**settings), image, None))
            server = stack.enter_context(StudioServer(bench, Draft(Path("flow.yaml")), port=0))
            running = threading.Thread(target=server.run, daemon=True)
            running.start()
            stack.callback(running.join)
            stack.callback(server.turns.stop)
            return Caller(server)

        yield start


@pytest.fixture
def studio(car, open_on):
    return open_on()


@pytest.fixture
def shot(car):
    """A screenshot of the settings page."""
    car.state.open("settings")
    Path("shot.png").write_bytes(encode_png(car.pixels()))
    return Path("shot.png")
