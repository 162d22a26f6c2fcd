"""What a warm `assert` process spends on imports, against the release."""

import re
import sys
import time
from statistics import median

from benchmarks.bench import print_table
from benchmarks.timing.checkouts import HERE, MAIN, head_unit, opened

# A line of `-X importtime` gives the microseconds of one module, without those that it imports.
_OWN_US = re.compile(r"^import time: +(\d+) \|", re.M)


def once(checkout, source):
    command, began_s = [sys.executable, "-X", "importtime", *MAIN], time.perf_counter()
    ran = checkout.run("assert", '"Media" is visible', *source, command=command)
    assert ran.returncode == 0, ran.stdout
    own_us = list(map(int, _OWN_US.findall(ran.stderr)))
    return len(own_us), sum(own_us) / 1000, 1000 * (time.perf_counter() - began_s)


def main(release, rounds):
    def rows(*source):
        runs = [[once(checkout, source) for checkout in (old, new)] for _ in range(2 + 5 * rounds)]
        for name, warm in zip(("The release", "Now"), zip(*runs[2:], strict=True), strict=True):
            yield f"`{source[0]}`", name, *(f"{median(c):.0f}" for c in zip(*warm, strict=True))

    with opened(release) as old, opened(HERE) as new, head_unit() as serial:
        picture = new.home / "home.png"
        new.run("screenshot", picture, "--serial", serial)
        headings = ["A warm `assert`", "", "Modules", "Imports, ms", "Whole process, ms"]
        print_table(headings, [*rows("--image", picture), *rows("--serial", serial)])
