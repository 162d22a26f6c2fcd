"""Choosing the cases to judge: by tag, and by whether their picture is held out."""

import hashlib
import os
from collections.abc import Sequence
from enum import StrEnum

from device_agent._core.errors import UsageError
from device_agent._tools.evaluation.cases import Case


class Part(StrEnum):
    TUNING = "tuning"
    HELD_OUT = "held-out"


def part_of(case: Case) -> Part:
    """By the picture's file name, so that no new case or moved folder carries a screen across."""
    digest = hashlib.sha256(os.fsencode(case.image.name)).hexdigest()
    return Part.HELD_OUT if int(digest, 16) % 3 == 0 else Part.TUNING


def select(cases: Sequence[Case], tags: Sequence[str], part: Part | None) -> list[Case]:
    tagged = [case for case in cases if set(tags) <= set(case.tags)]
    if not tagged:
        known = ", ".join(sorted({tag for case in cases for tag in case.tags})) or "none"
        raise UsageError(f"no case is tagged {' and '.join(tags)}; the file's tags are: {known}")
    chosen = [case for case in tagged if part in (None, part_of(case))]
    if not chosen:
        raise UsageError(f"--part {part}: no case's picture falls in that part; add more pictures")
    return chosen
