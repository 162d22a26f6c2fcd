import numpy as np
import pytest

from device_agent._checking.wire import with_raw_frame
from device_agent_protos.pictures import from_wire
from device_agent_protos.v1.judge_pb2 import JudgeRequest


@pytest.mark.parametrize("size", [(1, 1), (7, 6), (130, 43), (1080, 1920)])
def test_a_frame_sent_after_its_request_arrives_inside_it(size):
    pixels = np.random.default_rng(1).integers(0, 256, (*size, 4), np.uint8)[..., :3]
    request = JudgeRequest(claims=[{"text": "x"}], screen={"unsettled": True})
    received = JudgeRequest.FromString(with_raw_frame(request, pixels))
    assert (from_wire(received.screen.frame) == pixels).all()
    received.screen.ClearField("frame")
    assert received == request
