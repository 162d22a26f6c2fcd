"""Finding a tell-tale's picture on drawn clusters, beside Airtest's default matching.

python3 -m venv airtest && airtest/bin/pip install airtest
python -m benchmarks.reference_pictures airtest/bin/python
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from benchmarks.bench import print_table
from device_agent._simulator.simulator import Simulator
from device_agent_protos import pictures
from device_agent_protos.v1.screen_pb2 import Reference, Screen
from tests.support.judging import judge, word_for

LAMPS, SIDE_PX = 20, 56
AMBER, GREEN, UNLIT = (0, 179, 255), (80, 220, 60), (62, 54, 50)
IN_AIRTEST = """
import json, logging, sys, time
from airtest.aircv import imread
from airtest.core.cv import Template
logging.disable(logging.CRITICAL)
for reference, path in json.load(sys.stdin):
    screen, began = imread(path), time.perf_counter()
    found = Template(reference, rgb=sys.argv[1] == "colour").match_in(screen)
    print(json.dumps(["pass" if found else "fail", time.perf_counter() - began]))
"""


def drawn(pixels, seed, colour, corner, side):
    """A made-up symbol of a few strokes. Another seed gives another in the same style."""
    rng, mask = random.Random(seed), np.zeros((256, 256), np.uint8)
    for _ in range(2):
        points = np.array([(rng.randint(24, 232), rng.randint(24, 232)) for _ in range(4)])
        cv2.polylines(mask, [points], rng.random() < 0.5, 255, 16)
    cv2.circle(mask, (rng.randint(80, 176), rng.randint(80, 176)), rng.randint(30, 64), 255, 16)
    cover = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)[..., None] / 255
    pixels, place = pixels.copy(), np.s_[corner[1] : corner[1] + side, corner[0] : corner[0] + side]
    pixels[place] = pixels[place] * (1 - cover) + np.array(colour) * cover
    return pixels, pixels[place]


def scenes(folder):
    """What differs from the reference, whether the lamp is then there, and the two files."""
    with Simulator() as device:
        cluster = device.pixels(2)
    for seed in range(LAMPS):
        rng, reference = random.Random(seed), str(folder / f"{seed}.png")
        cv2.imwrite(reference, drawn(cluster, seed, AMBER, (20, 20), SIDE_PX)[1])
        for name, symbol, colour, scale, is_there in (
            ("The same", seed, AMBER, 1, True),
            ("0.6 to 1.8 times the size", seed, AMBER, rng.uniform(0.6, 1.8), True),
            ("Another colour", seed, GREEN, 1, False),
            ("Unlit", seed, UNLIT, 1, False),
            ("Another symbol", seed + LAMPS, AMBER, 1, False),
        ):
            corner, path = (rng.randint(20, 1100), 8), str(folder / f"{seed} {name}.png")
            cv2.imwrite(path, drawn(cluster, symbol, colour, corner, round(SIDE_PX * scale))[0])
            yield name, is_there, reference, path


def ours(pairs):
    for reference, path in pairs:
        lamp = Reference(name="lamp", picture={"encoded": Path(reference).read_bytes()})
        screen, began = Screen(frame=pictures.to_wire(cv2.imread(path))), time.perf_counter()
        result = judge(screen, "the lamp icon is visible", references=[lamp])
        yield word_for(result), time.perf_counter() - began


def airtest(python, mode, pairs):
    command = [python, "-c", IN_AIRTEST, mode]
    said = subprocess.run(command, input=json.dumps(pairs), capture_output=True, text=True)
    assert said.returncode == 0, said.stderr
    return [json.loads(line) for line in said.stdout.splitlines()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="of an environment that has airtest")
    python = parser.parse_args().python
    with tempfile.TemporaryDirectory() as folder:
        cases = list(scenes(Path(folder)))
        pairs = [case[2:] for case in cases]
        answers = {"Ours": list(ours(pairs))}
        answers |= {f"Airtest, {mode}": airtest(python, mode, pairs) for mode in ("grey", "colour")}
    rows = defaultdict(lambda: [0] * len(answers))
    for column, results in enumerate(answers.values()):
        for (name, is_there, *_), (verdict, _) in zip(cases, results, strict=True):
            rows[f"{name} ({'should' if is_there else 'must not'} match)"][column] += (
                verdict == "pass"
            )
        rows["Undecided"][column] = sum(verdict == "inconclusive" for verdict, _ in results)
        rows["Median, ms"][column] = round(1000 * median(seconds for _, seconds in results))
    ordered = sorted(rows.items(), key=lambda row: "match" not in row[0])
    print_table([f"Matches in {LAMPS}", *answers], ([name, *row] for name, row in ordered))


if __name__ == "__main__":
    main()
