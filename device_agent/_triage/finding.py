"""What two failure rates say."""

from enum import StrEnum

from device_agent._triage.exact import chance_of_excess
from device_agent._triage.tally import Tally

CLEARLY_WORSE_P = 0.05
BISECT_GOOD, BISECT_BAD, BISECT_SKIP, BISECT_ABORT = 0, 1, 125, 128


class Finding(StrEnum):
    REGRESSION = "regression"
    INTERMITTENT_REGRESSION = "intermittent_regression"
    FLAKY = "flaky"
    EXTERNAL = "external"
    NOT_REPRODUCED = "not_reproduced"
    NO_RESULT = "no_result"

    @property
    def blames_head(self) -> bool:
        return self in (Finding.REGRESSION, Finding.INTERMITTENT_REGRESSION)

    @property
    def exit_code(self) -> int:
        if self.blames_head:
            return 1
        return {Finding.NOT_REPRODUCED: 0, Finding.FLAKY: 3}.get(self, 4)


def compare(head: Tally, good: Tally) -> Finding:
    """One failure against a clean good side is enough: in doubt, this leans to regression."""
    if head.passes and not head.failures:
        return Finding.NOT_REPRODUCED if head.passes >= head.no_result else Finding.NO_RESULT
    if not head.results or not good.results:
        return Finding.NO_RESULT
    if not good.failures:
        return Finding.INTERMITTENT_REGRESSION if head.passes else Finding.REGRESSION
    if not good.passes and not head.passes:
        return Finding.EXTERNAL
    clearly_worse = p_value(head, good) < CLEARLY_WORSE_P
    return Finding.INTERMITTENT_REGRESSION if clearly_worse else Finding.FLAKY


def alone(head: Tally, runs: int) -> Finding:
    """For a bisect with nothing to compare with, where a good commit is one that never fails."""
    if head.failures:
        return Finding.INTERMITTENT_REGRESSION if head.passes else Finding.REGRESSION
    return Finding.NOT_REPRODUCED if head.passes >= runs else Finding.NO_RESULT


def bisect_code(finding: Finding, head: Tally) -> int:
    """A commit is called good only if most of its runs gave a result."""
    if finding.blames_head:
        return BISECT_BAD
    cleared = finding in (Finding.NOT_REPRODUCED, Finding.FLAKY) and head.results >= head.no_result
    return BISECT_GOOD if cleared else BISECT_SKIP


def p_value(head: Tally, good: Tally) -> float:
    return chance_of_excess(head.failures, head.results, good.failures, good.results)
