"""The order of the runs."""

from collections.abc import Iterator

from device_agent._tools.triage.side import Side

_MOST_WITHOUT_RESULT_IN_A_ROW = 5


def interleaved(head: Side, good: Side, runs: int) -> Iterator[Side]:
    """Head, good, good, head: a drift, or what one run leaves behind, then hits both alike."""
    for number in range(runs):
        yield from (good, head) if number % 2 else (head, good)


def until_failure(head: Side, runs: int) -> Iterator[Side]:
    """A run without a result is made up for, so that a commit is called good on `runs` passes."""
    tally, in_a_row = head.tally, 0
    while not tally.failures and tally.passes < runs and tally.no_result <= runs:
        yield head
        in_a_row = in_a_row + 1 if tally.exit_codes[-1] else 0
        if in_a_row == _MOST_WITHOUT_RESULT_IN_A_ROW:
            return
