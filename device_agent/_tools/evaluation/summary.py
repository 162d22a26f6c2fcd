"""All the figures of one evaluation, and their JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from device_agent._tools.evaluation import scores
from device_agent._tools.evaluation.runner import Trial


@dataclass(frozen=True, kw_only=True)
class EvaluationSummary:
    """The scores of an evaluation: overall, by tag and by model."""

    overall: scores.Score
    by_tag: Mapping[str, scores.Score]
    curve: Sequence[scores.CurvePoint]
    """Empty when several models are compared: each has its own in `curves`."""
    curves: Mapping[str, Sequence[scores.CurvePoint]]
    models: Sequence[scores.ModelScore]

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> "EvaluationSummary":
        """Score the trials."""
        by_model = scores.grouped(trials, lambda trial: [trial.model] if trial.model else [])
        return cls(
            overall=scores.score(trials),
            by_tag=scores.score_by_tag(trials),
            curve=scores.risk_coverage(trials) if len(by_model) < 2 else [],
            curves={model: scores.risk_coverage(own) for model, own in by_model.items()},
            models=[scores.score_model(model, own) for model, own in by_model.items()],
        )

    @property
    def named_curves(self) -> dict[str, Sequence[scores.CurvePoint]]:
        """The risk-coverage curves that have points, by model."""
        curves = self.curves or {"pre-check": self.curve}
        return {name: curve for name, curve in curves.items() if curve}

    def to_json(self) -> dict[str, Any]:
        """Return the summary that `eval --json` prints."""
        return {
            **asdict(self.overall),
            "by_tag": {tag: asdict(score) for tag, score in self.by_tag.items()},
            "risk_coverage": [asdict(point) for point in self.curve],
            "models": [self._model_json(model) for model in self.models],
        }

    def _model_json(self, model: scores.ModelScore) -> dict[str, Any]:
        fields = asdict(model)
        score = fields.pop("score")
        return {**fields, **score, "risk_coverage": [asdict(p) for p in self.curves[model.model]]}
