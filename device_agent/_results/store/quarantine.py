"""Which tests have been flaky for long enough to stop blocking."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise, takewhile

from device_agent._results.store.config import QuarantineConfig
from device_agent._results.store.database import Database, storable

# One failure, or one breakage and its fix, is not a pattern.
_RECOVERIES = 2
# A flaky test that now fails every time is broken, and blocks again.
_BROKEN_STREAK = 5


@dataclass(frozen=True, kw_only=True)
class Flakiness:
    """How flaky one test has been in its recent runs."""

    name: str
    file: str
    runs: int
    failures: int
    flakiness: float
    """How often a pass or fail differed from the one before it on the same device."""
    quarantined: bool


def flakiness_of(database: Database, name: str, file: str, config: QuarantineConfig) -> Flakiness:
    """Measure a test's flakiness, and decide whether it is quarantined."""
    newest_first = database.rows(
        "SELECT device, verdict = 'fail' FROM cases WHERE name = ? AND file = ? AND trial = 0 "
        "AND verdict IN ('pass', 'fail') ORDER BY id DESC LIMIT ?",
        (storable(name), storable(file), config.window),
    )
    by_device: defaultdict[str, list[bool]] = defaultdict(list)
    for device, failed in newest_first:
        by_device[device].append(bool(failed))
    pairs = [pair for failed in by_device.values() for pair in pairwise(failed)]
    flakiness = sum(later != earlier for later, earlier in pairs) / max(1, len(pairs))
    recoveries = sum(earlier and not later for later, earlier in pairs)
    streak = max((len(list(takewhile(bool, failed))) for failed in by_device.values()), default=0)
    return Flakiness(
        name=name,
        file=file,
        runs=len(newest_first),
        failures=sum(failed for _, failed in newest_first),
        flakiness=flakiness,
        quarantined=config.threshold is not None
        and len(newest_first) >= config.min_runs
        and flakiness >= config.threshold
        and recoveries >= _RECOVERIES
        and streak < _BROKEN_STREAK,
    )


def quarantined(database: Database, config: QuarantineConfig) -> list[Flakiness]:
    """Every test that is in quarantine now, the flakiest first."""
    if config.threshold is None:
        return []
    tests = database.rows(
        "SELECT name, file FROM cases WHERE trial = 0 AND verdict = 'fail' "
        "GROUP BY name, file HAVING count(*) >= ?",
        (_RECOVERIES,),
    )
    found = (flakiness_of(database, name, file, config) for name, file in tests)
    return sorted((one for one in found if one.quarantined), key=lambda one: -one.flakiness)
