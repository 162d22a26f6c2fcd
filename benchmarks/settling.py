"""Settling against "two equal frames" and "sleep 300 ms", on a simulated capture clock.

python -m benchmarks.settling [--recordings DIR] [--quick]
"""

import argparse
import bisect
import itertools
import random
import statistics
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from device_agent._frames.settle.settler import Settler, SettleState
from device_agent._profiles import Settle
from device_agent_protos.geometry import Box
from tests.support import sequences
from tests.support.sequences import Sequence

SETTLE = Settle()
# A recording has no stated ends, so a pause this long ends an episode of motion.
PAUSE_S = 0.6
# GIF dithering and video compression make up differences smaller than this.
RECORDING_NOISE = 24
RECORDING_SETTLE = Settle(pixel_threshold=RECORDING_NOISE)


def ours(sequence: Sequence, capture_s: float, settle: Settle) -> tuple[float | None, float]:
    """Each method gives the time of the frame that it judges (None if it refuses), and when."""
    settler = Settler(settle)
    for index in itertools.count():
        at_s = index * capture_s
        state = settler.feed(sequence.at(at_s), at_s).state
        if state is not SettleState.MOVING:
            return None if state is SettleState.NEVER else at_s, at_s + capture_s
    raise AssertionError


def two_equal_frames(sequence: Sequence, capture_s: float, settle: Settle) -> tuple[float, float]:
    before, at_s = sequence.at(0.0), capture_s
    while at_s < settle.max_s and not np.array_equal(before, now := sequence.at(at_s)):
        before, at_s = now, at_s + capture_s
    return at_s, at_s + capture_s


def sleep_300_ms(sequence: Sequence, capture_s: float, settle: Settle) -> tuple[float, float]:
    return 0.3, 0.3 + capture_s


METHODS = {"ours": ours, "two equal frames": two_equal_frames, "sleep 300 ms": sleep_300_ms}


def generated(count: int, seed: int) -> Iterator[Sequence]:
    rng = random.Random(seed)
    for index, kind in zip(range(count), itertools.cycle(sequences.TRANSITIONS)):
        seconds = rng.choice([0.15, 0.25, 0.35, 0.5, 0.8, 1.2, 1.8, 2.5])
        endless = rng.choice([None, None, *sequences.ENDLESS])
        easing = rng.choice(list(sequences.EASINGS))
        yield sequences.transition(kind, seconds, easing, endless, seed=seed + index)


def recorded(folder: Path) -> Iterator[Sequence]:
    """Each episode of motion that ends in a pause, from its first changed frame."""
    for path in sorted(folder.iterdir()):
        times, frames = _read(path)
        moved = [t for t, a, b in zip(times[1:], frames, frames[1:], strict=False) if _differ(a, b)]
        starts = [b for a, b in itertools.pairwise([-np.inf, *moved]) if b - a >= PAUSE_S]
        ends = [a for a, b in itertools.pairwise([*moved, times[-1]]) if b - a >= PAUSE_S]
        for start_s, end_s in zip(starts, ends, strict=False):

            def at(t, start_s=start_s, end_s=end_s, times=times, frames=frames):
                return frames[bisect.bisect_right(times, min(start_s + t, end_s) + 1e-6) - 1]

            yield Sequence(f"{path.name} at {start_s:.1f} s", end_s - start_s, at)


def looping(folder: Path) -> Iterator[Sequence]:
    """Recordings that never pause (spinners, shimmer), played in a loop."""
    for path in sorted(folder.iterdir()):
        times, frames = _read(path)
        moved = [t for t, a, b in zip(times[1:], frames, frames[1:], strict=False) if _differ(a, b)]
        if max(b - a for a, b in itertools.pairwise([0, *moved, times[-1]])) < PAUSE_S:

            def at(t, times=times, frames=frames):
                return frames[bisect.bisect_right(times, t % times[-1]) - 1]

            yield Sequence(path.name, 0.0, at)


def _read(path: Path) -> tuple[list[float], list[np.ndarray]]:
    video, times, frames = cv2.VideoCapture(str(path)), [], []
    while (frame := video.read()[1]) is not None:
        times.append(video.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        scale = min(1.0, 960 / max(frame.shape))
        frames.append(cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    return times, frames


def _differ(a: np.ndarray, b: np.ndarray) -> bool:
    return cv2.countNonZero((cv2.absdiff(a, b) > RECORDING_NOISE).view(np.uint8).ravel()) > 48


def compare(title: str, runs: list[Sequence], settle: Settle, *, verbose: bool) -> None:
    """A frame is too early if it was captured before the motion ended, however slight the rest."""
    print(f"\n{title}: {len(runs)} sequences\n")
    print("| Capture | Method | Too early | Refused | Median time lost | Longest |")
    print("|---|---|---|---|---|---|")
    for capture_s, (name, method) in itertools.product((0.08, 0.5), METHODS.items()):
        outcomes = [(run, *method(run, capture_s, settle)) for run in runs]
        early = [run for run, at_s, _ in outcomes if at_s is not None and at_s < run.ends_s - 1e-6]
        refused = [run for run, at_s, _ in outcomes if at_s is None]
        lost = [done_s - run.ends_s for run, _, done_s in outcomes if run not in early + refused]
        print(
            f"| {capture_s * 1000:.0f} ms | {name} | {len(early)} | {len(refused)} "
            f"| {statistics.median(lost or [np.nan]):.2f} s | {max(lost, default=np.nan):.2f} s |"
        )
        if verbose and method is ours:
            print("  early:", [(run.name, round(run.ends_s, 1)) for run in early])


def endless(runs: list[tuple[Sequence, Settle]]) -> None:
    print("\nSeconds to a frame that may be judged, under endless motion (at 80 ms / 500 ms)\n")
    print(f"| Motion | {' | '.join(METHODS)} |\n|---|---|---|---|")
    for run, settle in runs:
        cells = []
        for method in METHODS.values():
            outcomes = [method(run, capture_s, settle) for capture_s in (0.08, 0.5)]
            cells.append(" / ".join("refused" if a is None else f"{b:.2f}" for a, b in outcomes))
        print(f"| {run.name} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=Path, help="a folder of GIF and video files")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="name what we judged too early")
    given = parser.parse_args()
    runs = list(generated(42 if given.quick else 210, given.seed))
    compare("Generated", runs, SETTLE, verbose=given.verbose)
    pane = Box(480, 104, 960, 544)
    forever = [*map(sequences.at_rest, sequences.ENDLESS), sequences.video(pane)]
    loops = [(run, SETTLE) for run in (*forever, sequences.moving_map(pane))]
    if given.recordings:
        episodes = list(recorded(given.recordings))
        compare("Recorded", episodes, RECORDING_SETTLE, verbose=given.verbose)
        loops += [(run, RECORDING_SETTLE) for run in looping(given.recordings)]
    endless(loops)


if __name__ == "__main__":
    main()
