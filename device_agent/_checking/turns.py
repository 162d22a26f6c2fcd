"""Giving each of many claims the whole time limit, although they share a screen."""

from collections.abc import Iterator, Sequence

from device_agent_protos.clock import Deadline

# The sidecar asks models about this many claims at once, so these can share one deadline.
CLAIMS_AT_ONCE = 4


def in_turns(claims: Sequence[str], deadline: Deadline) -> Iterator[Sequence[str]]:
    """Yield a few claims at a time, and put the deadline off by the time that others took.

    Each turn has the time that was left before the first. Only the slowest one is charged.
    """
    due_s, taken_s = deadline.at, list[float]()
    for first in range(0, len(claims), CLAIMS_AT_ONCE):
        deadline.at = due_s + sum(taken_s)
        began_s = deadline.clock.now()
        yield claims[first : first + CLAIMS_AT_ONCE]
        taken_s.append(deadline.clock.now() - began_s)
    deadline.at = due_s + sum(sorted(taken_s)[:-1])
