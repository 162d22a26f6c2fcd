"""The link cut at every command of a short flow in turn, for the release and for today's code."""

import itertools
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.bench import print_table
from benchmarks.timing.checkouts import HERE, opened
from device_agent._simulator.simulator import Simulator
from tests.device_agent.driving.flows.test_cut_links import FLOW

_AT_ONCE = 3


def run_with_a_cut(checkout, flags, when, nth):
    """The verdict and the kinds of input that arrived; None if the flow has fewer commands."""
    with Simulator(size=(800, 480)) as device:
        device.costs.animation_s = 0
        device.state.open("navigation")
        device.cut_link(when, nth)
        ran = checkout.run("run", "flow.yaml", "--serial", device.serial, "--json", *flags)
        if device.device.cut is not None:
            return None
    *_, whole, _ = map(json.loads, ran.stdout.splitlines())
    return whole["verdict"], Counter(given.kind for given in device.inputs)


def every_cut(run, every):
    points = itertools.count(1, every)
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        while batch := list(filter(None, pool.map(run, itertools.islice(points, _AT_ONCE)))):
            yield from batch


def row(name, root, *flags, every):
    outcomes = []
    with opened(root) as checkout:
        (checkout.home / "flow.yaml").write_text(FLOW, encoding="utf-8")
        for when in ("before", "after"):
            outcomes += every_cut(partial(run_with_a_cut, checkout, flags, when), every)
    verdicts = Counter(verdict for verdict, _ in outcomes)
    twice = sum(max(inputs.values(), default=0) > 1 for _, inputs in outcomes)
    unearned = sum(verdict == "pass" and len(inputs) < 3 for verdict, inputs in outcomes)
    wrong = unearned + len(outcomes) - verdicts["pass"] - verdicts["error"]
    return name, len(outcomes), verdicts["pass"], verdicts["error"], wrong, twice


def main(release, every):
    trees = [("The release", release), ("From stills", HERE, "--no-stream"), ("Streamed", HERE)]
    headings = ["Link cuts", "Cuts", "Passed", "Error", "Wrong verdict", "An input twice"]
    print_table(headings, (row(*tree, every=every) for tree in trees))
