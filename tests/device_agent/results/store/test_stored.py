import numpy as np

from device_agent._core.result import Result, Verdict
from device_agent._results.store.stored import build, dumps, loads
from device_agent_protos.causes import Cause


def test_defaults_are_left_out():
    assert dumps(Result(claim="a", verdict=Verdict.PASS)) == '{"claim":"a","verdict":"pass"}'


def test_broken_text_and_numpy_numbers_come_back():
    box = tuple(np.arange(4))
    result = Result(
        claim="导\udcff", verdict=Verdict.FAIL, confidence=np.float32(0.5), boxes=(box,)
    )
    assert build(Result, loads(dumps(result))) == result


def test_a_later_releases_keys_and_causes_are_tolerated():
    read = build(Result, loads('{"claim":"a","verdict":"error","cause":"new","extra":1}'))
    assert read == Result(claim="a", verdict=Verdict.ERROR, cause=Cause.INTERNAL)
