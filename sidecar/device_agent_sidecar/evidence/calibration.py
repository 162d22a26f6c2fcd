"""From a check's raw evidence to a confidence, and from that to a verdict."""

import math
import tomllib
from functools import cache
from importlib.resources import files

from device_agent_sidecar.evidence.grades import POSSIBLE, UNCLEAR

# A false pass ships a defect and a false fail costs an hour, so a pass needs more.
PASS_THRESHOLD = 0.97
CRITICAL_PASS_THRESHOLD = 0.985
FAIL_THRESHOLD = 0.94

# The networks that have a factor of their own, beside the one for each kind of claim.
ICON_MODEL, RECOGNISER = "icon_model", "recogniser"
TOGGLE, SELECTION, GROUPS = "toggle", "selection", "groups"
_EXTREME = 1e-4
# The odds that a claim names rightly the role or the bar of the text that it quotes.
PRESUMPTION = 12
# Between a half, for two networks that always err together, and 1, for two that never do.
_INDEPENDENCE = 0.7


def calibrated(kind: str, truth: float) -> float:
    return scaled(truth, _slopes().get(kind, 1.0))


def scaled(truth: float, slope: float) -> float:
    """Scaling the log-odds treats a statement and its negation alike."""
    truth = min(max(truth, _EXTREME), 1 - _EXTREME)
    return 1 / (1 + math.exp(-slope * math.log(truth / (1 - truth))))


def odds_of(chance: float) -> float:
    """Return the odds of a probability. No network is believed to be certain."""
    chance = min(max(chance, _EXTREME), 1 - _EXTREME)
    return chance / (1 - chance)


def presumed(chance: float) -> float:
    """Weigh the chance of something that a claim takes for granted, as that "Media" is a tab.

    Testers are seldom wrong about that. It still has to be seen, so a doubt stays a doubt.
    """
    odds = odds_of(chance) * PRESUMPTION
    return odds / (1 + odds) if chance > UNCLEAR else UNCLEAR


def pooled(one: float, other: float) -> float:
    """Join the answers of two networks that saw the same pixels. Opposed ones give no answer."""
    if min(one, other) < POSSIBLE and max(one, other) > 1 - POSSIBLE:
        return UNCLEAR
    odds = (odds_of(one) * odds_of(other)) ** _INDEPENDENCE
    return float(odds / (1 + odds))


@cache
def _slopes() -> dict[str, float]:
    return tomllib.loads((files(__package__) / "calibration.toml").read_text(encoding="utf-8"))
