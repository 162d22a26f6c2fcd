"""Many claims about one screen, before a judge that takes a virtual second over each."""

import pytest

from device_agent._checking.checker import Checker
from device_agent._core.errors import SidecarError
from device_agent._core.settings import Settings
from device_agent._core.source import SourceTraits
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from tests.device_agent.checking.test_watch import Bench, instant_judge, screen  # noqa: F401

CLAIMS = [f"lamp {number}" for number in range(200)]


class SlowBench(Bench):
    def judge(self, request, deadline, *, frame):
        for claim in request.claims:
            if claim.text == "breaks the sidecar":
                raise SidecarError("it has gone", cause=Cause.SIDECAR_UNAVAILABLE)
            deadline.sleep(3600 if claim.text == "takes for ever" else 1)
            if deadline.expired:
                raise SidecarError("no answer in time", cause=Cause.DEADLINE)
        return super().judge(request, deadline, frame=frame)


def verdicts(claims, *, live=False):
    bench = SlowBench(screen(lambda t: True))
    bench.traits = SourceTraits(label="bench", live=live, photographed=False)
    results = Checker(bench, Settings(), sidecar=bench).check(
        claims, deadline=Deadline.after(10, bench.clock)
    )
    return [result.verdict for result in results], bench.clock.now()


@pytest.mark.parametrize("live", [False, True])
def test_two_hundred_claims_do_not_share_one_deadline(live):
    assert verdicts(CLAIMS, live=live)[0] == ["pass"] * 200


def test_a_slow_claim_ends_at_its_own_deadline_and_spares_those_of_other_turns():
    found, took_s = verdicts([*CLAIMS[:4], "takes for ever", *CLAIMS[5:12]])
    assert found == ["pass"] * 4 + ["error"] * 4 + ["pass"] * 4
    assert took_s == pytest.approx(4 + 10 + 4)


def test_a_broken_sidecar_keeps_the_earlier_verdicts_and_is_not_asked_again():
    found, _ = verdicts([*CLAIMS[:4], "breaks the sidecar", *CLAIMS[5:12]])
    assert found == ["pass"] * 4 + ["error"] * 8
