"""The retry strategy that an assertion has earned by its recent attempts."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence

from device_agent._results.store.database import Database
from device_agent_protos.causes import Cause
from device_agent_protos.v1.cloud_pb2 import RetryStrategy

_WINDOW = 50
# One bad call out of two is not yet a rate.
_ENOUGH = 5
_NETWORK_CAUSES = (Cause.NETWORK, Cause.TIMEOUT)
_NETWORK_LIMIT = 0.3
_DISAGREEMENT_LIMIT = 0.2


def strategy_for(database: Database, name: str) -> RetryStrategy:
    attempts = database.rows(
        "SELECT verdict, cause, frame_hash FROM attempts "
        "WHERE assertion = (SELECT id FROM assertions WHERE name = ?) ORDER BY id DESC LIMIT ?",
        (name, _WINDOW),
    )
    strategy = RetryStrategy()
    if _disagreement(attempts) > _DISAGREEMENT_LIMIT:
        strategy.max_attempts, strategy.vary_prompt = 4, True
    if _network_share(attempts) > _NETWORK_LIMIT:
        strategy.max_attempts, strategy.first_delay_s = 5, 2.0
    return strategy


def _network_share(attempts: Sequence[sqlite3.Row]) -> float:
    if len(attempts) < _ENOUGH:
        return 0.0
    return sum(attempt["cause"] in _NETWORK_CAUSES for attempt in attempts) / len(attempts)


def _disagreement(attempts: Sequence[sqlite3.Row]) -> float:
    """Of the answers about frames that were judged more than once, the share in the minority."""
    by_frame: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for verdict, _, frame_hash in attempts:
        if frame_hash and verdict in ("pass", "fail"):
            by_frame[frame_hash][verdict] += 1
    repeated = [answers for answers in by_frame.values() if answers.total() > 1]
    total = sum(answers.total() for answers in repeated)
    if total < _ENOUGH:
        return 0.0
    return sum(min(answers["pass"], answers["fail"]) for answers in repeated) / total
