"""Exact statistics. Approximations mislead at twenty runs, where a count is often zero."""

from collections.abc import Callable
from functools import cache
from math import comb, exp, lgamma, log

_TAIL = 0.025
_HALVINGS = 40


@cache
def rate_interval(failures: int, runs: int) -> tuple[float, float]:
    """Clopper and Pearson's 95% interval."""
    return 1 - _highest_rate(runs - failures, runs), _highest_rate(failures, runs)


def chance_of_excess(failures: int, runs: int, other_failures: int, other_runs: int) -> float:
    """Fisher's one-sided p: how often equal rates give the first side this many or more."""
    both = failures + other_failures
    ways = (comb(runs, k) * comb(other_runs, both - k) for k in range(failures, both + 1))
    return sum(ways) / comb(runs + other_runs, both)


def _highest_rate(failures: int, runs: int) -> float:
    if failures == runs:
        return 1.0
    return _boundary(lambda rate: _at_most(failures, runs, rate) > _TAIL)


def _at_most(failures: int, runs: int, rate: float) -> float:
    # In logarithms, since the binomial coefficient overflows a float at about 1,000 runs.
    return sum(
        exp(
            lgamma(runs + 1)
            - lgamma(k + 1)
            - lgamma(runs - k + 1)
            + k * log(rate)
            + (runs - k) * log(1 - rate)
        )
        for k in range(failures + 1)
    )


def _boundary(is_below: Callable[[float], bool]) -> float:
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if is_below(middle) else (low, middle)
    return high
