"""The 20-step flow against the release, a plain uiautomator2 script and the floor."""

import json
import time
from statistics import median

import adbutils
import uiautomator2

from benchmarks.bench import print_table
from benchmarks.timing.checkouts import HERE, LINK_COSTS, head_unit, opened
from device_agent._devices.adb.server import AdbServer
from device_agent._profiles import Settle
from device_agent._simulator.faults import Costs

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
# Of the flow's 14 inputs, these many start a transition or move a switch.
INPUTS, ANIMATED = 14, 8
CAPTURE_S = LINK_COSTS["grab_s"] + 1280 * 720 * 4 / LINK_COSTS["link_bytes_per_s"]


def warm_up(checkout, serial):
    """Start the sidecar, and let each display's capture method be chosen. No step is repeated."""
    for display in ("0", "0", "cluster", "cluster"):
        checkout.run("assert", "the screen is not blank", "--serial", serial, "--display", display)


def run_flow(root, *flags):
    """The flow's seconds, and its steps' verdicts."""
    with opened(root) as checkout, head_unit() as serial:
        warm_up(checkout, serial)
        (checkout.home / "flow.yaml").write_text(FLOW, encoding="utf-8")
        ran = checkout.run("run", "flow.yaml", "--serial", serial, "--json", *flags)
    *steps, whole, _ = map(json.loads, ran.stdout.splitlines())
    return whole["elapsed_ms"] / 1000, [step["verdict"] for step in steps]


def run_script():
    """It looks at no pixels, so it cannot check the cluster, and waits for no screen to rest."""
    with head_unit() as serial:
        server = AdbServer.from_environment()
        # Given a serial, it would use the default adb server, and not the benchmark's own.
        d = uiautomator2.connect(adbutils.AdbClient(server.host, server.port).device(serial))
        d.dump_hierarchy()
        began_s = time.perf_counter()
        _script(d)
        return time.perf_counter() - began_s, None


def _script(d):
    def sees(path):
        assert d.xpath(path).wait(5), path

    def switch(name):
        return f'//*[contains(@resource-id, "{name}_switch") and @checked="true"]'

    d.xpath("Settings").click()
    sees(switch("wifi"))
    d.xpath("Bluetooth").click()
    sees(switch("bluetooth"))
    d.xpath("Reset options").click()
    sees("Are you sure?")
    d.xpath("Cancel").click()
    d.press("home")
    d.xpath("Climate").click()
    d.xpath("Heated seats").click()
    sees(switch("heated_seats"))
    sees("21.5°C")
    d.shell("monkey -p com.example.media -c android.intent.category.LAUNCHER 1")
    while not d.xpath("Coastal Lights").exists:
        d.shell("input swipe 640 500 640 220 600")
    d.xpath("Coastal Lights").click()
    d.shell("monkey -p com.example.navigation -c android.intent.category.LAUNCHER 1")
    d.xpath("Search destination").click()
    d.shell("input text Pier%s7")
    d.xpath("Go").click()
    sees("Route to Pier 7")
    assert not d.xpath("No route").exists


def floor_s(*, stream):
    """With nothing but the waits that the rules demand: each screen rests, and the last blinks.

    From stills, the quiet period must lie between the starts of two captures. A stream shows it
    while a capture is under way. The first screen is waited for before any stream runs.
    """
    settle, motion_s = Settle(), ANIMATED * Costs().animation_s
    first_s = settle.quiet_s + CAPTURE_S
    each_s = settle.quiet_s if stream else first_s
    absence_s = 2 * settle.blink_period_s + CAPTURE_S
    return first_s + motion_s + (INPUTS - 1) * each_s + absence_s


def main(release, rounds):
    runners = {
        "The release": lambda: run_flow(release),
        "From stills": lambda: run_flow(HERE, "--no-stream"),
        "With the stream": lambda: run_flow(HERE),
        "A uiautomator2 script": run_script,
    }
    # In turn, so that a slow minute of the machine is shared.
    runs = list(zip(*([run() for run in runners.values()] for _ in range(rounds)), strict=True))
    base_s, expected = median(seconds for seconds, _ in runs[0]), runs[0][0][1]
    rows = [
        (name, median(seconds for seconds, _ in own), _verdicts(own, expected))
        for name, own in zip(runners, runs, strict=True)
    ]
    rows += [("Floor, from stills", floor_s(stream=False), "")]
    rows += [("Floor, with the stream", floor_s(stream=True), "")]
    print_table(
        ["The 20-step flow", "Seconds", "Speed-up", "Verdicts"],
        (
            (name, f"{seconds:.1f}", f"{base_s / seconds:.1f}×", same)
            for name, seconds, same in rows
        ),
    )


def _verdicts(runs, expected):
    if runs[0][1] is None:
        return ""
    same = all(verdicts == expected for _, verdicts in runs)
    return f"{expected.count('pass')} pass" if same else "NOT THE SAME"
