"""`device_agent sidecar serve`, as a farm runs it."""

import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from device_agent._checking.client import SidecarClient
from device_agent._core.errors import SidecarError
from device_agent._core.settings import Settings
from device_agent_protos.causes import Cause
from device_agent_protos.channels import retry_after_s
from device_agent_protos.clock import Deadline
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest
from device_agent_protos.v1.sidecar_pb2_grpc import SidecarStub
from tests.support.certificates import write_certificates
from tests.support.providers import KEY, ProviderServer, says
from tests.support.screens import Canvas
from tests.support.services import ServedSidecar, eventually

MODEL = "openai:stand-in"
TOKEN = "farm-token"
AUTHORISED = (("authorization", f"Bearer {TOKEN}"),)
LOCAL, DOUBTFUL = '"Radio" is visible', "the layout feels calm and welcoming"


def request(claim, text="Radio", *, models=(MODEL,), **fields):
    canvas = Canvas()
    canvas.text(text, 60, 60, size=32)
    cloud = {"models": models, "bypass_cache": True}
    return JudgeRequest(claims=[{"text": claim}], screen=canvas.screen(), cloud=cloud, **fields)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    return write_certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def stand_in():
    with ProviderServer() as server:
        yield server


@pytest.fixture
def provider(stand_in):
    stand_in.play(says("pass"))
    stand_in.requests.clear()
    return stand_in


@pytest.fixture(scope="module")
def served(tmp_path_factory, certificates, stand_in):
    home = tmp_path_factory.mktemp("served")
    prices = f'[cloud.models."{MODEL}"]\ninput_price = 2.0\noutput_price = 0.0\n'
    (home / "device_agent.toml").write_text(prices)
    flags = ["--model", MODEL, "--metrics", "127.0.0.1:0", "--cloud-slots", 2]
    flags += ["--tls-cert", certificates / "server.pem", "--tls-key", certificates / "server.key"]
    env = {**stand_in.environment, "DEVICE_AGENT_SIDECAR_TOKEN": TOKEN}
    with ServedSidecar(home, *flags, env=env) as sidecar:
        yield sidecar


@pytest.fixture
def channel(served, certificates):
    with served.channel(ca=certificates / "ca.pem") as opened:
        yield opened


@pytest.fixture
def judge(channel):
    return lambda message: SidecarStub(channel).Judge(message, metadata=AUTHORISED, timeout=120)


def held_until(release):
    return lambda _: release.wait(120) and says("pass")


def refusal(call, *arguments, **options):
    with pytest.raises(grpc.RpcError) as caught:
        call(*arguments, **options)
    return caught.value


def test_a_call_without_the_token_is_refused_but_health_is_open(channel):
    for metadata in ((), (("authorization", "Bearer wrong"),)):
        error = refusal(SidecarStub(channel).Judge, request(LOCAL), metadata=metadata)
        assert error.code() is grpc.StatusCode.UNAUTHENTICATED
    for service in ("", "device_agent.v1.Sidecar"):
        probe = health_pb2.HealthCheckRequest(service=service)
        status = health_pb2_grpc.HealthStub(channel).Check(probe).status
        assert status == health_pb2.HealthCheckResponse.SERVING


def test_reflection_lists_the_service(channel):
    asking = iter([reflection_pb2.ServerReflectionRequest(list_services="")])
    stub = reflection_pb2_grpc.ServerReflectionStub(channel)
    (reply,) = stub.ServerReflectionInfo(asking, metadata=AUTHORISED)
    assert "device_agent.v1.Sidecar" in [s.name for s in reply.list_services_response.service]


def test_the_command_reaches_it_over_tls(served, certificates, cli):
    env = {"DEVICE_AGENT_SIDECAR_TOKEN": TOKEN, "DEVICE_AGENT_SIDECAR_CA": certificates / "ca.pem"}
    done = cli("sidecar", "status", "--sidecar", served.address, env=env)
    assert f"offering {MODEL}" in done.stdout


@pytest.mark.parametrize("model", ["openai:another", "sidecar:127.0.0.1:9"])
def test_a_caller_cannot_name_a_model_or_an_address_off_the_list(judge, provider, model):
    error = refusal(judge, request(DOUBTFUL, models=[model]))
    assert error.code() is grpc.StatusCode.PERMISSION_DENIED
    assert not provider.requests


def test_a_repeated_request_costs_one_call_and_a_reused_id_borrows_nothing(judge, provider):
    provider.play(says("pass"), says("fail"))
    first = judge(request(DOUBTFUL, request_id="once"))
    assert judge(request(DOUBTFUL, request_id="once")) == first
    assert len(provider.requests) == 1
    (other,) = judge(request(DOUBTFUL, "Media", request_id="once")).results
    assert other.verdict == verdict_pb2.VERDICT_FAIL


def test_slow_models_overload_their_own_lane_and_local_verdicts_go_on(
    judge, provider, served, certificates
):
    release = threading.Event()
    provider.play(held_until(release))
    settings = Settings(
        sidecar=served.address, sidecar_token=TOKEN, sidecar_ca=certificates / "ca.pem"
    )
    with ThreadPoolExecutor() as pool, SidecarClient(settings) as client:
        try:
            waiting = [pool.submit(judge, request(DOUBTFUL, text)) for text in ("One", "Two")]
            eventually(lambda: len(provider.requests) == 2)
            assert judge(request(LOCAL)).results[0].verdict == verdict_pb2.VERDICT_PASS
            error = refusal(judge, request(DOUBTFUL))
            assert (error.code(), retry_after_s(error)) == (grpc.StatusCode.UNAVAILABLE, 1.0)
            with pytest.raises(SidecarError) as given_up:
                client.judge(request(DOUBTFUL, skip_precheck=True), Deadline.after(0.95))
            assert given_up.value.cause in (Cause.OVERLOADED, Cause.DEADLINE)
            waiting.append(pool.submit(client.judge, request(DOUBTFUL), Deadline.after(120)))
        finally:
            release.set()
        assert {w.result().results[0].verdict for w in waiting} == {verdict_pb2.VERDICT_PASS}


def test_metrics_and_the_log_count_a_call_and_hold_no_claim_or_key(judge, provider, served):
    def measure(name, **labels):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(served.metrics_url) as page:
            families = list(text_string_to_metric_families(page.read().decode()))
        samples = (sample for family in families for sample in family.samples)
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    def totals():
        return [
            measure("device_agent_verdicts_total", tier="local", verdict="pass"),
            measure("device_agent_verdicts_total", tier="cloud", verdict="pass"),
            measure("device_agent_call_seconds_count", rpc="Judge", status="OK"),
            measure("device_agent_cost_total", model=MODEL),
        ]

    before = totals()
    judge(request(LOCAL))
    judge(request(DOUBTFUL, request_id="counted"))
    assert [b - a for a, b in zip(before, totals(), strict=True)] == pytest.approx([1, 1, 2, 0.002])
    (line,) = (line for line in served.log if line.get("request_id") == "counted")
    assert line["results"] == [{"verdict": "pass", "tier": "cloud", "cause": "none"}]
    assert not any(secret in str(served.log) for secret in (KEY, TOKEN, "Radio", "calm"))


def test_client_certificates_admit_callers_and_sigterm_lets_a_call_finish(
    tmp_path, certificates, provider
):
    release = threading.Event()
    provider.play(held_until(release))
    flags = ["--tls-cert", certificates / "server.pem", "--tls-key", certificates / "server.key"]
    flags += ["--client-ca", certificates / "ca.pem", "--model", MODEL]
    own = {"cert": certificates / "client.pem", "key": certificates / "client.key"}
    with (
        ServedSidecar(tmp_path, *flags, env=provider.environment) as sidecar,
        sidecar.channel(ca=certificates / "ca.pem") as stranger,
        sidecar.channel(ca=certificates / "ca.pem", **own) as known,
    ):
        error = refusal(SidecarStub(stranger).Describe, DescribeRequest(), timeout=60)
        assert error.code() is grpc.StatusCode.UNAVAILABLE
        watch = health_pb2_grpc.HealthStub(known).Watch(health_pb2.HealthCheckRequest())
        assert next(watch).status == health_pb2.HealthCheckResponse.SERVING
        in_hand = SidecarStub(known).Judge.future(request(DOUBTFUL), timeout=120)
        eventually(lambda: provider.requests)
        sidecar.process.terminate()
        assert next(watch).status == health_pb2.HealthCheckResponse.NOT_SERVING
        release.set()
        assert in_hand.result().results[0].verdict == verdict_pb2.VERDICT_PASS
        assert sidecar.process.wait(45) == 0
