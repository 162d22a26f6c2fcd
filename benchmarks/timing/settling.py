"""Settling on generated transitions, by the release's settler and through today's timeline."""

import json
import sys
from statistics import median

from benchmarks.bench import print_table
from benchmarks.settling import generated
from benchmarks.timing.checkouts import opened
from device_agent_protos.clock import Deadline
from tests.support.timed import Rig

CAPTURES_S = (0.08, 0.21, 0.5)
# The release has the same generator, and a function that gives what `through_a_timeline` does.
_IN_THE_RELEASE = """
import json, runpy, sys
old, capture_s, count = runpy.run_path(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3])
runs = old["generated"](count, 1)
print(json.dumps([old["ours"](run, capture_s, old["SETTLE"]) for run in runs]))
"""


class _AtOnce:
    """In place of a rig's chance: each capture shows the moment that it began."""

    def uniform(self, low, high):
        return low


def through_a_timeline(run, capture_s):
    """The time of the frame that may be judged (None if refused), and when that is known.

    The timeline has already watched the screen from before the tap, and keeps what it learnt.
    """
    rig = Rig(lambda t: run.at(max(0.0, t)), capture_s, rng=_AtOnce())
    rig.checker.observe(Deadline.after(60, rig.clock), hierarchy=False)
    with rig.checker.timeline.inputs.sending("the tap", effect_s=1.0):
        rig.arrived_s = rig.clock.now()
    seen = rig.checker.observe(Deadline.after(60, rig.clock), hierarchy=False)
    at_s = None if seen.unsettled else seen.frame.captured_at - rig.arrived_s
    return at_s, rig.clock.now() - rig.arrived_s


def summary(runs, outcomes):
    judged = [(run.ends_s, *got) for run, got in zip(runs, outcomes, strict=True) if got[0]]
    lost = [done_s - ends_s for ends_s, at_s, done_s in judged if at_s >= ends_s - 1e-6]
    early, refused = len(judged) - len(lost), len(runs) - len(judged)
    return early, refused, f"{median(lost):.2f} s", f"{max(lost):.2f} s"


def main(release, count):
    runs, command = list(generated(count, 1)), [sys.executable, "-c", _IN_THE_RELEASE]

    def rows(old):
        for capture_s in CAPTURES_S:
            script = old.root / "benchmarks" / "settling.py"
            before = json.loads(old.run(script, capture_s, count, command=command).stdout)
            yield f"{capture_s * 1000:.0f} ms", "The release", *summary(runs, before)
            yield "", "Now", *summary(runs, [through_a_timeline(run, capture_s) for run in runs])

    headings = ["Capture", f"{count} transitions", "Too early", "Refused", "Median lost", "Longest"]
    with opened(release) as old:
        print_table(headings, rows(old))
