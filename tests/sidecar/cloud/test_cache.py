import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from device_agent_protos.causes import Cause
from device_agent_protos.clock import VirtualClock
from device_agent_protos.geometry import Box
from device_agent_protos.v1.screen_pb2 import Node
from device_agent_protos.v1.verdict_pb2 import DECIDER_CACHE
from tests.support.cloud import drawn, outcome, screen_of
from tests.support.providers import Status, says

DAY_S = 24 * 3600
ONE_PIXEL_OFF = drawn()
ONE_PIXEL_OFF[-1, -1, 0] += 1


@pytest.mark.parametrize("verdict", ["pass", "fail"])
def test_a_verdict_outlives_the_sidecar_and_costs_no_second_call(bench, provider, verdict):
    provider.play(says(verdict), says("unsure"))
    bench().judge()
    again = bench().judge(cloud={"max_calls": 0})
    assert (outcome(again), again.decided_by) == ((verdict, None), DECIDER_CACHE)
    assert (len(again.attempts), len(provider.requests)) == (0, 1)


@pytest.mark.parametrize("reply", [says("unsure"), Status(400)])
def test_doubt_and_errors_are_not_kept(bench, provider, reply):
    provider.play(reply)
    bench().judge()
    provider.play(says("pass"))
    assert outcome(bench().judge()) == ("pass", None)


@pytest.mark.parametrize(
    "change",
    [
        {"screen": screen_of(ONE_PIXEL_OFF)},
        {"screen": screen_of(nodes=[Node(checked=True)])},
        {"screen": screen_of(unreadable=[Box(0, 0, 9, 9).to_wire()])},
        {"claim": "The map looks calm"},
        {"region": Box(0, 0, 99, 99).to_wire()},
        {"cloud": {"context": "at night"}},
        {"cloud": {"glossary": {"calm": "no jams"}}},
        {"cloud": {"bypass_cache": True}},
        {"critical": True},
    ],
    ids=lambda change: next(iter(change)),
)
def test_whatever_could_change_the_answer_is_asked_again(bench, provider, change):
    bench().judge()
    provider.play(says("fail"))
    assert outcome(bench().judge(**change)) == ("fail", None)


def test_another_model_endpoint_or_threshold_is_asked_again(bench, provider):
    bench().judge()
    bench("openai:b").judge()
    bench(config={"models": {"openai:a": {"base_url": f"{provider.url}/other"}}}).judge()
    bench(config={"min_confidence": 0.9}).judge()
    assert len(provider.requests) == 4


def test_a_critical_pass_is_voted_on_every_time_but_a_fail_is_final(bench, provider):
    tier = bench()
    provider.play(*[says("pass")] * 3, *[says("fail")] * 3, says("pass"))
    assert [outcome(tier.judge(critical=True))[0] for _ in range(3)] == ["pass", "fail", "fail"]


def test_bypassing_the_cache_can_remove_a_pass_but_never_a_fail(bench, provider):
    tier = bench()
    provider.play(says("pass"), says("fail"), says("fail"), says("pass"))
    seen = [outcome(tier.judge(cloud={"bypass_cache": b}))[0] for b in (0, 1, 0, 1, 0)]
    assert seen == ["pass", "fail", "fail", "pass", "fail"]


@pytest.mark.parametrize(
    ("age_days", "critical", "expected", "calls"),
    [
        (6.9, False, ("fail", None), 0),
        (7.5, False, ("fail", None), 1),
        (8.1, False, ("error", Cause.TIMEOUT), 3),
        (7.5, True, ("error", Cause.TIMEOUT), 5),
    ],
)
def test_504_uses_a_verdict_that_just_expired(bench, provider, age_days, critical, expected, calls):
    calendar = VirtualClock()
    tier = bench(wall_clock=calendar.now)
    provider.play(says("fail"))
    tier.judge(critical=critical)
    calendar.sleep(age_days * DAY_S)
    provider.play(Status(504))
    result = tier.judge(critical=critical)
    assert (outcome(result), len(result.attempts), result.stale) == (expected, calls, calls == 1)


def test_the_oldest_verdicts_make_room(bench, provider):
    calendar = VirtualClock()
    tier = bench(config={"cache_entries": 2}, wall_clock=calendar.now)
    calls = []
    for claim in ("one", "two", "three", "three", "two", "one"):
        calendar.sleep(1)
        calls.append(len(tier.judge(claim).attempts))
    assert calls == [1, 1, 1, 0, 0, 1]


def test_a_damaged_cache_costs_a_warning_and_no_verdict(bench, tmp_path, caplog):
    (tmp_path / "verdicts.sqlite").write_bytes(b"not a database" * 100)
    assert outcome(bench().judge()) == ("pass", None)
    assert caplog.text.count("without the verdict cache") == 1


def test_identical_questions_in_flight_share_one_call(bench, provider):
    together = threading.Barrier(4)

    def slowly(_request):
        time.sleep(1)
        return says("pass")

    def judge(_):
        together.wait()
        return tier.judge()

    provider.play(slowly)
    tier = bench(config={"cache_entries": 0})
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(judge, range(4)))
    assert {outcome(result) for result in results} == {("pass", None)}
    assert len(provider.requests) == sum(len(result.attempts) for result in results) == 1
