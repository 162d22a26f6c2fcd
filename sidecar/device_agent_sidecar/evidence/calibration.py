"""From a check's raw evidence to a confidence, and from that to a verdict."""

import math
import tomllib
from functools import cache
from importlib.resources import files

# A false pass ships a defect and a false fail costs an hour, so a pass needs more.
PASS_THRESHOLD = 0.97
CRITICAL_PASS_THRESHOLD = 0.985
FAIL_THRESHOLD = 0.94

ICON_MODEL = "icon_model"
_EXTREME = 1e-4


def calibrated(kind: str, truth: float) -> float:
    return scaled(truth, _slopes().get(kind, 1.0))


def scaled(truth: float, slope: float) -> float:
    """Scaling the log-odds treats a statement and its negation alike."""
    truth = min(max(truth, _EXTREME), 1 - _EXTREME)
    return 1 / (1 + math.exp(-slope * math.log(truth / (1 - truth))))


@cache
def _slopes() -> dict[str, float]:
    return tomllib.loads((files(__package__) / "calibration.toml").read_text(encoding="utf-8"))
