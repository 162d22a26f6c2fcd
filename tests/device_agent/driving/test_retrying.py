import asyncio
import inspect
import urllib.error
import urllib.request

import grpc
import httpx2
import pytest
import requests

from device_agent._core.errors import DeviceError, UsageError
from device_agent._core.result import Result, Verdict
from device_agent._driving.retrying import retrying
from device_agent_protos.causes import Cause
from tests.support.providers import HANG_UP, ProviderServer, Status


def failing(*errors, **options):
    """A decorated function that raises these in turn and then works, and its calls."""
    calls = []

    @retrying(**{"first_delay_s": 0} | options)
    def work():
        calls.append(1)
        if len(calls) <= len(errors):
            raise errors[len(calls) - 1]
        return "done"

    return work, calls


def test_transient_errors_are_retried():
    work, calls = failing(TimeoutError(), DeviceError("gone", cause=Cause.LINK_LOST))
    assert (work(), len(calls)) == ("done", 3)


def test_the_last_error_is_raised_as_it_is():
    work, calls = failing(*[ConnectionResetError("reset")] * 5, attempts=4)
    with pytest.raises(ConnectionResetError):
        work()
    assert len(calls) == 4


def test_backoff_doubles_with_jitter():
    work, _ = failing(*[TimeoutError()] * 3, attempts=4, first_delay_s=1)
    waits = []
    work.retry_with(sleep=waits.append)()
    assert [low <= wait <= low * 1.5 for wait, low in zip(waits, (1, 2, 4), strict=True)] == [
        True
    ] * 3


def claim_error(verdict):
    with pytest.raises(Exception, match="claim") as caught:
        Result(claim="a claim", verdict=verdict, cause=Cause.MODEL_UNSURE).raise_unless_passed()
    return caught.value


@pytest.mark.parametrize(
    "error",
    [
        AssertionError("red"),
        claim_error(Verdict.FAIL),
        claim_error(Verdict.INCONCLUSIVE),
        DeviceError("the tap may have happened", cause=Cause.OUTCOME_UNKNOWN),
    ],
)
def test_a_verdict_or_an_unknown_outcome_is_never_retried_even_on_request(error):
    work, calls = failing(error, on=Exception)
    with pytest.raises(type(error)):
        work()
    assert len(calls) == 1


def test_other_errors_are_retried_only_on_request():
    with pytest.raises(KeyError):
        failing(KeyError())[0]()
    assert failing(KeyError(), on=KeyError)[0]() == "done"


def test_a_side_effect_is_repeated_only_when_nothing_was_sent():
    assert failing(ConnectionRefusedError(), side_effect=True)[0]() == "done"
    with pytest.raises(ConnectionResetError):
        failing(ConnectionResetError(), side_effect=True)[0]()


def test_an_async_function_stays_async_and_is_retried():
    errors = [TimeoutError()]

    @retrying(first_delay_s=0)
    async def double(number):
        if errors:
            raise errors.pop()
        return number * 2

    assert inspect.iscoroutinefunction(double)
    assert asyncio.run(double(4)) == 8


CLIENTS = {
    "requests": lambda url: requests.post(url, json={}, timeout=30).raise_for_status(),
    "httpx": lambda url: httpx2.post(url, json={}, timeout=30).raise_for_status(),
    "urllib": lambda url: urllib.request.urlopen(url, b"{}", timeout=30).close(),
}


@pytest.mark.parametrize("client", CLIENTS)
def test_http_errors_are_read_and_hints_honoured(client):
    replies = (Status(429, "", {"Retry-After": "7"}), HANG_UP, Status(404), Status(200))
    waits = []
    post = retrying(attempts=9, first_delay_s=0)(CLIENTS[client]).retry_with(sleep=waits.append)
    with ProviderServer(*replies) as server, pytest.raises(Exception, match="404"):
        post(f"{server.url}/messages")
    assert waits == [7, 0]


@pytest.mark.parametrize(
    "reply",
    [
        Status(429, {"error": {"type": "insufficient_quota"}}),
        Status(503, "", {"x-should-retry": "false"}),
        Status(503, "", {"Retry-After": "3600"}),
    ],
)
def test_a_permanent_failure_or_a_hint_beyond_the_timeout_ends_it(reply):
    with ProviderServer(reply) as server, pytest.raises(requests.HTTPError):
        retrying()(CLIENTS["requests"])(f"{server.url}/messages")
    assert len(server.requests) == 1


def test_an_unavailable_grpc_server_is_retried():
    waits = []
    with ProviderServer() as not_grpc:
        channel = grpc.insecure_channel(not_grpc.url.removeprefix("http://"))
        call = retrying()(lambda: channel.unary_unary("/a/b")(b"", timeout=30))
        with channel, pytest.raises(grpc.RpcError):
            call.retry_with(sleep=waits.append)()
    assert len(waits) == 2


def test_senseless_options_are_refused():
    with pytest.raises(UsageError):
        retrying(attempts=0)
