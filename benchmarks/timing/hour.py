"""An hour of one timeline on a simulated clock: taps, transitions and timed claims."""

import gc
import tracemalloc

from benchmarks.bench import print_table
from tests.support import sequences
from tests.support.timed import Rig, drawn


def main(minutes):
    slide = sequences.transition("slide", 0.4, endless="clock")
    # Each frame is a new array and the clock ticks, so few frames can share their pixels.
    rig = Rig(lambda t: drawn(t > 1, slide.at(max(0, t) if t < 0.4 else 1 + rig.clock.now())), 0.21)
    tracemalloc.start()

    def row(until_minute):
        while rig.clock.now() < 60 * until_minute:
            assert rig.tap().check(within_s=3, holds_s=2)
        gc.collect()
        kept = len(rig.checker.timeline.recent(0).looks)
        return until_minute, rig.captures, kept, f"{tracemalloc.get_traced_memory()[0] / 2**20:.1f}"

    marks = (minutes * sixth // 6 for sixth in range(1, 7))
    print_table(["Minute", "Frames so far", "Frames kept", "Memory, MiB"], map(row, marks))
    tracemalloc.stop()
