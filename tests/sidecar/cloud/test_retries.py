"""Retries by cause, breakers, routing and budgets."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from device_agent_protos.causes import Cause
from device_agent_protos.clock import VirtualClock
from device_agent_protos.errors import InvalidInputError
from device_agent_sidecar.cloud.budget import RequestBudget
from device_agent_sidecar.cloud.providers.base import PictureLimits, Reply
from device_agent_sidecar.cloud.providers.failures import timed_out
from tests.support.cloud import outcome
from tests.support.providers import Status, Text, says

TWO = ("openai:a", "openai:b")
FRESH = {"bypass_cache": True}
PRICED = {"models": {"openai:a": {"input_price": 10}}}


def by_model(**replies):
    return lambda request: replies[request.model]


def asked(provider):
    return "".join(request.model for request in provider.requests)


class Sluggish:
    """A provider that takes so many virtual seconds for each model."""

    limits = PictureLimits()

    def __init__(self, **seconds):
        self.clock, self.seconds, self.calls = VirtualClock(), seconds, []
        self.parts = {"clock": self.clock, "open_provider": self.serve}

    def serve(self, endpoint):
        def complete(_prompt, timeout_s):
            self.calls.append((endpoint.name, round(timeout_s)))
            self.clock.sleep(min(timeout_s, self.seconds[endpoint.name]))
            if self.seconds[endpoint.name] > timeout_s:
                raise timed_out(timeout_s)
            return Reply(text=says("pass").text)

        return SimpleNamespace(limits=self.limits, complete=complete)


def test_three_attempts_with_doubling_backoff_then_an_error(bench, provider):
    provider.play(Status(500))
    tier = bench()
    assert outcome(tier.judge()) == ("error", Cause.OUTAGE)
    assert len(provider.requests) == 3
    assert 3 <= tier.clock.now() <= 4.6
    assert len({request.images[0] for request in provider.requests}) == 1


def test_the_strategy_sets_the_attempts_and_the_first_delay(bench, provider):
    provider.play(Status(500))
    tier = bench()
    tier.judge(strategy={"max_attempts": 2, "first_delay_s": 8})
    assert (len(provider.requests), 8 <= tier.clock.now() <= 12.1) == (2, True)


def test_a_hint_beyond_the_deadline_is_not_waited_for(bench, provider):
    provider.play(Status(429, "", {"retry-after": "120"}), says("pass"))
    tier = bench()
    assert outcome(tier.judge()) == ("error", Cause.RATE_LIMITED)
    assert outcome(tier.judge("the next claim")) == ("error", Cause.RATE_LIMITED)
    assert (len(provider.requests), tier.clock.now()) == (1, 0)


def test_a_time_out_is_followed_by_a_longer_one_inside_the_deadline(bench):
    slow = Sluggish(a=30)
    assert outcome(bench(**slow.parts).judge()) == ("pass", None)
    [(_, first_s), (_, second_s)] = slow.calls
    assert (first_s, 30 < second_s < 40) == (20, True)


def test_a_configured_time_out_doubles_and_the_deadline_holds(bench):
    slow = Sluggish(a=999)
    result = bench(config={"call_timeout": 5}, **slow.parts).judge(timeout_s=30)
    assert outcome(result) == ("error", Cause.TIMEOUT)
    assert [timeout_s for _, timeout_s in slow.calls][:2] == [5, 10]
    assert slow.clock.now() <= 30


def test_with_no_time_left_no_model_is_asked(bench, provider):
    assert outcome(bench().judge(timeout_s=0.1)) == ("error", Cause.DEADLINE)
    assert not provider.requests


def test_a_truncated_reply_is_asked_for_again_with_more_room(bench, provider):
    provider.play(says("pass", finish="truncated"), says("fail"))
    assert outcome(bench().judge()) == ("fail", None)
    assert [request.body["max_tokens"] for request in provider.requests] == [2048, 4096]


def test_a_model_that_ignores_the_schema_is_reminded_of_the_format(bench, provider):
    def reminded(request):
        return "Write only the JSON" in str(request.body)

    provider.play(lambda request: says("fail") if reminded(request) else Text(" No."))
    assert outcome(bench().judge()) == ("fail", None)
    assert list(map(reminded, provider.requests)) == [False, True]


def test_malformed_replies_alone_are_an_error_but_after_a_doubt_inconclusive(bench, provider):
    provider.play(Text("PASS"))
    assert outcome(bench().judge()) == ("error", Cause.MALFORMED)
    provider.play(says("unsure"), Text("PASS"))
    assert outcome(bench().judge()) == ("inconclusive", Cause.MODEL_UNSURE)


@pytest.mark.parametrize(
    "trouble",
    [Status(429, "", {"retry-after": "30"}), Status(503), Status(401), says("x", finish="refused")],
)
def test_another_model_is_asked_at_once(bench, provider, trouble):
    provider.play(by_model(a=trouble, b=says("pass")))
    tier = bench(*TWO)
    assert outcome(tier.judge()) == ("pass", None)
    assert (asked(provider), tier.clock.now()) == ("ab", 0)


def test_a_confident_fail_is_not_taken_to_another_model(bench, provider):
    provider.play(by_model(a=says("fail"), b=says("pass")))
    tier = bench(*TWO)
    assert {outcome(tier.judge(cloud=FRESH)) for _ in range(5)} == {("fail", None)}
    assert asked(provider) == "aaaaa"


def test_the_reason_names_each_models_trouble(bench, provider):
    provider.play(by_model(a=Status(401), b=Status(402)))
    reason = bench(*TWO).judge().reason
    assert "openai:a has no valid key: check OPENAI_API_KEY" in reason
    assert "openai:b has spent its quota" in reason


def test_a_breaker_opens_lets_one_probe_through_and_recovers(bench, provider):
    tier = bench(*TWO, config={"routing": "listed"})

    def judge_after(seconds):
        provider.requests.clear()
        tier.clock.sleep(seconds)
        assert outcome(tier.judge(cloud=FRESH)) == ("pass", None)
        return asked(provider)

    provider.play(by_model(a=Status(503), b=says("pass")))
    assert [judge_after(s) for s in (0, 0, 0, 0, 6, 6)] == ["ab", "ab", "ab", "b", "ab", "b"]
    provider.play(says("pass"))
    assert [judge_after(s) for s in (6, 0)] == ["a", "a"]


def test_the_only_model_is_awaited_while_its_breaker_is_open(bench, provider):
    provider.play(Status(503))
    tier = bench()
    tier.judge()
    provider.play(says("pass"))
    assert outcome(tier.judge(timeout_s=2)) == ("error", Cause.OUTAGE)
    assert outcome(tier.judge()) == ("pass", None)
    assert len(provider.requests) == 4


def test_a_spent_model_is_passed_over_unless_it_is_the_only_one(bench, provider):
    provider.play(by_model(a=Status(402), b=says("pass")))
    tier = bench(*TWO, config={"routing": "listed"})
    tier.judge(cloud=FRESH)
    tier.judge(cloud=FRESH)
    provider.play(says("pass"))
    tier.models = ("openai:a",)
    assert (outcome(tier.judge()), asked(provider)) == (("pass", None), "abba")


def test_the_cheaper_model_goes_first(bench, provider):
    prices = {"openai:a": {"input_price": 5}, "openai:b": {"input_price": 1}}
    bench(*TWO, config={"models": prices}).judge()
    assert asked(provider) == "b"


def test_a_much_slower_model_goes_last(bench):
    slow = Sluggish(a=9, b=2)
    tier = bench(*TWO, **slow.parts)
    tier.judge(critical=True)
    tier.judge()
    assert slow.calls[-1][0] == "b"


def test_a_configured_rate_limit_spaces_the_calls(bench, provider):
    tier = bench(config={"models": {"openai:a": {"requests_per_minute": 2}}})
    for _ in range(3):
        assert outcome(tier.judge(cloud=FRESH, timeout_s=90)) == ("pass", None)
    assert tier.clock.now() == pytest.approx(60, abs=0.1)


def test_the_call_cap_holds_across_threads_and_ends_in_error(bench, provider):
    tier, budget = bench(), RequestBudget(calls_left=3)
    with ThreadPoolExecutor(8) as pool:
        results = list(
            pool.map(lambda n: outcome(tier.judge(f"claim {n}", budget=budget)), range(8))
        )
    assert (results.count(("error", Cause.BUDGET_SPENT)), len(provider.requests)) == (5, 3)


def test_a_cap_reached_after_a_doubt_is_still_an_error(bench, provider):
    provider.play(says("unsure"))
    assert outcome(bench().judge(cloud={"max_calls": 1})) == ("error", Cause.BUDGET_SPENT)


def test_spending_stops_before_a_call_that_would_go_over(bench, provider):
    tier, budget = bench(config=PRICED), RequestBudget(cost_left=0.025)
    results = [outcome(tier.judge(f"claim {n}", budget=budget))[0] for n in range(3)]
    assert results == ["pass", "pass", "error"]


def test_a_server_that_reports_no_usage_still_costs(bench, provider):
    choice = {"finish_reason": "stop", "message": {"content": says("pass").text}}
    provider.play(Status(200, {"choices": [choice]}))
    assert bench(config=PRICED).judge().attempts[0].cost == pytest.approx(0.03)


def test_a_cost_limit_without_prices_is_not_silently_ignored(bench, provider):
    result = bench().judge(cloud={"max_cost": 1})
    assert (outcome(result), provider.requests) == (("error", Cause.BAD_INPUT), [])
    assert "input_price" in result.reason


@pytest.mark.parametrize("name", ["gpt", "acme:x", "sidecar:no port"])
def test_a_name_that_is_no_model_is_refused(bench, name):
    with pytest.raises(InvalidInputError):
        bench().tier.check_models([name])
