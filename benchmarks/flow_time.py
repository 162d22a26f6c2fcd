"""Where the time of a 20-step flow goes, on the simulated head unit.

python -m benchmarks.flow_time
"""

from collections import Counter

from benchmarks.bench import fresh_sidecar, own_adb_server, print_table
from benchmarks.capture import COSTS
from device_agent._driving.api.session import Session
from device_agent._driving.flows.loader import load_flow
from device_agent._driving.flows.runner import run_flow
from device_agent._driving.flows.watcher import Watcher
from device_agent._results.store.run_log import RunLog
from device_agent._simulator.simulator import Simulator

FLOW = """
steps:
  - tap: Settings
  - expect: the Wi-Fi switch is on
  - turn_on: Bluetooth
  - expect: the Bluetooth switch is on
  - tap: Reset options
  - expect: a dialog is showing
  - tap: Cancel
  - key: home
  - tap: Climate
  - turn_on: Heated seats
  - expect: '"21.5°C" is visible'
  - launch: com.example.media
  - scroll_to: Coastal Lights
  - tap: Coastal Lights
  - {expect: '"Coastal Lights" is visible', display: cluster}
  - launch: com.example.navigation
  - {type: Pier 7, into: Search destination}
  - tap: Go
  - expect: '"Route to Pier 7" is visible'
  - expect: '"No route" is not visible'
"""
PARTS = ("look", "locate", "send", "effect", "settle", "judge", "health", "record")


def row(settings, *, no_hierarchy):
    path = settings.home / "flow.yaml"
    path.write_text(FLOW, encoding="utf-8")
    with Simulator() as device:
        for name, value in {**COSTS, "link_bytes_per_s": 30e6}.items():
            setattr(device.costs, name, value)
        own = settings.with_(serial=device.serial, no_hierarchy=no_hierarchy)
        with RunLog(own) as log, Session(own, log=log) as session:
            case = run_flow(load_flow(path), session, log, Watcher())
    assert case.verdict == "pass", [step.reason for step in case.steps]
    spent = sum((Counter(step.timings_ms) for step in case.steps), Counter())
    shares = [spent[part] / case.elapsed_ms for part in PARTS]
    return (
        "pixels alone" if no_hierarchy else "with a hierarchy",
        sum(step.result.cloud_calls for step in case.steps),
        f"{case.elapsed_ms / 1000:.1f}",
        *(f"{share:.0%}" for share in (*shares, 1 - sum(shares))),
    )


def main():
    def rows():
        for no_hierarchy in (False, True):
            with fresh_sidecar() as settings:
                yield row(settings, no_hierarchy=no_hierarchy)

    with own_adb_server():
        print_table(["", "Cloud calls", "Seconds", *PARTS, "other"], rows())


if __name__ == "__main__":
    main()
