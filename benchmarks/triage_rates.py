"""How often triage misses a regression or raises a false alarm, in a seeded simulation.

python -m benchmarks.triage_rates [--quick] [--seed N]
"""

import argparse
import random
from functools import cache

from device_agent._tools.triage.conclusion import compare
from device_agent._tools.triage.tally import Tally

RUNS = (1, 20, 100)
# The failure rates of good and of head.
WORSE = (
    *((0, head) for head in (1, 1 / 3, 0.1, 1 / 30, 0.01)),
    (0.05, 1),
    (0.05, 1 / 3),
    (0.1, 0.3),
    (0.1, 0.2),
    (0.3, 0.6),
)
EQUAL = tuple((rate, rate) for rate in (0.01, 1 / 30, 0.1, 0.2, 1 / 3, 0.5, 0.9))


@cache
def blames_head(runs: int, head_failures: int, good_failures: int) -> bool:
    head, good = (Tally([1] * n + [0] * (runs - n)) for n in (head_failures, good_failures))
    return compare(head, good).blames_head


def share_blamed(good: float, head: float, runs: int, trials: int, rng: random.Random) -> float:
    def failures(rate: float) -> int:
        return sum(rng.random() < rate for _ in range(runs))

    return sum(blames_head(runs, failures(head), failures(good)) for _ in range(trials)) / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    trials, rng = 1_000 if arguments.quick else 20_000, random.Random(arguments.seed)
    print(f"Simulation: {trials:,} triages a cell, independent runs, seed {arguments.seed}.")
    for mistake, rates in (("Missed", WORSE), ("False alarms", EQUAL)):
        headings = " | ".join(f"{mistake}, `--runs {runs}`" for runs in RUNS)
        print(f"\n| Good fails | Head fails | {headings} |\n{'|---' * (2 + len(RUNS))}|")
        for good, head in rates:
            blamed = [share_blamed(good, head, runs, trials, rng) for runs in RUNS]
            wrong = [1 - share if head > good else share for share in blamed]
            cells = [f"{good * 100:.3g}%", f"{head * 100:.3g}%", *(f"{x:.1%}" for x in wrong)]
            print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
