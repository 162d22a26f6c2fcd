"""Reads a model's JSON strictly. What does not fit the schema is never an answer."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

Confidence = Annotated[float, Field(ge=0, le=1)]
_MAX_BOXES = 50

# Servers without constrained output wrap the object in a fence, or put their thinking first.
_WRAPPED = re.compile(r"(?:<think>.*?</think>\s*)?(?:```(?:json)?(.*)```|(.*))", re.DOTALL | re.I)


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)


class VerdictReply(Strict):
    # The observation comes first, so that the model looks before it commits.
    observation: str
    verdict: Literal["pass", "fail", "unsure"]
    confidence: Confidence
    boxes: list[list[float]] = []

    @field_validator("boxes", mode="before")
    @classmethod
    def _all_usable_or_none(cls, boxes: object) -> object:
        """Boxes in pixels, or with one missing, spoil no verdict. They only prove nothing."""
        usable = isinstance(boxes, list) and len(boxes) <= _MAX_BOXES and all(map(_is_box, boxes))
        return boxes if usable else []


def _is_box(edges: Any) -> bool:
    match edges:
        case [left, top, right, bottom] if all(type(edge) in (int, float) for edge in edges):
            return bool(0 <= left < right <= 1 and 0 <= top < bottom <= 1)
    return False


Shape = TypeVar("Shape", bound=Strict)


def parse(text: str, shape: type[Shape]) -> Shape:
    """Raises ValueError. JSON is never fished out of prose, which may be quoting the screen."""
    wrapped = _WRAPPED.fullmatch(text.strip())
    body = (wrapped[1] or wrapped[2] or "") if wrapped else text
    try:
        return shape.model_validate(json.loads(body, object_pairs_hook=_without_repeats))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(ascii, problem["loc"])) or "the reply"
        raise ValueError(f"{place}: {problem['msg']}") from None
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("not one JSON object" if body.strip() else "it is empty") from None


def schema_of(shape: type[Strict]) -> dict[str, Any]:
    """JSON Schema in the subset that every provider takes: no references and no bounds."""
    full = shape.model_json_schema()
    return _plain(full, full.get("$defs", {}))


def _plain(schema: Mapping[str, Any], definitions: Mapping[str, Any]) -> dict[str, Any]:
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    kept = ("type", "enum", "additionalProperties")
    plain = {key: schema[key] for key in kept if key in schema}
    if "items" in schema:
        plain["items"] = _plain(schema["items"], definitions)
    if "properties" in schema:
        plain["properties"] = {k: _plain(v, definitions) for k, v in schema["properties"].items()}
        # OpenAI's strict mode has no optional keys.
        plain["required"] = list(plain["properties"])
    return plain


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key appears twice")
    # An escape can spell a lone surrogate, which protobuf cannot carry.
    return {k: v.encode(errors="replace").decode() if isinstance(v, str) else v for k, v in pairs}
