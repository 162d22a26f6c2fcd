"""The pre-check's time against stock RapidOCR, on the same screens in the same run.

python -m benchmarks.judge_speed CORPUS [--every N]
"""

import argparse
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from rapidocr import RapidOCR

from benchmarks.bench import fresh_sidecar, print_table
from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.sources import StillSource
from device_agent._tools.evaluation.cases import read_cases
from device_agent_sidecar.claims.model import Unparsed
from device_agent_sidecar.claims.parser import parse
from tests.support.settings_page import CLAIMS, settings_page

STOCK = {"Global.use_cls": False, "Global.log_level": "error"}
ONE_SHOT = f"import sys, rapidocr; print(rapidocr.RapidOCR(params={STOCK})(sys.argv[1]).txts)"
WHOLE_PROCESSES = 20


def seconds(call, *arguments):
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


def our_times(screens, *, hierarchies):
    """For each screen, the seconds of each claim in turn."""
    with fresh_sidecar() as settings, SidecarClient(settings) as sidecar:
        Checker(StillSource("", settings_page().pixels), settings, sidecar=sidecar).check([*CLAIMS])
        times = {}
        for image, cases in screens.items():
            source = StillSource.read(image, cases[0].hierarchy if hierarchies else None)
            checker = Checker(source, settings, sidecar=sidecar)
            times[image] = [seconds(checker.check, [case.claim]) for case in cases]
        return times


def process_times(screens):
    def run(*command):
        assert subprocess.run(command, capture_output=True, check=False).returncode in (0, 1, 3)

    program = Path(sys.executable).with_name("device_agent")
    chosen = list(screens.items())[:: max(1, len(screens) // WHOLE_PROCESSES)]
    with fresh_sidecar():
        return [
            (
                seconds(run, sys.executable, "-c", ONE_SHOT, image),
                seconds(run, program, "assert", cases[0].claim, "--image", image),
            )
            for image, cases in chosen
        ]


def row(name, pairs):
    stock, ours = zip(*pairs, strict=True)
    medians = median(stock), median(ours)
    ratios = f"{medians[0] / medians[1]:.1f}×", f"{sum(stock) / sum(ours):.1f}×"
    return name, len(pairs), *(f"{1000 * value:.0f}" for value in medians), *ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds cases.jsonl")
    parser.add_argument("--every", type=int, default=1, help="take only every nth screen")
    given = parser.parse_args()
    screens = defaultdict(list)
    for case in read_cases(given.corpus / "cases.jsonl", hierarchies=True):
        # A claim that needs a model is refused at once, which would flatter the pre-check.
        if not isinstance(parse(case.claim), Unparsed):
            screens[case.image].append(case)
    screens = dict(list(screens.items())[:: given.every])

    engine = RapidOCR(params=STOCK)
    engine(settings_page().pixels)
    stock = {image: seconds(engine, StillSource.read(image).pixels) for image in screens}
    del engine
    pixels = our_times(screens, hierarchies=False)
    listed = our_times({k: v for k, v in screens.items() if v[0].hierarchy}, hierarchies=True)
    print_table(
        ["", "Claims", "RapidOCR, ms", "Ours, ms", "Median", "Total time"],
        [
            row("First claim, pixels alone", [(stock[k], v[0]) for k, v in pixels.items()]),
            row("First claim, with a hierarchy", [(stock[k], v[0]) for k, v in listed.items()]),
            row("A further claim", [(stock[k], s) for k, v in pixels.items() for s in v[1:]]),
            row("Whole process", process_times(screens)),
        ],
    )


if __name__ == "__main__":
    main()
