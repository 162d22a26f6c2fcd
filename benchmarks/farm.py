"""32 simulated devices, two sidecar replicas, Redis and a real adb server, all on loopback.

python -m benchmarks.farm [load] [chaos] [soak] [--seconds 40] [--assertions 20000]
"""

import argparse
import itertools
import logging
import os
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

import psutil

from benchmarks.bench import own_adb_server, print_table
from device_agent import connect
from device_agent._devices.adb.server import ISOLATED
from device_agent._results.store.database import Database
from device_agent._simulator.simulator import Simulator
from device_agent_protos.clock import Deadline
from tests.support.services import RedisServer, ServedSidecar

DEVICES, TIMEOUT_S = 32, 20


class Outcome(NamedTuple):
    expected: str
    verdict: str
    cause: str | None
    seconds: float


class Farm:
    def __init__(self, stack):
        self.home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.adb = stack.enter_context(own_adb_server())
        self.redis = stack.enter_context(RedisServer())
        os.environ.update(DEVICE_AGENT_HOME=str(self.home), DEVICE_AGENT_REDIS_URL=self.redis.url)
        self.replicas = [stack.enter_context(ServedSidecar(self.home / name)) for name in "ab"]
        options = {"sidecar": ",".join(r.address for r in self.replicas), "evidence": "none"}
        self.devices = [stack.enter_context(Simulator(size=(800, 480))) for _ in range(DEVICES)]
        self.units = [stack.enter_context(connect(d.serial, **options)) for d in self.devices]
        self.false_every = 4
        self._tickets = itertools.count(100_000)

    def assert_once(self, number):
        """Every frame has a ticket of its own, so a verdict on another frame would be wrong."""
        ticket = next(self._tickets)
        self.devices[number].show_text(f"Unit {number}", f"Ticket {ticket}")
        claimed, expected = (ticket, "pass") if ticket % self.false_every else (ticket - 1, "fail")
        began = time.perf_counter()
        result = self.units[number].check(
            f'"Ticket {claimed}" is visible', id=f"ticket should {expected}", timeout=TIMEOUT_S
        )
        return Outcome(expected, result.verdict, result.cause, time.perf_counter() - began)

    def run(self, clients, is_over, note):
        """Each client takes its share of the devices in turn."""

        def client(first):
            for number in itertools.cycle(range(first, DEVICES, clients)):
                if is_over():
                    return
                note(self.assert_once(number))

        with ThreadPoolExecutor(clients) as pool:
            list(pool.map(client, range(clients)))

    def run_for(self, clients, seconds):
        outcomes, end = [], time.monotonic() + seconds
        self.run(clients, lambda: time.monotonic() > end, outcomes.append)
        return outcomes

    def warm_up(self):
        """A device's first looks push uiautomator2 to it and probe its capture methods."""
        with ThreadPoolExecutor(4) as pool:
            for _ in range(3):
                list(pool.map(self.assert_once, range(DEVICES)))

    def recorded(self):
        with Database(self.home) as database:
            return database.row("SELECT count(*) FROM results")[0]

    def processes(self):
        return [psutil.Process(replica.process.pid) for replica in self.replicas]


def wrong(outcomes):
    return sum(o.verdict in ("pass", "fail") and o.verdict != o.expected for o in outcomes)


def undecided(outcomes):
    causes = Counter(f"{o.verdict} ({o.cause})" for o in outcomes if o.verdict != o.expected)
    return ", ".join(f"{count} {cause}" for cause, count in causes.items()) or 0


def processor_s(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def load(farm, given):
    def row(clients):
        groups = farm.processes(), [psutil.Process()]
        spent, began = [processor_s(group) for group in groups], time.perf_counter()
        outcomes = farm.run_for(clients, given.seconds)
        rate = len(outcomes) / (time.perf_counter() - began)
        cuts = quantiles((1000 * o.seconds for o in outcomes), n=100, method="inclusive")
        each_s = ((processor_s(g) - s) / len(outcomes) for g, s in zip(groups, spent, strict=True))
        times = (f"{ms:.0f}" for ms in (cuts[49], cuts[98], *(1000 * s for s in each_s)))
        return clients, len(outcomes), f"{rate:.1f}", *times, wrong(outcomes), undecided(outcomes)

    headings = ["Clients", "Assertions", "A second", "p50, ms", "p99, ms", "Sidecar CPU, ms each"]
    headings += ["Agent and simulator CPU, ms each", "Wrong", "Undecided"]
    print_table(headings, map(row, (1, 4, DEVICES)))


def chaos(farm, given):
    def restart_adb():
        farm.adb.stop(Deadline.after(30))
        farm.adb.start(Deadline.after(30), extra=ISOLATED)

    def drop_devices():
        for device in farm.devices[::8]:
            device.close()

    mishaps = {
        "a replica killed": farm.replicas[0].process.kill,
        "Redis stopped": farm.redis.stop,
        "the adb server restarted": restart_adb,
        "four devices gone": drop_devices,
    }

    def row(name):
        timer, before = threading.Timer(given.seconds / 4, mishaps[name]), farm.recorded()
        timer.start()
        outcomes = farm.run_for(DEVICES, given.seconds)
        timer.join()
        lost = len(outcomes) - (farm.recorded() - before)
        longest = f"{max(outcome.seconds for outcome in outcomes):.1f}"
        return name, len(outcomes), wrong(outcomes), undecided(outcomes), lost, longest

    headings = ["Added mid-run", "Assertions", "Wrong", "Undecided", "Lost records", "Longest, s"]
    print_table(headings, map(row, mishaps))


def soak(farm, given):
    def row(_):
        goal = counts["all"] + given.assertions // 5
        farm.run(DEVICES, lambda: counts["all"] >= goal, note)
        sizes = (
            f"{sum(p.memory_info().rss for p in group) / 1e6:.0f} / "
            f"{sum(p.num_threads() for p in group)} / {sum(p.num_fds() for p in group)}"
            for group in ([psutil.Process()], farm.processes())
        )
        return f"{counts['all']:,}", *sizes, counts["wrong"], counts["undecided"]

    def note(outcome):
        with lock:
            is_wrong = wrong([outcome])
            counts.update(all=1, wrong=is_wrong)
            counts["undecided"] += outcome.verdict != outcome.expected and not is_wrong

    farm.false_every = 16  # A false claim is watched for two seconds, which only adds time here.
    counts, lock = Counter(), threading.Lock()
    sizes = [f"{who}: MB / threads / files" for who in ("Agent and simulators", "Both replicas")]
    print_table(["Assertions", *sizes, "Wrong", "Undecided"], map(row, range(5)))


MEASURES = {measure.__name__: measure for measure in (load, chaos, soak)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="|".join(MEASURES))
    parser.add_argument("--seconds", type=float, default=40, help="for each row")
    parser.add_argument("--assertions", type=int, default=20_000)
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    for name in given.measures or MEASURES:
        with ExitStack() as stack:
            farm = Farm(stack)
            farm.warm_up()
            MEASURES[name](farm, given)


if __name__ == "__main__":
    main()
