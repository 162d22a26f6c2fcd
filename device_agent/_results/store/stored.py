"""Writes records as JSON and reads them back, also those of a later release."""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from device_agent_protos.causes import Cause

_Record = TypeVar("_Record")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def dumps(value: object) -> str:
    """Write compact ASCII JSON, without the fields that are at their default."""
    # Pydantic's writer refuses lone surrogates, which screens can hold, and building its schema
    # would slow every `assert`.
    return json.dumps(value, default=_plain, separators=(",", ":"))


def loads(text: str) -> Any:
    """Parse stored JSON. A cause that only a later release knows becomes `internal`."""
    return json.loads(text, object_hook=_with_known_cause)


def build(kind: type[_Record], data: object) -> _Record:
    """Make a record from parsed JSON. Unknown keys are skipped; a bad value raises ValueError."""
    record: _Record = _adapter(kind).validate_python(data)
    return record


def _plain(value: Any) -> object:
    if not is_dataclass(value):
        return value.item()  # a numpy number in a box
    pairs = ((field, getattr(value, field.name)) for field in fields(value))
    return {field.name: held for field, held in pairs if held != field.default}


def _with_known_cause(data: dict[str, Any]) -> dict[str, Any]:
    if isinstance(cause := data.get("cause"), str):
        data["cause"] = Cause.__members__.get(cause.upper(), Cause.INTERNAL) if cause else None
    return data
