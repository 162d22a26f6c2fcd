"""A model reads what the pre-check could not, and its doubt is never a value."""

import pytest

from device_agent_protos import pictures
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeRequest, Value
from tests.support.cloud import outcome, screen_of
from tests.support.providers import reads, says

REDACTED = {"redacted": [Box(0, 0, 160, 100).to_wire()]}


def read(bench, local=None, *, critical=False, **screen):
    request = JudgeRequest(
        claims=[{"text": "the range"}],
        screen=screen_of(**screen),
        cloud=bench.options(),
        critical=critical,
    )
    budget = bench.tier.new_budget(request.cloud)
    return bench.tier.read(request, 0, local, bench.deadline(), budget)


def test_a_model_copies_a_text_or_a_list(bench, provider):
    provider.play(reads("412 km"), reads(["Jazz", "News"]))
    assert read(bench()).value.text == "412 km"
    assert read(bench()).value.entries == ["Jazz", "News"]


@pytest.mark.parametrize("reply", [reads(None), reads("412 km", confidence=0.5)])
def test_an_unsure_model_gives_no_value_and_is_not_asked_again(bench, provider, reply):
    provider.play(reply, reads("412 km"))
    result = read(bench())
    assert outcome(result) == ("inconclusive", Cause.MODEL_UNSURE)
    assert (result.HasField("value"), len(provider.requests)) == (False, 1)


def test_a_reply_of_another_shape_is_an_error(bench, provider):
    provider.play(says("pass"))
    assert outcome(read(bench())) == ("error", Cause.MALFORMED)


@pytest.mark.parametrize("value", ["", ["Jazz"]])
def test_a_redaction_is_not_sent_and_bars_an_empty_field_or_a_list(bench, provider, value):
    provider.play(reads(value))
    assert outcome(read(bench(), **REDACTED)) == ("inconclusive", Cause.REDACTED)
    assert (pictures.decode(provider.requests[0].images[0])[:100, :160] == 128).all()


def test_a_critical_value_needs_every_vote(bench, provider):
    provider.play(reads("412 km"), reads("412km"))
    result = read(bench(), critical=True)
    assert (result.value.text, len(result.attempts)) == ("412 km", 3)
    provider.play(reads("412 km"), reads("472 km"))
    assert outcome(read(bench(), critical=True)) == ("inconclusive", Cause.SPLIT_VOTE)


@pytest.mark.parametrize(
    ("said", "expected"),
    [("412 km", ("pass", None)), ("472 km", ("inconclusive", Cause.WITNESSES_DISAGREE))],
)
def test_a_model_is_the_second_witness_only_to_the_same_value(bench, provider, said, expected):
    local = ClaimResult(
        cause=Cause.NEEDS_SECOND_WITNESS.to_wire(),
        leaning=verdict_pb2.VERDICT_PASS,
        witnesses=[verdict_pb2.WITNESS_PIXELS],
        value=Value(text="412 km"),
    )
    provider.play(reads(said))
    assert outcome(read(bench(), local, critical=True)) == expected
    assert "412" not in provider.requests[0].text
