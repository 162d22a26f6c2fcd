"""What restoring a photograph gains, and whether a screen's resolution changes its verdicts.

python -m benchmarks.normalising CORPUS [degraded] [photos] [resolution] [recognition] [--quick]
"""

import argparse
import random
import statistics
import time
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2

from benchmarks.bench import fresh_sidecar
from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.sources import StillSource
from device_agent._core.settings import Settings
from device_agent._frames.normalise.recognition import is_photograph
from device_agent._tools.evaluation.cases import Case, read_cases
from device_agent._tools.evaluation.selection import Part, part_of
from tests.support.photographs import Conditions, photograph
from tests.support.settings_page import CLAIMS, settings_page

DECIDED = ("pass", "fail")


class Judge:
    """The path of `assert --image`, with no hierarchy and no cloud model."""

    def __init__(self, settings: Settings, sidecar: SidecarClient) -> None:
        self._settings, self._sidecar = settings, sidecar
        self._off = settings.home / "off.toml"
        self._off.write_text('[camera]\nphotographs = "never"\n')

    def __call__(self, pixels, claims, *, normalise=True):
        settings = self._settings if normalise else self._settings.with_(profile=str(self._off))
        checker = Checker(StillSource("benchmark", pixels), settings, sidecar=self._sidecar)
        results = checker.check(claims)
        if errors := [result.reason for result in results if result.verdict == "error"]:
            raise SystemExit(errors[0])
        return results


@dataclass(frozen=True)
class Row:
    """One claim, and its result under each treatment."""

    case: Case
    results: dict

    def verdict(self, treatment):
        return self.results[treatment].verdict

    def right(self, treatment):
        return self.verdict(treatment) == self.case.expected

    def wrongly(self, verdict, treatment):
        return self.verdict(treatment) == verdict != self.case.expected


def judged(screens, treat, *, verbose):
    rows = []
    for image, cases in screens.items():
        by_treatment = treat(image, StillSource.read(image).pixels, [case.claim for case in cases])
        for index, case in enumerate(cases):
            rows.append(Row(case, {name: each[index] for name, each in by_treatment.items()}))
            if verbose and part_of(case) is Part.TUNING:
                show_if_unequal(rows[-1])
    return rows


def show_if_unequal(row):
    if len({result.verdict for result in row.results.values()}) > 1:
        print(f"{row.case.image.name}: {row.case.claim} (should {row.case.expected})")
        for name, result in row.results.items():
            print(f"    {name}: {result.verdict}", "" if row.right(name) else result.reason)


def print_table(title, rows):
    print(f"\n{title}: {len(rows)} claims on {len({row.case.image for row in rows})} screens\n")
    print("| | Right | Inconclusive | False fail | False pass |\n|---|---|---|---|---|")
    for name in rows[0].results if rows else ():
        counts = (
            sum(row.right(name) for row in rows),
            sum(row.verdict(name) not in DECIDED for row in rows),
            sum(row.wrongly("fail", name) for row in rows),
            sum(row.wrongly("pass", name) for row in rows),
        )
        print(f"| {name} | {' | '.join(map(str, counts))} |")
    print()


def with_held_out(title, rows):
    yield title, rows
    if held_out := [row for row in rows if part_of(row.case) is Part.HELD_OUT]:
        yield f"{title}, held-out third", held_out


def share(count, total):
    return f"{count} of {total} ({count / max(1, total):.0%})"


def camera_shot(image: Path, pixels, seed: int):
    """Each screen has its own pose and light; one in four also has a reflection that clips."""
    seed += zlib.crc32(image.name.encode())
    between = random.Random(seed).uniform
    hot_spot = between(0.1, 0.9), between(0.1, 0.9), between(0.06, 0.14)
    conditions = Conditions(
        tilt_degrees=between(3, 10),
        keystone=between(0.04, 0.14),
        veil=between(80, 170),
        blur_px=between(0.6, 1.0),
        noise=between(3, 7),
        hot_spot=hot_spot if between(0, 1) < 0.25 else None,
    )
    return photograph(pixels, conditions, seed=seed).pixels


def degraded(judge, screens, given):
    def treat(image, pixels, claims):
        shot = camera_shot(image, pixels, given.seed)
        off, on = judge(shot, claims, normalise=False), judge(shot, claims)
        return {"clean": judge(pixels, claims), "off": off, "on": on}

    every_row = judged(screens("car"), treat, verbose=given.verbose)
    for title, rows in with_held_out("Car screens through a simulated camera", every_row):
        print_table(title, rows)
        lost = [row for row in rows if row.right("clean") and not row.right("off")]
        spoilt = sum(row.right("off") and not row.right("on") for row in rows)
        added = sum(row.wrongly("pass", "on") and not row.wrongly("pass", "off") for row in rows)
        print("Lost decisions recovered:", share(sum(row.right("on") for row in lost), len(lost)))
        print(f"Right only with normalising off: {spoilt}. False passes added: {added}")


def photos(judge, screens, given):
    def treat(image, pixels, claims):
        return {"off": judge(pixels, claims, normalise=False), "on": judge(pixels, claims)}

    every_row = judged(screens("photo"), treat, verbose=given.verbose)
    for title, rows in with_held_out("Real photographs", every_row):
        print_table(title, rows)
        text = [row for row in rows if "text" in row.case.tags]
        for name in ("off", "on"):
            decided = sum(row.verdict(name) in DECIDED for row in text)
            print(f"Text claims decided, {name}:", share(decided, len(text)))


def resolution(judge, screens, given):
    pairs = []
    for light in (False, True):
        pages = (settings_page(16 * side // 9, side, light=light).pixels for side in (720, 2160))
        pairs += zip(*(judge(page, list(CLAIMS)) for page in pages), strict=True)
    print("\nA page drawn at 1280x720 and at 3840x2160, dark and light\n")
    print_agreement(pairs)

    def treat(image, pixels, claims):
        return {f"{side} px": judge(fitted(pixels, side), claims) for side in (720, 2160)}

    sharp = {image: cases for image, cases in screens("car").items() if has_720_rows(image)}
    rows = judged(sharp, treat, verbose=given.verbose)
    print_table("Car screens, resampled to a short side of 720 and of 2160", rows)
    print_agreement([tuple(row.results.values()) for row in rows])


def has_720_rows(image):
    return min(StillSource.read(image).pixels.shape[:2]) >= 720


def fitted(pixels, short_side):
    scale = short_side / min(pixels.shape[:2])
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=method)


def print_agreement(pairs):
    verdicts = [{one.verdict, other.verdict} for one, other in pairs]
    print("Same verdict:", share(sum(len(both) == 1 for both in verdicts), len(pairs)))
    print("A pass at one size and a fail at the other:", verdicts.count(set(DECIDED)))


def recognition(judge, screens, given):
    print("\n| Pictures | Taken for photographs | Median time | Longest |\n|---|---|---|---|")
    for source in ("car", "phone", "photo"):
        answers, times_ms = [], []
        for image in screens(source):
            pixels, began = StillSource.read(image).pixels, time.thread_time()
            answers.append(is_photograph(pixels))
            times_ms.append(1000 * (time.thread_time() - began))
        cost = f"{statistics.median(times_ms):.1f} ms | {max(times_ms):.0f} ms"
        print(f"| {source} | {sum(answers)} of {len(answers)} | {cost} |")


MEASURES = {measure.__name__: measure for measure in (degraded, photos, resolution, recognition)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds cases.jsonl")
    parser.add_argument("measures", nargs="*", metavar="|".join(MEASURES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quick", action="store_true", help="16 screens, none of them held out")
    parser.add_argument("--verbose", action="store_true", help="list what differs, held-out apart")
    given = parser.parse_args()
    if unknown := set(given.measures) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(unknown)}")
    cases = read_cases(given.corpus / "cases.jsonl", hierarchies=False)

    def screens(source):
        by_image = defaultdict(list)
        for case in cases:
            if source in case.tags and not (given.quick and part_of(case) is Part.HELD_OUT):
                by_image[case.image].append(case)
        count = min(16, len(by_image)) if given.quick else len(by_image)
        return dict(sorted(random.Random(given.seed).sample(list(by_image.items()), count)))

    with fresh_sidecar() as settings, SidecarClient(settings) as sidecar:
        for name in given.measures or MEASURES:
            MEASURES[name](Judge(settings, sidecar), screens, given)


if __name__ == "__main__":
    main()
