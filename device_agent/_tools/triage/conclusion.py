"""Concludes from two failure rates whether a test is flaky or has regressed."""

from enum import StrEnum

from device_agent._tools.triage.exact import chance_of_excess
from device_agent._tools.triage.tally import Tally

CLEARLY_WORSE_P = 0.05
BISECT_GOOD, BISECT_BAD, BISECT_SKIP, BISECT_ABORT = 0, 1, 125, 128


class Conclusion(StrEnum):
    """The verdict of a triage."""

    REGRESSION = "regression"
    INTERMITTENT_REGRESSION = "intermittent_regression"
    FLAKY = "flaky"
    EXTERNAL = "external"
    NOT_REPRODUCED = "not_reproduced"
    NO_RESULT = "no_result"

    @property
    def blames_head(self) -> bool:
        """Whether the cause is in head's changes."""
        return self in (Conclusion.REGRESSION, Conclusion.INTERMITTENT_REGRESSION)

    @property
    def exit_code(self) -> int:
        """The exit code of `triage` without `--bisect`."""
        if self.blames_head:
            return 1
        return {Conclusion.NOT_REPRODUCED: 0, Conclusion.FLAKY: 3}.get(self, 4)


def compare(head: Tally, good: Tally) -> Conclusion:
    """Compare head with good. One failure against a clean good side is a regression."""
    if head.passes and not head.failures:
        return Conclusion.NOT_REPRODUCED if head.passes >= head.no_result else Conclusion.NO_RESULT
    if not head.results or not good.results:
        return Conclusion.NO_RESULT
    if not good.failures:
        return Conclusion.INTERMITTENT_REGRESSION if head.passes else Conclusion.REGRESSION
    if not good.passes and not head.passes:
        return Conclusion.EXTERNAL
    clearly_worse = p_value(head, good) < CLEARLY_WORSE_P
    return Conclusion.INTERMITTENT_REGRESSION if clearly_worse else Conclusion.FLAKY


def alone(head: Tally, runs: int) -> Conclusion:
    """Conclude from head alone, for a bisect. A good commit is one that never fails."""
    if head.failures:
        return Conclusion.INTERMITTENT_REGRESSION if head.passes else Conclusion.REGRESSION
    return Conclusion.NOT_REPRODUCED if head.passes >= runs else Conclusion.NO_RESULT


def bisect_code(conclusion: Conclusion, head: Tally) -> int:
    """Choose the exit code for `git bisect run`. Good needs a result from most runs."""
    if conclusion.blames_head:
        return BISECT_BAD
    cleared = (
        conclusion in (Conclusion.NOT_REPRODUCED, Conclusion.FLAKY)
        and head.results >= head.no_result
    )
    return BISECT_GOOD if cleared else BISECT_SKIP


def p_value(head: Tally, good: Tally) -> float:
    """Give Fisher's one-sided p-value that head fails more often than good."""
    return chance_of_excess(head.failures, head.results, good.failures, good.results)
