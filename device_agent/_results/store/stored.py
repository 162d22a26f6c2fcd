"""Records as JSON. Reading skips keys and causes that only a later release knows."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from device_agent._core.result import Attempt, Result, Verdict
from device_agent._results.store.run_model import CaseRecord, StepPicture, StepRecord
from device_agent_protos.causes import Cause

_Record = TypeVar("_Record")


def dumps(record: Any) -> str:
    """Compact, in ASCII, and without the fields that are at their default."""
    return json.dumps(record, default=_filled_fields, separators=(",", ":"))


def read_attempt(data: Mapping[str, Any]) -> Attempt:
    return build(Attempt, data, **_outcome(data))


def read_result(data: Mapping[str, Any]) -> Result:
    attempts = tuple(map(read_attempt, data.get("attempts", ())))
    return build(Result, data, **_outcome(data), attempts=attempts)


def read_case(data: Mapping[str, Any]) -> CaseRecord:
    steps = tuple(map(_read_step, data.get("steps", ())))
    return build(CaseRecord, data, **_outcome(data), steps=steps)


def build(kind: type[_Record], data: Mapping[str, Any], /, **parsed: Any) -> _Record:
    """A dataclass from its JSON object, with lists as tuples."""
    values = {**data, **parsed}
    names = (field.name for field in fields(kind))  # type: ignore[arg-type]
    return kind(**{name: _tuples(values[name]) for name in names if name in values})


def _read_step(data: Mapping[str, Any]) -> StepRecord:
    result, picture = data.get("result"), data.get("picture")
    return build(
        StepRecord,
        data,
        **_outcome(data),
        result=read_result(result) if result else None,
        picture=build(StepPicture, picture) if picture else None,
    )


def _outcome(data: Mapping[str, Any]) -> dict[str, Any]:
    verdict, cause = data["verdict"], data.get("cause")
    return {
        "verdict": Verdict(verdict) if verdict else None,
        "cause": Cause.__members__.get(cause.upper(), Cause.INTERNAL) if cause else None,
    }


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _filled_fields(record: Any) -> Any:
    if isinstance(record, Mapping):
        return dict(record)
    if not is_dataclass(record):
        return record.item()  # a numpy number in a box
    values = ((field, getattr(record, field.name)) for field in fields(record))
    return {field.name: value for field, value in values if value != field.default}
