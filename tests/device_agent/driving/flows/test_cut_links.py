"""The link is cut at every command of a flow in turn, before the command runs and after."""

import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from device_agent._core.settings import load_settings
from device_agent._devices.adb import attach
from device_agent._driving.api.session import Session
from device_agent._driving.flows.loader import load_flow
from device_agent._driving.flows.runner import run_flow
from device_agent._driving.flows.watcher import Watcher
from device_agent._results.store.run_log import RunLog
from device_agent._simulator.simulator import Simulator
from tests.support.adb import soon
from tests.support.driving import delivered, still, write

FLOW = """
steps:
  - tap: Search destination
  - type: Pier 7
  - key: enter
  - expect: '"Route to Pier 7" is visible'
"""
INPUTS = Counter([("tap", "Search destination"), ("text", "Pier 7"), ("key", "ENTER")])
AT_ONCE = 6


def run_with_a_cut(server, when, nth):
    """The verdict and the inputs; None once the flow has fewer commands than that."""
    with Simulator(size=(800, 480)) as device:
        still(device).state.open("navigation")
        attach.bring_online(server, device.serial, soon())
        settings = load_settings(serial=device.serial, evidence="none", timeout=25)
        device.cut_link(when, nth)
        with RunLog(settings) as log, Session(settings, log=log) as session:
            case = run_flow(load_flow(write(f"{nth}.yaml", FLOW)), session, log, Watcher())
        attach.disconnect(server, device.serial, soon())
        was_cut = device.device.cut is None
    inputs = [(kind, "Search destination" if kind == "tap" else v) for kind, v in delivered(device)]
    return (case, Counter(inputs)) if was_cut else None


@pytest.mark.parametrize("when", ["before", "after"])
def test_no_input_arrives_twice_and_no_verdict_is_wrong(adb_server, brisk, when):
    outcomes = []
    with ThreadPoolExecutor(AT_ONCE) as pool:
        for first in itertools.count(1, AT_ONCE):
            points = range(first, first + AT_ONCE)
            batch = list(pool.map(lambda nth: run_with_a_cut(adb_server, when, nth), points))
            outcomes += filter(None, batch)
            if not any(batch):
                break
    for case, inputs in outcomes:
        assert inputs <= INPUTS
        assert case.verdict == "error" or (case.verdict, inputs) == ("pass", INPUTS), case
    assert sum(case.verdict == "pass" for case, _ in outcomes) > 0.75 * len(outcomes) > 15
