"""Time as something to test, and the speed of flows, against the release.

python -m benchmarks.timing [PART...] [--release FOLDER] [--quick]
"""

import argparse
from pathlib import Path

from benchmarks.bench import fresh_sidecar, own_adb_server
from benchmarks.timing import cuts, flow, hour, imports, latency, settling, toasts
from benchmarks.timing.checkouts import RELEASE, release_tree

# Each takes the release's folder, and whether to be quick.
PARTS = {
    "flow": lambda release, quick: flow.main(release, rounds=1 if quick else 3),
    "imports": lambda release, quick: imports.main(release, rounds=1 if quick else 3),
    "latency": lambda _, quick: latency.on_the_simulator(12 if quick else 200),
    "toasts": lambda _, quick: toasts.on_the_simulator(6 if quick else 40),
    "cuts": lambda release, quick: cuts.main(release, every=8 if quick else 1),
    "clock-latency": lambda _, quick: latency.on_a_simulated_clock(20 if quick else 200),
    "clock-toasts": lambda _, quick: toasts.on_a_simulated_clock(20 if quick else 200),
    "clock-settling": lambda release, quick: settling.main(release, 21 if quick else 210),
    "clock-hour": lambda _, quick: hour.main(6 if quick else 60),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; or all")
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}; or git makes one")
    parser.add_argument("--quick", action="store_true", help="fewer trials")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}; choose from {', '.join(PARTS)}")
    with own_adb_server(), fresh_sidecar(), release_tree(given.release) as release:
        for part in given.parts or PARTS:
            PARTS[part](release, given.quick)


if __name__ == "__main__":
    main()
