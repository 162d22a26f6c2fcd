"""Prompt escalation, votes, and second witnesses."""

import pytest

from device_agent_protos import pictures
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult
from device_agent_sidecar.cloud.replies import VerdictReply, parse
from device_agent_sidecar.cloud.splitting import split
from tests.support.cloud import outcome
from tests.support.providers import Status, says

UNSURE = ("inconclusive", Cause.MODEL_UNSURE)
GOOD = says("pass").text


def prompt_kinds(provider):
    return [
        "part" if "one part" in r.text else "criteria" if "criteria" in r.text else "plain"
        for r in provider.requests
    ]


def local_pass():
    return ClaimResult(
        verdict=verdict_pb2.VERDICT_INCONCLUSIVE,
        leaning=verdict_pb2.VERDICT_PASS,
        cause=Cause.NEEDS_SECOND_WITNESS.to_wire(),
        witnesses=[verdict_pb2.WITNESS_PIXELS],
    )


@pytest.mark.parametrize("text", [GOOD, f"```json\n{GOOD}\n```", f"<think>hm</think>\n{GOOD}"])
def test_an_answer_may_be_fenced_or_follow_thinking(text):
    assert parse(text, VerdictReply).verdict == "pass"


@pytest.mark.parametrize(
    "text",
    [
        "pass",
        f"The screen says {GOOD}",
        GOOD + says("fail").text,
        f"[{GOOD}]",
        GOOD[:-1],
        GOOD.replace("}", ', "verdict": "fail"}'),
        GOOD.replace("}", ', "but": "no"}'),
        GOOD.replace("0.95", "NaN"),
        '{"verdict": "pass", "confidence": 1}',
        says("passed").text,
        says(True).text,
        *(says("pass", confidence=value).text for value in (95, -0.1, "0.9", True, None)),
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_anything_else_is_no_answer(text):
    with pytest.raises(ValueError, match=r"\w"):
        parse(text, VerdictReply)


def test_a_lone_surrogate_in_a_reply_does_no_harm(bench, provider):
    provider.play(says("fail", "a \ud83d b"))
    assert "a ? b" in bench().judge().reason


def test_low_confidence_counts_as_unsure_and_is_kept_as_a_leaning(bench, provider):
    provider.play(says("pass", confidence=0.79))
    result = bench().judge()
    assert (outcome(result), result.leaning) == (UNSURE, verdict_pb2.VERDICT_PASS)
    assert outcome(bench(config={"min_confidence": 0.7}).judge()) == ("pass", None)


def test_an_unsure_model_gets_the_same_prompt_then_criteria_with_an_enlarged_crop(bench, provider):
    provider.play(says("unsure"))
    local = ClaimResult(relied_on=[Box(20, 30, 80, 60).to_wire()])
    assert outcome(bench().judge(local=local)) == UNSURE
    first, second, third = provider.requests
    assert (first.body, prompt_kinds(provider)) == (second.body, ["plain", "plain", "criteria"])
    assert pictures.decode(third.images[1]).shape[:2] == (70 * 3, 160 * 3)


def test_the_last_attempt_does_not_repeat_a_prompt_that_left_a_doubt(bench, provider):
    provider.play(says("unsure"), Status(500), says("pass"))
    bench().judge()
    assert prompt_kinds(provider) == ["plain", "plain", "criteria"]


@pytest.mark.parametrize(
    ("joint", "parts", "verdict"),
    [
        ("and", ["pass", "pass"], "pass"),
        ("and", ["unsure", "fail"], "fail"),
        ("and", ["pass", "unsure"], "inconclusive"),
        ("or", ["unsure", "pass"], "pass"),
        ("or", ["fail", "fail"], "fail"),
        ("or", ["fail", "unsure"], "inconclusive"),
    ],
)
def test_then_the_claim_is_split_and_combined_in_code(bench, provider, joint, parts, verdict):
    provider.play(*map(says, ["unsure", "unsure", *parts]))
    strategy = {"max_attempts": 4, "vary_prompt": True}
    result = bench().judge(f"the map is calm {joint} the sky is blue", strategy=strategy)
    assert (outcome(result)[0], prompt_kinds(provider)) == (
        verdict,
        ["plain", "criteria", "part", "part"],
    )
    assert provider.requests[-1].text.endswith('The claim: "the sky is blue"')


def test_a_part_that_passed_is_no_pass_when_the_rest_was_never_answered(bench, provider):
    provider.play(*[says("unsure")] * 3, says("pass"), Status(500))
    result = bench().judge("the map is calm and the sky is blue", strategy={"max_attempts": 5})
    assert outcome(result) == UNSURE


@pytest.mark.parametrize(
    ("claim", "parts"),
    [
        ('"Rock and Roll" is shown, and it\'s what is playing', 2),
        ("地图已显示并且蓝牙已连接", 2),
        ("Wi-Fi and Bluetooth are on", None),
        ("it is not true that A is on and B is off", None),
        ("A is on and B is on or C is on", None),
        ("the speed is between 40 and 60 is shown", None),
        ("the title is 'Terms and Conditions are here'", None),
    ],
)
def test_only_whole_clauses_under_one_conjunction_are_split(claim, parts):
    found = split(claim)
    assert (found and len(found.parts)) == parts


@pytest.mark.parametrize(
    ("ballots", "expected"),
    [
        ("pass pass pass", ("pass", None)),
        ("fail fail fail", ("fail", None)),
        ("pass pass fail", ("inconclusive", Cause.SPLIT_VOTE)),
        ("fail pass pass", ("inconclusive", Cause.SPLIT_VOTE)),
        ("pass unsure pass unsure pass", ("pass", None)),
        ("pass pass unsure unsure unsure", UNSURE),
        ("fail unsure unsure unsure unsure", ("fail", None)),
    ],
)
def test_a_critical_claim_gets_five_attempts_for_three_votes(bench, provider, ballots, expected):
    provider.play(*map(says, ballots.split()), says("pass"))
    assert outcome(bench().judge(critical=True, strategy={"max_attempts": 1})) == expected
    assert len(provider.requests) == len(ballots.split())


def test_a_vote_cut_short_by_errors_is_no_pass(bench, provider):
    provider.play(says("pass"), says("pass"), Status(500))
    result = bench().judge(critical=True)
    assert outcome(result) == ("error", Cause.OUTAGE)
    assert "only 2 of 3 votes" in result.reason


def test_a_vote_goes_across_models_and_never_repeats_a_request(bench, provider):
    bench("openai:a", "anthropic:b").judge(critical=True)
    assert [request.model for request in provider.requests] == ["a", "b", "a"]
    assert provider.requests[0].body != provider.requests[2].body


@pytest.mark.parametrize(
    ("verdict", "trouble", "expected"),
    [
        ("pass", Status(503), ("error", Cause.OUTAGE)),
        ("pass", Status(401), ("error", Cause.BAD_KEY)),
        ("fail", Status(503), ("fail", None)),
    ],
)
def test_one_of_two_models_can_fail_a_critical_claim_but_not_pass_it(
    bench, provider, verdict, trouble, expected
):
    provider.play(lambda request: says(verdict) if request.model == "a" else trouble)
    assert outcome(bench("openai:a", "openai:b").judge(critical=True)) == expected


def test_the_last_vote_waits_for_the_model_that_has_not_voted(bench, provider):
    provider.play(says("pass"), Status(503), says("pass"))
    assert outcome(bench("openai:a", "openai:b").judge(critical=True)) == ("pass", None)
    assert [request.model for request in provider.requests] == ["a", "b", "a", "b"]


def test_an_unsure_voter_is_not_replaced_by_a_willing_one(bench, provider):
    provider.play(lambda request: says("pass" if request.model == "a" else "unsure"))
    assert outcome(bench("openai:a", "openai:b").judge(critical=True)) == UNSURE


def test_one_model_can_be_the_pre_checks_second_witness(bench, provider):
    result = bench().judge(critical=True, local=local_pass())
    assert (outcome(result), len(provider.requests)) == (("pass", None), 1)
    assert result.witnesses == [verdict_pb2.WITNESS_PIXELS, verdict_pb2.WITNESS_MODEL]


def test_a_model_that_contradicts_the_pre_check_leaves_a_doubt(bench, provider):
    provider.play(says("fail"), says("pass"))
    result = bench().judge(critical=True, local=local_pass())
    assert (outcome(result), len(result.attempts)) == (
        ("inconclusive", Cause.WITNESSES_DISAGREE),
        1,
    )


def test_a_mere_leaning_is_no_witness(bench, provider):
    local = local_pass()
    local.cause = Cause.LOW_CONFIDENCE.to_wire()
    bench().judge(critical=True, local=local)
    assert len(provider.requests) == 3


@pytest.mark.parametrize("marks", ["«»", "„“", "『』", "【】", "《》", "＂＂", "``", '""', "''"])
def test_a_claim_is_never_split_inside_a_quotation(marks):
    quotation = f"{marks[0]}Wi-Fi is off and Bluetooth is on{marks[1]}"
    assert split(quotation) is None
    assert split(f"{quotation} is shown and it is dark").parts[0] == f"{quotation} is shown"
