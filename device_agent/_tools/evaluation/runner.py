"""Judging each case the way `assert --image` would, with nothing recorded."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from device_agent._checking.budget import RunBudget
from device_agent._checking.checker import Checker, CheckOptions
from device_agent._checking.client import SidecarClient
from device_agent._checking.sources import StillSource
from device_agent._core.errors import UsageError
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._tools.evaluation.cases import Case
from device_agent_protos.causes import Cause

_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Plan:
    cases: Sequence[Case]
    lineups: Sequence[tuple[str, ...]]
    """The sets of models to measure, each by itself. An empty one is the pre-check alone."""
    repeat: int = 1
    skip_precheck: bool = False

    @property
    def size(self) -> int:
        return len(self.cases) * len(self.lineups) * self.repeat

    @property
    def measures_models(self) -> bool:
        """A cached verdict would then hide a model's latency, cost and changes of mind."""
        return self.repeat > 1 or len(self.lineups) > 1 or self.skip_precheck


@dataclass(frozen=True, kw_only=True)
class Trial:
    case: Case
    model: str | None
    run: int
    result: Result

    def to_json(self) -> dict[str, Any]:
        # `expected` is taken: a result says there what the claim expects to see.
        case = {"id": self.case.id, "label": self.case.expected, "tags": self.case.tags}
        return {**case, **self.result.to_json(), "model": self.model, "run": self.run}


def run_trials(plan: Plan, settings: Settings, sidecar: SidecarClient) -> Iterator[Trial]:
    """Case by case, so that a spent budget or an outage falls on every model alike."""
    budget = RunBudget(settings)
    source_of = lru_cache(maxsize=1)(_source)
    for case in plan.cases:
        source = source_of(case.image, case.hierarchy)
        for run in range(1, plan.repeat + 1):
            for lineup in plan.lineups:
                if isinstance(source, UsageError):
                    result = _unjudged(case, source)
                else:
                    own = settings.with_(models=lineup)
                    result = _judge(
                        Checker(source, own, sidecar=sidecar, budget=budget), case, plan
                    )
                yield Trial(case=case, model=" + ".join(lineup) or None, run=run, result=result)


def _source(image: Path, hierarchy: Path | None) -> StillSource | UsageError:
    """One damaged picture must not lose the results of all the others."""
    try:
        return StillSource.read(image, hierarchy)
    except UsageError as error:
        _log.warning("%s", error)
        return error


def _judge(checker: Checker, case: Case, plan: Plan) -> Result:
    options = CheckOptions(
        critical=case.critical,
        region=case.region,
        context=case.context,
        skip_precheck=plan.skip_precheck,
        bypass_cache=plan.measures_models,
    )
    try:
        return checker.check([case.claim], options)[0]
    except UsageError as error:
        raise UsageError(f"{case.place}: {error}", cause=error.cause) from error


def _unjudged(case: Case, error: UsageError) -> Result:
    reason = f"{case.place}: {error}"
    return Result(claim=case.claim, verdict=Verdict.ERROR, cause=Cause.BAD_INPUT, reason=reason)
