"""One finished call, as the log and the metrics see it. It holds no claim and no screen text."""

from collections.abc import Sequence
from dataclasses import dataclass

from device_agent_protos.causes import Cause
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.cloud_pb2 import Attempt
from device_agent_protos.v1.judge_pb2 import ClaimResult


@dataclass
class Call:
    rpc: str
    peer: str
    request_id: str = ""
    status: str = "OK"
    seconds: float = 0.0
    results: Sequence[ClaimResult] = ()
    attempts: Sequence[Attempt] = ()
    """The calls to models that this call paid for."""

    @property
    def outcomes(self) -> list[dict[str, str]]:
        return [
            {
                "verdict": _word(verdict_pb2.Verdict.Name(result.verdict)),
                "tier": _word(verdict_pb2.Decider.Name(result.decided_by)),
                "cause": Cause.from_wire(result.cause) or "none",
            }
            for result in self.results
        ]


def _word(name: str) -> str:
    return name.partition("_")[2].lower().replace("unspecified", "none")
