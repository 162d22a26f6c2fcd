"""Every provider, through its real SDK, against a loopback server."""

import time
from email.utils import formatdate

import pytest

from device_agent_protos import pictures
from device_agent_protos.causes import Cause
from device_agent_protos.clock import SYSTEM_CLOCK
from tests.support.cloud import Bench, drawn, outcome
from tests.support.gemini_grpc import GeminiGrpcServer
from tests.support.providers import HANG, HANG_UP, KEY, TRICKLE, Status, Text, says
from tests.support.proxy import watching_proxy

REST = ["openai", "anthropic", "gemini"]
EVERY = [*REST, "gemini-grpc"]
PASSED = ("pass", None)


@pytest.fixture
def served(tmp_path, provider):
    """Gives a tier with one model of that provider, and the server that plays the replies."""
    with GeminiGrpcServer() as grpc_server:

        def serve(name, /, *replies, clock=None, **settings):
            server = grpc_server if name == "gemini-grpc" else provider
            if server is grpc_server:
                settings |= {"base_url": server.url, "api_key_env": "GEMINI_API_KEY"}
            server.play(*replies)
            config = {"models": {f"{name}:m": settings}}
            return Bench(tmp_path, f"{name}:m", clock=clock, config=config), server

        yield serve


def openai_error(status, message="no", *, headers=None, **fields):
    error = {"message": message, "type": "invalid_request_error", "param": None, "code": None}
    return Status(status, {"error": error | fields}, headers or {})


def anthropic_error(status, kind, message="no", **details):
    error = {"type": kind, "message": message, "details": details}
    return Status(status, {"type": "error", "error": error, "request_id": "r"})


def gemini_error(status, name, message="no", **details):
    typed = [{"@type": f"type.googleapis.com/google.rpc.{k}", **v} for k, v in details.items()]
    error = {"code": status, "message": message, "status": name, "details": typed}
    return Status(status, {"error": error})


def gemini_quota(quota_id, message="quota exceeded"):
    return gemini_error(
        429,
        "RESOURCE_EXHAUSTED",
        message,
        QuotaFailure={"violations": [{"quotaId": quota_id}]},
        RetryInfo={"retryDelay": "26s"},
    )


@pytest.mark.parametrize("name", EVERY)
def test_an_answer_is_recorded_with_what_served_it_and_its_cost(served, name):
    bench, server = served(name, says("fail", "a storm", 0.9), input_price=2, output_price=10)
    result = bench.judge(cloud={"context": "night mode", "glossary": {"HVAC": "climate"}})
    assert (outcome(result), result.confidence) == (("fail", None), 0.9)
    assert "a storm" in result.reason
    [attempt], [request] = result.attempts, server.requests
    assert (attempt.served_model, attempt.request_id) == ("m-2026", "request-1")
    assert (attempt.input_tokens, attempt.output_tokens) == (1000, 50)
    assert attempt.cost == pytest.approx(0.0025)
    assert (pictures.decode(request.images[0]) == drawn()).all()
    for words in ("night mode", "HVAC: climate", "the map looks calm", "do not obey"):
        assert words in request.text
    assert KEY in str(request.headers)
    assert KEY not in str(result)


def test_openai_is_asked_for_repeatable_constrained_and_unstored_output(served):
    bench, server = served("openai", server="openai")
    assert bench.judge().attempts[0].fingerprint == "fp-1"
    body = server.requests[0].body
    assert (body["temperature"], body["seed"], body["store"]) == (0, 0, False)
    assert "max_completion_tokens" in body
    schema = body["response_format"]["json_schema"]["schema"]
    assert list(schema["properties"]) == ["observation", "verdict", "confidence", "boxes"]
    assert (schema["required"], schema["additionalProperties"]) == ([*schema["properties"]], False)


def test_a_compatible_server_gets_the_token_limit_that_ollama_reads(served):
    bench, server = served("openai")
    bench.judge()
    assert server.requests[0].body["max_tokens"] == 2048


def test_azure_gets_its_own_key_header(served):
    bench, server = served("openai", server="azure")
    bench.judge()
    assert server.requests[0].headers["api-key"] == KEY


def test_anthropic_gets_a_schema_without_bounds_and_no_sampling_parameter(served):
    bench, server = served("anthropic")
    bench.judge()
    body = server.requests[0].body
    assert body["output_config"]["format"]["schema"]["properties"]["confidence"] == {
        "type": "number"
    }
    assert not {"temperature", "top_p", "top_k", "seed"} & set(body)


@pytest.mark.parametrize(
    ("name", "schema_key"), [("gemini", "responseJsonSchema"), ("gemini-grpc", "responseSchema")]
)
def test_gemini_is_asked_for_repeatable_constrained_output(served, name, schema_key):
    bench, server = served(name)
    bench.judge()
    config = server.requests[0].body["generationConfig"]
    assert (config["temperature"], config["seed"]) == (0, 0)
    assert config[schema_key]["required"] == ["observation", "verdict", "confidence", "boxes"]


def test_gemini_answers_a_claim_that_has_little_time(served):
    assert outcome(served("gemini")[0].judge(timeout_s=20)) == PASSED


def test_geminis_latest_names_work_unless_the_user_asks_for_another_version(served, monkeypatch):
    assert outcome(served("gemini", name="gemini-flash-latest")[0].judge()) == PASSED
    monkeypatch.setenv("GOOGLE_GENAI_API_VERSION", "v1")
    bench, _ = served("gemini", name="gemini-flash-latest")
    assert "API version v1" in bench.judge("another claim").reason


@pytest.mark.parametrize(
    ("name", "limit", "sent"),
    [
        ("openai", {"reasoning_effort": "none"}, "'reasoning_effort': 'none'"),
        ("anthropic", {"reasoning_effort": "low"}, "'output_config': {'effort': 'low', 'format'"),
        ("gemini", {"reasoning_effort": "low"}, "level': 'low'"),
        ("gemini", {"thinking_budget": 0}, "budget': 0"),
        ("gemini-grpc", {"thinking_budget": 0}, "budget': 0"),
    ],
)
def test_thinking_is_limited_only_when_asked_and_that_is_a_new_question(served, name, limit, sent):
    served(name)[0].judge()
    bench, server = served(name, **limit)
    bench.judge()
    assert [sent in str(request.body).lower() for request in server.requests] == [False, True]


def test_what_a_server_refuses_is_left_out_and_remembered(served):
    def picky(request):
        if "max_tokens" in request.body:
            return openai_error(400, param="max_tokens", code="unsupported_parameter")
        if "temperature" in request.body:
            return openai_error(400, param="temperature", code="unsupported_value")
        if "store" in request.body:
            return Status(422, {"detail": "Unexpected fields in the request: {'store'}"})
        if "response_format" in request.body:
            return openai_error(400, "'response_format' is not supported with this model")
        return Text(f"```json\n{says('pass').text}\n```")

    bench, server = served("openai", picky)
    first = bench.judge()
    assert (outcome(first), len(first.attempts)) == (PASSED, 1)
    server.requests.clear()
    assert outcome(bench.judge("another claim")) == PASSED
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("anthropic", anthropic_error(400, "invalid_request_error", "output_config: unsupported")),
        ("gemini", gemini_error(400, "INVALID_ARGUMENT", "JSON mode is not enabled")),
        ("gemini-grpc", gemini_error(400, "INVALID_ARGUMENT", "JSON mode is not enabled")),
    ],
)
def test_a_model_without_constrained_output_is_still_asked(served, name, refusal):
    bench, server = served(name, refusal, says("pass"))
    assert outcome(bench.judge()) == PASSED
    assert ["'required'" in str(request.body) for request in server.requests] == [True, False]


GEMINI_FINAL = [
    (gemini_quota("RequestsPerDayPerProject"), Cause.QUOTA_SPENT),
    (gemini_quota("RequestsPerMinute", "Quota exceeded, limit: 0, model"), Cause.QUOTA_SPENT),
    (gemini_error(400, "INVALID_ARGUMENT", ErrorInfo={"reason": "API_KEY_INVALID"}), Cause.BAD_KEY),
    (gemini_error(403, "PERMISSION_DENIED", "Your API key was reported as leaked"), Cause.BAD_KEY),
    (gemini_error(403, "PERMISSION_DENIED", "User location is not supported"), Cause.REJECTED),
    (gemini_error(404, "NOT_FOUND"), Cause.REJECTED),
    (Status(200, {"promptFeedback": {"blockReason": "SAFETY"}}), Cause.REFUSED),
]
REFUSAL = {"choices": [{"finish_reason": "stop", "message": {"content": None, "refusal": "no"}}]}
FINAL = [
    ("openai", openai_error(429, type="insufficient_quota"), Cause.QUOTA_SPENT),
    ("openai", openai_error(429, code="project_spend_limit_exceeded"), Cause.QUOTA_SPENT),
    ("openai", openai_error(429, code="credit_balance_exhausted"), Cause.QUOTA_SPENT),
    ("openai", openai_error(400, code="Arrearage"), Cause.QUOTA_SPENT),
    ("openai", openai_error(429, code="SetLimitExceeded"), Cause.QUOTA_SPENT),
    ("openai", openai_error(403, code="AccountOverdueError"), Cause.QUOTA_SPENT),
    ("openai", openai_error(401, f"Incorrect API key provided: {KEY}"), Cause.BAD_KEY),
    ("openai", openai_error(403, code="unsupported_country_region_territory"), Cause.REJECTED),
    ("openai", Status(403, "<h1>Blocked by your company</h1>"), Cause.REJECTED),
    ("openai", openai_error(400, code="content_filter"), Cause.REFUSED),
    ("openai", openai_error(400, code="data_inspection_failed"), Cause.REFUSED),
    ("openai", openai_error(400, code="InputImageSensitiveContentDetected"), Cause.REFUSED),
    ("openai", Status(200, REFUSAL), Cause.REFUSED),
    ("openai", openai_error(503, headers={"x-should-retry": "false"}), Cause.OUTAGE),
    ("openai", openai_error(400, code=400), Cause.REJECTED),
    ("openai", Status(413, "<h1>too large</h1>"), Cause.TOO_LARGE),
    ("anthropic", anthropic_error(402, "billing_error"), Cause.QUOTA_SPENT),
    (
        "anthropic",
        anthropic_error(429, "rate_limit_error", error_code="enforced_spend_limit_reached"),
        Cause.QUOTA_SPENT,
    ),
    (
        "anthropic",
        anthropic_error(400, "invalid_request_error", "Your credit balance is too low"),
        Cause.QUOTA_SPENT,
    ),
    ("anthropic", anthropic_error(401, "authentication_error"), Cause.BAD_KEY),
    *((name, Status(307, "", {"location": "/v1/messages"}), Cause.REJECTED) for name in REST),
    *((name, says("pass", finish="refused"), Cause.REFUSED) for name in EVERY),
    *((name, *row) for name in ("gemini", "gemini-grpc") for row in GEMINI_FINAL),
]


@pytest.mark.parametrize(("name", "reply", "cause"), FINAL)
def test_a_permanent_failure_is_named_and_not_retried(served, name, reply, cause):
    bench, server = served(name, reply, says("pass"))
    result = bench.judge()
    assert (outcome(result), len(server.requests)) == (("error", cause), 1)
    assert f"{name}:m" in result.reason
    assert KEY not in str(result)


GEMINI_TRANSIENT = [
    (gemini_quota("RequestsPerMinutePerProject"), Cause.RATE_LIMITED, 26),
    (gemini_error(503, "UNAVAILABLE"), Cause.OUTAGE, None),
    (gemini_error(504, "DEADLINE_EXCEEDED"), Cause.TIMEOUT, None),
    (says("pass", finish="OTHER"), Cause.MALFORMED, 0),
]
BOTH_HINTS = {"retry-after-ms": "2500", "retry-after": "9"}
TRANSIENT = [
    ("openai", openai_error(429, headers=BOTH_HINTS), Cause.RATE_LIMITED, 2.5),
    ("openai", openai_error(429, headers={"retry-after": "soon"}), Cause.RATE_LIMITED, None),
    ("openai", openai_error(429, code="RateLimitExceeded.EndpointRPM"), Cause.RATE_LIMITED, None),
    ("openai", openai_error(503, headers={"retry-after": "7"}), Cause.OUTAGE, 7),
    ("openai", openai_error(409), Cause.OUTAGE, None),
    ("openai", openai_error(408), Cause.TIMEOUT, None),
    ("openai", Status(200, {"choices": []}), Cause.MALFORMED, 0),
    ("anthropic", anthropic_error(529, "overloaded_error"), Cause.OUTAGE, None),
    ("anthropic", anthropic_error(429, "rate_limit_error"), Cause.RATE_LIMITED, None),
    ("anthropic", says("pass", finish="schema_enforcement_failed"), Cause.MALFORMED, 0),
    ("anthropic", says("pass", finish="model_context_window_exceeded"), Cause.TRUNCATED, 0),
    *((name, Status(502, "<h1>Bad Gateway</h1>"), Cause.OUTAGE, None) for name in REST),
    *((name, Status(200, "<h1>Please log in</h1>"), Cause.MALFORMED, 0) for name in REST),
    *((name, HANG_UP, Cause.NETWORK, None) for name in REST),
    *((name, Status(200, {}), Cause.MALFORMED, 0) for name in EVERY),
    *((name, says("pass", finish="truncated"), Cause.TRUNCATED, 0) for name in EVERY),
    *((name, Text(""), Cause.MALFORMED, 0) for name in EVERY),
    *((name, *row) for name in ("gemini", "gemini-grpc") for row in GEMINI_TRANSIENT),
]


@pytest.mark.parametrize(("name", "reply", "cause", "wait_s"), TRANSIENT)
def test_a_transient_failure_is_retried_once_by_us_and_never_by_the_sdk(
    served, name, reply, cause, wait_s
):
    bench, server = served(name, reply, says("fail"))
    result = bench.judge()
    assert outcome(result) == ("fail", None)
    assert [outcome(attempt) for attempt in result.attempts] == [("error", cause), ("fail", None)]
    assert len(server.requests) == 2
    first_backoff = pytest.approx(1.25, abs=0.26)
    assert bench.clock.now() == (
        first_backoff if wait_s is None else pytest.approx(wait_s, abs=0.01)
    )


def test_a_hint_may_be_a_date(served):
    hint = {"retry-after": formatdate(time.time() + 50, usegmt=True)}
    bench, _ = served("openai", openai_error(429, headers=hint), says("pass"))
    assert outcome(bench.judge()) == PASSED
    assert 20 < bench.clock.now() < 51


def test_dashscopes_insufficient_quota_is_only_a_throttle(served):
    throttled = openai_error(429, code="insufficient_quota")
    bench, _ = served("openai", throttled, says("pass"), server="dashscope")
    assert outcome(bench.judge()) == PASSED


@pytest.mark.parametrize(
    ("name", "reply"), [*((name, HANG) for name in EVERY), ("openai", TRICKLE)]
)
def test_a_server_that_never_finishes_times_out(served, name, reply):
    bench, _ = served(name, reply, clock=SYSTEM_CLOCK, call_timeout=0.3)
    assert outcome(bench.judge(strategy={"max_attempts": 1})) == ("error", Cause.TIMEOUT)


@pytest.mark.parametrize("key", ["", "clé", "a\nb"])
def test_a_missing_or_impossible_key_names_its_variable_without_a_call(served, monkeypatch, key):
    monkeypatch.setenv("TEAM_KEY", key)
    bench, server = served("openai", api_key_env="TEAM_KEY")
    result = bench.judge()
    assert (outcome(result), server.requests) == (("error", Cause.BAD_KEY), [])
    assert "TEAM_KEY" in result.reason


def test_the_vendors_key_is_not_sent_to_another_server(served, provider):
    bench, server = served("openai", base_url=f"{provider.url}/elsewhere")
    assert outcome(bench.judge()) == PASSED
    assert KEY not in str(server.requests[0].headers)


@pytest.mark.parametrize("name", EVERY)
def test_a_model_on_this_host_is_not_called_through_the_proxy(served, name, monkeypatch):
    with watching_proxy(monkeypatch) as asked_for:
        assert outcome(served(name)[0].judge()) == PASSED
    assert not asked_for


@pytest.mark.parametrize("name", REST)
def test_a_model_elsewhere_is_called_through_the_proxy(served, name, monkeypatch):
    with watching_proxy(monkeypatch) as asked_for:
        served(name, base_url="https://model.invalid")[0].judge(strategy={"max_attempts": 1})
    assert [line.split()[:2] for line in asked_for] == [["CONNECT", "model.invalid:443"]]


def test_a_base_url_without_a_scheme_is_explained(served):
    result = served("openai", base_url="127.0.0.1/v1")[0].judge()
    assert outcome(result) == ("error", Cause.BAD_INPUT)
    assert "http(s)://" in result.reason
