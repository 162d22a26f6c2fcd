"""Fits each kind's confidence to labelled cases, and rewrites the judge's calibration.toml.

device_agent eval CASES --local-only --no-hierarchy --part tuning --json > results.jsonl
python -m training.calibrate results.jsonl
"""

import argparse
import json
import math
import tomllib
from collections import defaultdict
from pathlib import Path

from device_agent_sidecar.evidence.calibration import scaled

FILE = Path(__file__).parents[1] / "sidecar/device_agent_sidecar/evidence/calibration.toml"
FITTED = "# For each kind of claim, fitted by `python -m training.calibrate`.\n"
# Checks hold a weak look just under the threshold on purpose, and more than 1.1 would lift it over.
SLOPES = [step / 100 for step in range(60, 111)]
PRIOR_SPREAD = 0.15
LEAST_CASES = 20


def fit(answers: list[tuple[float, bool]]) -> float:
    """The likeliest slope, given each answer's confidence and whether it was right."""

    def surprise(slope: float) -> float:
        chances = ((scaled(confidence, slope), right) for confidence, right in answers)
        misses = -sum(math.log(chance if right else 1 - chance) for chance, right in chances)
        return misses + ((slope - 1) / PRIOR_SPREAD) ** 2 / 2

    return min(SLOPES, key=surprise)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    lines = parser.parse_args().results.read_text(encoding="utf-8").splitlines()
    before = FILE.read_text(encoding="utf-8")
    slopes, by_kind = tomllib.loads(before), defaultdict(list)
    for result in map(json.loads, lines):
        answer = result.get("leaning") or result.get("verdict")
        if answer in ("pass", "fail") and result["label"] and result["kind"] != "compound":
            raw = scaled(result["confidence"], 1 / slopes.get(result["kind"], 1))
            by_kind[result["kind"]].append((raw, answer == result["label"]))
    fitted = [
        f"{kind} = {fit(answers)}  # {len(answers)} answers, {sum(r for _, r in answers)} right\n"
        for kind, answers in sorted(by_kind.items())
        if len(answers) >= LEAST_CASES
    ]
    FILE.write_text(before.partition(FITTED)[0] + FITTED + "".join(fitted), "utf-8")


if __name__ == "__main__":
    main()
