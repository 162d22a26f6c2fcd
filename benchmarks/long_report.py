"""Writing a report of 1,000 steps, each with its own 1080p picture, and opening it in chromium.

python -m benchmarks.long_report [--quick]
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from device_agent._core.observation import View
from device_agent._core.settings import Settings
from device_agent._results.reports.html import write_html
from device_agent._results.store.run_log import RunLog
from device_agent._results.store.run_model import StepRecord
from tests.support.browser import chromium
from tests.support.records import attempt, by_model, case, result, step

OPENINGS = 5
_PAINTED = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def made_up_step(log: RunLog, number: int) -> StepRecord:
    claim = f"row {number} is visible"
    pixels = np.full((1080, 1920, 3), 30, np.uint8)
    cv2.putText(pixels, claim, (200, 500), cv2.FONT_HERSHEY_SIMPLEX, 4, (255, 255, 255), 6)
    asked = attempt("pass", prompt="A prompt of the usual length. " * 30, reply="It is there.")
    outcome = result("pass", claim) if number % 5 else by_model(asked, claim=claim)
    return step(outcome, picture=log.keep_picture(View(pixels=pixels), [(190, 400, 1400, 530)]))


def open_in_browser(report: Path) -> tuple[float, int]:
    """Milliseconds until it is painted, and the pictures that were loaded by then."""
    times_ms, requests = [], []
    with chromium() as browser:
        for _ in range(OPENINGS):
            with browser.new_context() as context:
                page = context.new_page()
                page.on("request", lambda request: requests.append(request.resource_type))
                page.goto(report.as_uri())
                page.evaluate(_PAINTED)
                times_ms.append(page.evaluate("performance.now()"))
    return median(times_ms), requests.count("image") // OPENINGS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    steps = 100 if parser.parse_args().quick else 1000
    with tempfile.TemporaryDirectory() as scratch, RunLog(Settings(home=Path(scratch))) as log:
        log.add(case("one long test", "pass", *(made_up_step(log, n) for n in range(steps))))
        report, began = Path(scratch, "report.html"), time.perf_counter()
        write_html(log.load(), report)
        written_ms = (time.perf_counter() - began) * 1000
        opened_ms, pictures = open_in_browser(report)
        print("| Steps | Writing, ms | Page, MB | Opening, ms | Pictures loaded on opening |")
        print("|---" * 5 + "|")
        megabytes = report.stat().st_size / 1e6
        print(f"| {steps:,} | {written_ms:.0f} | {megabytes:.1f} | {opened_ms:.0f} | {pictures} |")


if __name__ == "__main__":
    main()
