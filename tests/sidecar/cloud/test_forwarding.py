"""The `sidecar` provider, against a second real sidecar."""

import json

import pytest

from device_agent_protos import pictures
from device_agent_protos.causes import Cause
from device_agent_protos.clock import SYSTEM_CLOCK
from device_agent_protos.geometry import Box
from device_agent_protos.v1.action_pb2 import Action, ChooseActionRequest
from device_agent_protos.v1.perception_pb2 import LocateRequest
from device_agent_protos.v1.verdict_pb2 import DECIDER_CACHE
from tests.support.cloud import Bench, outcome, screen_of
from tests.support.judging import lines
from tests.support.providers import KEY, Status, chooses, finds, reads, says
from tests.support.services import CENTRAL_TOKEN, free_port

FRESH = {"bypass_cache": True}


@pytest.fixture
def provider(central):
    """Only the central sidecar knows its address and key."""
    central[0].requests.clear()
    central[0].play(says("pass"))
    return central[0]


@pytest.fixture
def upstream(central, monkeypatch):
    monkeypatch.setenv("DEVICE_AGENT_UPSTREAM_TOKEN", CENTRAL_TOKEN)
    return f"sidecar:{central[1]}"


@pytest.fixture
def rig(tmp_path, upstream):
    return Bench(tmp_path, upstream, clock=SYSTEM_CLOCK)


def test_a_rig_without_keys_gets_a_verdict_and_its_cost_from_the_central_sidecar(
    cli, provider, upstream, tmp_path
):
    (tmp_path / "map.png").write_bytes(pictures.encode_png(pictures.from_wire(screen_of().frame)))
    provider.play(says("fail", "a traffic jam"))
    claims = ("'Map' is shown", "the roads look quiet")
    run = cli("assert", *claims, "--image", "map.png", "--model", upstream, "--json")
    local, forwarded = map(json.loads, run.stdout.splitlines())
    assert (local["verdict"], local["decided_by"]) == ("pass", "local")
    assert (forwarded["verdict"], forwarded["decided_by"]) == ("fail", "cloud")
    assert (forwarded["cloud_calls"], forwarded["cost"]) == (1, pytest.approx(0.001))
    [request] = provider.requests
    assert request.headers["authorization"] == f"Bearer {KEY}"


def test_a_read_in_doubt_is_forwarded_and_a_sure_one_is_not(cli, provider, upstream, tmp_path):
    (tmp_path / "cluster.png").write_bytes(pictures.encode_png(lines("Outside: -3.5°C").pixels))
    provider.play(reads("7.5 km"))
    wanted = ("Outside", "how far it is to the next turn")
    run = cli("read", *wanted, "--image", "cluster.png", "--model", upstream, "--json")
    found = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(one["number"], one["unit"], one["decided_by"]) for one in found] == [
        (-3.5, "°C", "local"),
        (7.5, "km", "cloud"),
    ]
    [request] = provider.requests
    assert wanted[1] in request.text


def test_the_upstream_gets_the_context_and_no_redacted_pixel(rig, provider):
    screen = screen_of(redacted=[Box(0, 0, 160, 100).to_wire()])
    rig.judge(screen=screen, cloud={"context": "at night", **FRESH})
    [request] = provider.requests
    assert "at night" in request.text
    assert (pictures.decode(request.images[0])[:100, :160] == 128).all()


def test_the_upstreams_cache_serves_every_rig(rig, provider):
    rig.judge("asked twice")
    again = rig.judge("asked twice")
    assert (outcome(again), again.decided_by) == (("pass", None), DECIDER_CACHE)
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    ("reply", "expected", "calls"),
    [
        (says("unsure"), ("inconclusive", Cause.MODEL_UNSURE), 3),
        (says("pass", finish="truncated"), ("error", Cause.TRUNCATED), 3),
        (Status(400), ("error", Cause.REJECTED), 2),
    ],
)
def test_what_the_upstream_has_retried_is_not_retried(rig, provider, reply, expected, calls):
    provider.play(reply)
    result = rig.judge(cloud=FRESH)
    assert (outcome(result), len(result.attempts)) == (expected, calls)
    assert len(provider.requests) == calls


def test_a_critical_claim_is_voted_on_upstream(rig, provider):
    provider.play(lambda request: says("pass" if request.model == "a" else "fail"))
    assert outcome(rig.judge(critical=True)) == ("inconclusive", Cause.SPLIT_VOTE)
    assert len(provider.requests) == 3


def test_the_call_cap_travels_with_the_request(rig, provider):
    provider.play(says("unsure"))
    assert outcome(rig.judge(cloud={"max_calls": 2, **FRESH})) == ("error", Cause.BUDGET_SPENT)
    assert len(provider.requests) == 2


def test_a_wrong_token_is_named_and_not_retried(rig, provider, monkeypatch):
    monkeypatch.setenv("DEVICE_AGENT_UPSTREAM_TOKEN", "not-the-token")
    result = rig.judge()
    assert (outcome(result), len(result.attempts)) == (("error", Cause.BAD_KEY), 1)
    assert "DEVICE_AGENT_UPSTREAM_TOKEN" in result.reason
    assert not provider.requests


def test_a_model_that_the_upstream_does_not_offer_is_refused(tmp_path, upstream, provider):
    config = {"models": {upstream: {"upstream_models": ["openai:other"]}}}
    result = Bench(tmp_path, upstream, clock=SYSTEM_CLOCK, config=config).judge()
    assert outcome(result) == ("error", Cause.MODEL_NOT_OFFERED)
    assert not provider.requests


def test_an_upstream_that_is_down_gives_way_to_the_next(tmp_path, upstream, provider):
    rig = Bench(tmp_path, f"sidecar:127.0.0.1:{free_port()}", upstream)
    result = rig.judge(cloud=FRESH)
    assert outcome(result) == ("pass", None)
    assert [attempt.model for attempt in result.attempts] == [rig.models[0], "openai:a"]


def test_routes_share_the_attempts_and_each_says_why_it_failed(tmp_path, upstream, provider):
    provider.play(says("pass", finish="truncated"))
    rig = Bench(tmp_path, f"sidecar:127.0.0.1:{free_port()}", upstream)
    result = rig.judge(cloud=FRESH)
    assert (len(result.attempts), len(provider.requests)) == (3, 2)
    assert f"{rig.models[0]} is unavailable" in result.reason
    assert "gave a truncated reply" in result.reason


def test_sidecars_that_name_each_other_stop(rig, provider):
    assert outcome(rig.judge(cloud={"hops": 3})) == ("error", Cause.BAD_INPUT)
    assert not provider.requests


def test_locating_and_choosing_an_action_are_forwarded_too(rig, provider):
    provider.play(finds((0, 0, 500, 500)), chooses("back"))
    shown = {"screen": screen_of(), "cloud": rig.options()}
    found = rig.tier.locate(LocateRequest(target="the quiet road", **shown), rig.deadline())
    assert [Box.from_wire(match.box) for match in found.matches] == [Box(0, 0, 160, 100)]
    chosen = rig.tier.choose_action(ChooseActionRequest(goal="leave", **shown), rig.deadline())
    assert chosen.action.kind == Action.KIND_BACK
