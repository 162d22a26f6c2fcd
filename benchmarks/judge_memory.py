"""The sidecar's memory over many frames, no two of them alike.

python -m benchmarks.judge_memory CORPUS [--frames 5000]
"""

import argparse
import itertools
import tempfile
from pathlib import Path

import cv2
import psutil

from benchmarks.bench import print_table
from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.sources import StillSource
from device_agent._core.settings import Settings
from device_agent._tools.evaluation.cases import read_cases
from tests.support.services import ServedSidecar


def measure(cases, frames, served, settings):
    """Each case in turn, on its screen with a counter drawn in, as a ticking clock would be."""
    process, peak, source = psutil.Process(served.process.pid), 0, None
    with SidecarClient(settings) as sidecar:
        for number, case in enumerate(itertools.islice(itertools.cycle(cases), frames), 1):
            if source is None or source.name != str(case.image):
                source = StillSource.read(case.image)
            pixels = source.pixels.copy()
            cv2.putText(pixels, f"{number:05}", (20, 40), 0, 1.0, (0, 200, 255), 2)
            checker = Checker(StillSource("", pixels), settings, sidecar=sidecar)
            assert checker.check([case.claim])[0].verdict != "error"
            resident = process.memory_info().rss / 1e6
            peak = max(peak, resident)
            if number % (frames // 5) == 0:
                yield f"{number:,}", f"{resident:.0f}", f"{peak:.0f}"
                peak = 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds cases.jsonl")
    parser.add_argument("--frames", type=int, default=5000)
    given = parser.parse_args()
    cases = read_cases(given.corpus / "cases.jsonl", hierarchies=False)
    with tempfile.TemporaryDirectory() as home, ServedSidecar(home) as served:
        settings = Settings(home=Path(home), sidecar=served.address, timeout=600)
        headings = ["Frames", "Resident, MB", "Most since the row above, MB"]
        print_table(headings, measure(cases, given.frames, served, settings))


if __name__ == "__main__":
    main()
