"""Assertions that turned red just as the model behind them changed."""

from collections.abc import Container
from dataclasses import dataclass

from device_agent._results.store.database import Database
from device_agent._results.wording import moment

_OF_MODELS = """
    results INDEXED BY results_of_models
    WHERE served_model != '' AND NOT trial AND assertion = a.id
"""
# For each assertion: its latest red, the green before that, and the red that followed this green.
_TURNS = f"""
    WITH reds AS MATERIALIZED (
        SELECT id, name,
            (SELECT max(id) FROM {_OF_MODELS} AND verdict IN ('fail', 'inconclusive')) AS red
        FROM assertions a
    ), greens AS MATERIALIZED (
        SELECT id, name, (SELECT max(id) FROM {_OF_MODELS} AND verdict = 'pass' AND id < red) green
        FROM reds a WHERE red IS NOT NULL
    )
    SELECT a.id, name, r.at, g.served_model, g.fingerprint, r.served_model, r.fingerprint
    FROM greens a JOIN results g ON g.id = green JOIN results r ON r.id =
        (SELECT min(id) FROM {_OF_MODELS} AND verdict IN ('fail', 'inconclusive') AND id > green)
    WHERE r.at >= ? AND (g.served_model != r.served_model
        OR (g.fingerprint != r.fingerprint AND '' NOT IN (g.fingerprint, r.fingerprint)))
    ORDER BY r.at DESC
"""


@dataclass(frozen=True)
class ModelChange:
    name: str
    at: float
    green_model: str
    green_fingerprint: str
    red_model: str
    red_fingerprint: str

    def describe(self) -> str:
        green = f"{self.green_model} {self.green_fingerprint}".strip()
        red = f"{self.red_model} {self.red_fingerprint}".strip()
        return f'{moment(self.at)}: "{self.name}" was green with {green} and turned red with {red}'


def find_model_changes(
    database: Database, *, since: float, among: Container[int] | None = None
) -> list[ModelChange]:
    turns = database.rows(_TURNS, (since,))
    return [ModelChange(*turn) for row, *turn in turns if among is None or row in among]
