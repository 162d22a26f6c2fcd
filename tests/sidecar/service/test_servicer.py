import grpc
import pytest

from device_agent_protos.limits import MAX_CLAIM_CHARS, MAX_HIERARCHY_DEPTH
from device_agent_protos.v1 import cause_pb2, verdict_pb2
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from device_agent_protos.v1.screen_pb2 import Screen
from device_agent_protos.v1.sidecar_pb2_grpc import SidecarStub
from tests.support.screens import Canvas


@pytest.fixture
def judge(warm_sidecar):
    with warm_sidecar.open() as channel:

        def call(claims, screen, **fields):
            request = JudgeRequest(claims=[{"text": c} for c in claims], screen=screen, **fields)
            return SidecarStub(channel).Judge(request, metadata=warm_sidecar.metadata).results

        yield call


def showing(text, size=(800, 480), **options):
    canvas = Canvas(*size)
    canvas.text(text, 60, 60, size=32, **options)
    return canvas.screen()


def test_a_raw_1080p_frame_with_several_claims_is_answered_in_order(judge):
    results = judge(['"Media" is visible', '"Radio" is visible'], showing("Radio", (1920, 1080)))
    assert [r.verdict for r in results] == [verdict_pb2.VERDICT_FAIL, verdict_pb2.VERDICT_PASS]


@pytest.mark.parametrize(
    ("parents", "code"),
    [
        ([1, 0], grpc.StatusCode.INVALID_ARGUMENT),
        (range(-1, MAX_HIERARCHY_DEPTH), grpc.StatusCode.OUT_OF_RANGE),
    ],
)
def test_a_hierarchy_that_loops_or_is_too_deep_is_refused(judge, parents, code):
    screen = showing("Radio")
    for parent in parents:
        screen.nodes.add(parent=parent)
    with pytest.raises(grpc.RpcError) as refusal:
        judge(['"Radio" is visible'], screen)
    assert refusal.value.code() is code


def test_a_critical_pass_needs_a_second_witness(judge):
    (alone,) = judge(['"Radio" is visible'], showing("Radio"), critical=True)
    assert alone.verdict == verdict_pb2.VERDICT_INCONCLUSIVE
    assert (alone.cause, alone.needs_fresh_frames) == (cause_pb2.CAUSE_NEEDS_SECOND_WITNESS, True)
    (both,) = judge(['"Radio" is visible'], showing("Radio", listed=True), critical=True)
    assert both.verdict == verdict_pb2.VERDICT_PASS


@pytest.mark.parametrize(
    ("claims", "has_picture", "code", "message"),
    [
        ([], True, grpc.StatusCode.INVALID_ARGUMENT, "no claim"),
        ([" "], True, grpc.StatusCode.INVALID_ARGUMENT, "claim is empty"),
        (["x" * (MAX_CLAIM_CHARS + 1)], True, grpc.StatusCode.OUT_OF_RANGE, "2,000 characters"),
        (['"Radio" is visible'], False, grpc.StatusCode.INVALID_ARGUMENT, "picture is empty"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(judge, claims, has_picture, code, message):
    with pytest.raises(grpc.RpcError) as refusal:
        judge(claims, showing("Radio") if has_picture else Screen())
    assert refusal.value.code() is code
    assert message in refusal.value.details()
