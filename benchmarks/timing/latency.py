"""Seeded delays from 0.1 to 4 s, each judged against a limit of 2 s."""

import random
from collections import Counter
from statistics import median

from benchmarks.bench import print_table
from benchmarks.timing.rig import CLAIM, rig
from tests.support import timed

LIMIT_S = 2
HEADINGS = ["Inside the interval", "Median width, ms", "Widest", "Inconclusive", "Wrong verdicts"]


def delays(count):
    rng = random.Random(1)
    return [rng.uniform(0.1, 4) for _ in range(count)]


def summary(results):
    """From pairs of a true delay and its result. One with no interval counts as outside."""
    spans = [(1000 * delay_s, *r.latency_ms) for delay_s, r in results if r.latency_ms]
    inside = sum(earliest <= true <= latest for true, earliest, latest in spans)
    widths = [latest - earliest for _, earliest, latest in spans]
    counts = Counter((str(r.verdict), delay_s <= LIMIT_S) for delay_s, r in results)
    wrong = counts["pass", False] + counts["fail", True]
    unsure = len(results) - wrong - counts["pass", True] - counts["fail", False]
    return f"{inside} of {len(results)}", f"{median(widths):.0f}", max(widths), unsure, wrong


def on_the_simulator(count):
    def row(name, stream):
        results = []
        with rig(stream=stream) as made:
            for delay_s in delays(count):
                made.tap(delay_s)
                results.append((delay_s, made.unit.check(CLAIM, within=LIMIT_S, wait=5)))
        return name, *summary(results)

    modes = {"From stills": False, "With the stream": True}
    print_table(["Delays, on the simulator", *HEADINGS], (row(*mode) for mode in modes.items()))


def on_a_simulated_clock(count):
    dark, lit, rng = timed.drawn(0), timed.drawn(1), random.Random(2)

    def result(delay_s, capture_s, input_s):
        made = timed.Rig(lambda t: lit if t >= delay_s else dark, capture_s, input_s, rng)
        return delay_s, made.tap().check(within_s=LIMIT_S, wait_s=5)

    def row(capture_s, input_s):
        results = [result(delay_s, capture_s, input_s) for delay_s in delays(count)]
        return f"{capture_s * 1000:.0f} ms, {input_s * 1000:.0f} ms", *summary(results)

    costs = [(0.08, 0), (0.21, 0), (0.21, 0.1), (1.0, 0.1)]
    print_table(["Capture, input", *HEADINGS], (row(*pair) for pair in costs))
