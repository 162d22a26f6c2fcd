"""How one side's runs ended."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from device_agent._tools.triage.exact import rate_interval

TIMED_OUT = 124
"""What a run that had to be stopped counts as. The `timeout` program uses the same code."""
# Bad usage, doubt and breakage, and git's "cannot be tested".
_NO_RESULT = (2, 3, 4, 125)


def is_failure(exit_code: int) -> bool:
    return exit_code != 0 and exit_code not in _NO_RESULT


@dataclass
class Tally:
    exit_codes: list[int] = field(default_factory=list)

    @property
    def passes(self) -> int:
        return self.exit_codes.count(0)

    @property
    def failures(self) -> int:
        return sum(map(is_failure, self.exit_codes))

    @property
    def results(self) -> int:
        return self.passes + self.failures

    @property
    def no_result(self) -> int:
        return len(self.exit_codes) - self.results

    @property
    def failure_rate(self) -> float | None:
        return self.failures / self.results if self.results else None

    @property
    def interval(self) -> tuple[float, float]:
        return rate_interval(self.failures, self.results)

    def to_json(self) -> dict[str, Any]:
        names = ("passes", "failures", "no_result", "failure_rate", "interval")
        return {
            "runs": len(self.exit_codes),
            **{name: getattr(self, name) for name in names},
            "exit_codes": dict(sorted(Counter(self.exit_codes).items())),
        }
