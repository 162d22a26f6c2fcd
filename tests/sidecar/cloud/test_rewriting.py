import pytest

from device_agent_protos.v1.rewrite_pb2 import RewriteRequest
from tests.support.cloud import screen_of
from tests.support.providers import rewrites
from tests.support.services import CENTRAL_TOKEN


def ask(bench, **fields):
    request = RewriteRequest(sentence="Das Radio läuft", cloud=bench.options(), **fields)
    return bench.tier.rewrite(request, bench.deadline())


@pytest.mark.parametrize("model", ["openai:a", "anthropic:a", "gemini:a"])
def test_each_provider_is_asked_with_no_picture(bench, provider, model):
    provider.play(rewrites("Radio  is\non"))
    assert ask(bench(model), region_names=["left temperature"]).means == "Radio is on"
    assert provider.requests[0].images == []
    assert "left temperature" in provider.requests[0].text


@pytest.mark.parametrize("pictures", [0, 1])
def test_an_upstream_is_asked_too(bench, central, monkeypatch, pictures):
    monkeypatch.setenv("DEVICE_AGENT_UPSTREAM_TOKEN", CENTRAL_TOKEN)
    provider, address = central
    provider.play(rewrites("Radio is on"))
    reply = ask(bench(f"sidecar:{address}"), screen=screen_of() if pictures else None)
    assert (reply.means, len(provider.requests[-1].images)) == ("Radio is on", pictures)
