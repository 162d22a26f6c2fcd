"""A seeded simulation of ways to retry an unreliable model. It says nothing of a real provider.

python -m benchmarks.cloud_retries [--quick] [--seed N]
"""

import argparse
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, quantiles

import numpy as np

from benchmarks.unreliable_provider import WRONG_PER_DEFINITE_ANSWER, UnreliableProvider, World
from device_agent._checking.wire import verdict_from_wire
from device_agent._tools.evaluation.scores import wilson
from device_agent_protos import pictures
from device_agent_protos.clock import Deadline, VirtualClock
from device_agent_protos.cloud_config import CloudConfig
from device_agent_protos.v1.cloud_pb2 import CloudOptions
from device_agent_protos.v1.judge_pb2 import Claim, JudgeRequest
from device_agent_protos.v1.screen_pb2 import Screen
from device_agent_sidecar.cloud.providers.base import CallFailed, Prompt
from device_agent_sidecar.cloud.replies import VerdictReply, parse
from device_agent_sidecar.cloud.tier import CloudTier

_CLAIM = "the map looks calm"
_DEADLINE_S, _CLAIM_EVERY_S = 60.0, 10.0
# The simple strategies get the time-out and the pause that the cloud tier starts with.
_CALL_TIMEOUT_S, _PAUSE_S = 20.0, 1.0
_DEFINITE = ("pass", "fail")

Judge = Callable[[Deadline], tuple[str, int]]
"""Gives a verdict on the world's current claim, and the calls that it took."""


@dataclass(frozen=True)
class Outcome:
    truth: str
    verdict: str
    calls: int
    seconds: float


def blind(world: World, *, most_calls: int, stop_at: tuple[str, ...]) -> Judge:
    provider = UnreliableProvider(world, "a")
    prompt = Prompt(system="", images=(), text=_CLAIM, schema={}, seed=0, max_output_tokens=0)

    def judge(deadline: Deadline) -> tuple[str, int]:
        verdict, calls = "error", 0
        while verdict not in stop_at and calls < most_calls and deadline.remaining_s > _PAUSE_S:
            deadline.sleep(_PAUSE_S if calls else 0.0)
            calls += 1
            try:
                reply = provider.complete(prompt, min(_CALL_TIMEOUT_S, deadline.remaining_s))
            except CallFailed:
                continue
            said = parse(reply.text, VerdictReply).verdict
            if said in _DEFINITE or verdict == "error":
                verdict = said.replace("unsure", "inconclusive")
        return verdict, calls

    return judge


def cloud_tier(world: World, *, models: str, critical: bool = False) -> Judge:
    tier = CloudTier(
        CloudConfig(cache_entries=0),
        cache_dir=Path(),
        clock=world.clock,
        open_provider=lambda endpoint: UnreliableProvider(world, endpoint.name),
        rng=random.Random(world.seed),
    )
    # The simulated model never looks at it, and a small one is quick to encode.
    pixels = np.full((4, 4, 3), 128, np.uint8)
    request = JudgeRequest(
        claims=[Claim(text=_CLAIM)],
        screen=Screen(frame=pictures.to_wire(pixels)),
        cloud=CloudOptions(models=[f"openai:{name}" for name in models]),
        critical=critical,
    )

    def judge(deadline: Deadline) -> tuple[str, int]:
        result = tier.judge(request, 0, None, deadline, tier.new_budget(request.cloud))
        return verdict_from_wire(result.verdict), len(result.attempts)

    return judge


STRATEGIES: dict[str, Callable[[World], Judge]] = {
    "One try": partial(blind, most_calls=1, stop_at=_DEFINITE),
    "Three blind retries": partial(blind, most_calls=4, stop_at=_DEFINITE),
    "Retry until pass": partial(blind, most_calls=1000, stop_at=("pass",)),
    "Ours, one model": partial(cloud_tier, models="a"),
    "Ours, two models": partial(cloud_tier, models="ab"),
    "Ours, critical, one model": partial(cloud_tier, models="a", critical=True),
    "Ours, critical, two models": partial(cloud_tier, models="ab", critical=True),
}


def simulate(strategy: Callable[[World], Judge], claims: int, seed: int) -> Iterator[Outcome]:
    """One claim after another, as in a test run, so that breakers and outages span claims."""
    clock = VirtualClock()
    world = World(seed, clock)
    judge = strategy(world)
    for world.picture in range(claims):
        began_s = clock.now()
        verdict, calls = judge(Deadline.after(_DEADLINE_S, clock))
        yield Outcome(world.truth, verdict, calls, clock.now() - began_s)
        clock.sleep(began_s + _CLAIM_EVERY_S - clock.now())


def row(name: str, outcomes: list[Outcome]) -> str:
    on_false_claims = [each.verdict == "pass" for each in outcomes if each.truth == "fail"]
    low, high = wilson(sum(on_false_claims), len(on_false_claims))
    seconds = [each.seconds for each in outcomes]
    cells = (
        name,
        f"{mean(each.verdict == each.truth for each in outcomes):.1%}",
        f"{mean(on_false_claims):.2%} ({low:.2%} to {high:.2%})",
        f"{mean(each.verdict == 'fail' for each in outcomes if each.truth == 'pass'):.2%}",
        f"{mean(each.verdict == 'inconclusive' for each in outcomes):.1%}",
        f"{mean(each.verdict == 'error' for each in outcomes):.1%}",
        f"{mean(each.calls for each in outcomes):.2f}",
        f"{mean(seconds):.1f} / {quantiles(seconds, n=20)[-1]:.1f}",
    )
    return f"| {' | '.join(cells)} |"


def own_rate(claims: int, seed: int) -> str:
    tries = simulate(STRATEGIES["One try"], claims, seed)
    verdicts = [each.verdict for each in tries if each.truth == "fail"]
    drawn = mean(verdict == "pass" for verdict in verdicts if verdict in _DEFINITE)
    return (
        f"Of the model's definite answers on false claims, {WRONG_PER_DEFINITE_ANSWER:.2%} "
        f"are passes by design, and {drawn:.2%} as drawn."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    claims = 2_000 if arguments.quick else 30_000
    print(f"Simulation: {claims:,} claims, half of them false, seed {arguments.seed}.")
    print(f"{own_rate(claims, arguments.seed)}\n")
    print(
        "| Strategy | Right | False passes (95% interval) | False fails | Inconclusive | Error "
        "| Calls | Seconds, mean / p95 |"
    )
    print("|---" * 8 + "|")
    for name, strategy in STRATEGIES.items():
        print(row(name, list(simulate(strategy, claims, arguments.seed))), flush=True)


if __name__ == "__main__":
    main()
