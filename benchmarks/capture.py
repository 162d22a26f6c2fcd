"""Capturing 1920x1080 from the simulator through a real adb server, against adbutils' own call.

python -m benchmarks.capture [PICTURE]
"""

import argparse
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import adbutils
import numpy as np

from benchmarks.bench import own_adb_server, print_table
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.source import AdbSource
from device_agent_protos.clock import Deadline

COSTS = {"grab_s": 0.08, "png_s": 0.5, "gzip_s": 0.14}
LINKS_MB_PER_S = (30, 3)
PROBING, CAPTURES = 6, 12


@contextmanager
def simulated(link_mb_per_s, picture):
    """In a process of its own, so that its work is not counted as the host's."""
    costs = {**COSTS, "link_bytes_per_s": link_mb_per_s * 1e6}
    command = [Path(sys.executable).with_name("device_agent"), "simulate", "phone"]
    # One display: with two, adbutils takes screencap's warning for the picture.
    command += ["--size=1920x1080"]
    command += [f"--set={name}={value}" for name, value in costs.items()]
    command += ["--image", picture] if picture else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as simulator:
        try:
            yield simulator.stdout.readline().split()[3].rstrip(".")
        finally:
            simulator.terminate()


def cost_ms(capture):
    """The median time of a capture, and the processor time that this process spends on one."""
    for _ in range(PROBING):
        assert capture().shape[:2] == (1080, 1920)
    times, processor = [], time.process_time()
    for _ in range(CAPTURES):
        began = time.perf_counter()
        capture()
        times.append(time.perf_counter() - began)
    return 1000 * median(times), 1000 * (time.process_time() - processor) / CAPTURES


def row(server, link_mb_per_s, picture):
    with simulated(link_mb_per_s, picture) as serial:
        device = adbutils.AdbClient(server.host, server.port).device(serial)
        link = Link.open(serial, Deadline.after(60), server=server)
        with closing(AdbSource(link, no_hierarchy=True, owns_link=True)) as source:
            ours = cost_ms(lambda: source.grab(Deadline.after(60)).pixels)
        theirs = cost_ms(lambda: np.asarray(device.screenshot(error_ok=False)))
    times = (f"{value:.0f}" for value in (theirs[0], ours[0], theirs[1], ours[1]))
    return f"{link_mb_per_s} MB/s", *times, f"{theirs[0] / ours[0]:.1f}×"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", nargs="?", help="1920x1080; the simulator's own by default")
    picture = parser.parse_args().picture
    headings = ["Link", "adbutils, ms", "Ours, ms", "adbutils' host CPU, ms", "Ours", "Speed-up"]
    with own_adb_server() as server:
        print_table(headings, (row(server, link, picture) for link in LINKS_MB_PER_S))


if __name__ == "__main__":
    main()
