"""Toasts of 0.5 to 3 s against `never`, which must not pass. Without a toast, it should."""

import random
from collections import Counter

from benchmarks.bench import print_table
from benchmarks.timing.rig import CLAIM, rig
from device_agent import ClaimNotPassed
from tests.support import timed

WITHIN_S = 3
HEADINGS = ["Toasts", "Seen", "Inconclusive", "`never` passed", "Passed with no toast"]
LINKS = {
    "30 MB/s": {},
    "3 MB/s": {"link_bytes_per_s": 3e6},
    "1 MB/s, 0.5 s to grab": {"link_bytes_per_s": 1e6, "grab_s": 0.5},
}


def summary(never, count):
    """`never` gives the verdict for a toast that starts so late and lasts so long."""
    rng, blanks = random.Random(1), max(1, count // 5)
    # Half are as short as can be, since those are the ones to be missed.
    lengths = (0.5 if at % 2 else rng.uniform(0.5, 3) for at in range(count))
    seen = Counter(never(rng.uniform(0, WITHIN_S), lasts_s) for lasts_s in lengths)
    clean = sum(never(0, 0) == "pass" for _ in range(blanks))
    return count, seen["fail"], seen["inconclusive"], seen["pass"], f"{clean} of {blanks}"


def on_the_simulator(count):
    def row(name, costs):
        def never(start_s, lasts_s):
            made.tap(start_s, lasts_s)
            try:
                return made.unit.never(CLAIM, within=WITHIN_S).verdict
            except ClaimNotPassed as error:
                return error.result.verdict

        with rig(stream=True, **costs) as made:
            return name, *summary(never, count)

    print_table(["Link, on the simulator", *HEADINGS], (row(*link) for link in LINKS.items()))


def on_a_simulated_clock(count):
    dark, lit, rng = timed.drawn(0), timed.drawn(1), random.Random(2)

    def row(capture_s):
        def never(start_s, lasts_s):
            made = timed.Rig(lambda t: lit if 0 <= t - start_s < lasts_s else dark, capture_s, 0.1)
            made.rng = rng
            return made.tap().check(within_s=WITHIN_S, never=True).verdict

        return f"{capture_s * 1000:.0f} ms", *summary(never, count)

    print_table(["Capture", *HEADINGS], map(row, (0.08, 0.21, 0.3, 0.6, 1.5)))
