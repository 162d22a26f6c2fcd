"""Turning what a user wrote into a step, or into one line that says what is wrong."""

import dataclasses
import difflib
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from device_agent._core.errors import UsageError
from device_agent._driving.actions.target import Target

_Model = TypeVar("_Model", bound=BaseModel)
_TARGET_KEYS = [field.name for field in dataclasses.fields(Target)]
_PLAIN_WORDS = {
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "dataclass_type": "must be a label, [x, y] or a mapping such as {resource_id: name}",
    "dict_type": "must be a mapping of names to values",
    "float_parsing": "must be a number of seconds, such as 2 or 0.5",
    "int_parsing": "must be a whole number",
    "list_type": "must be a list, with '- ' before each item",
    "missing": "is missing",
    "string_too_short": "is empty",
    "string_type": "must be text; put it in quotes if it holds ': ' or starts with [ or {",
    "too_short": "is empty",
}


class InvalidValue(UsageError):
    """`keys` leads to the value, so that a flow can name its line."""

    def __init__(self, keys: tuple[str, ...], problem: str) -> None:
        super().__init__(f"{'.'.join(keys)}: {problem}")
        self.keys = keys


def build(model: type[_Model], values: Mapping[str, Any]) -> _Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _explain(error.errors(), model, values) from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """`; did you mean ...?`, or the choices when none is close."""
    choices = sorted(known)
    guesses = difflib.get_close_matches(word.lower().replace("-", "_"), choices, n=1)
    if guesses:
        return f"; did you mean {guesses[0]!r}?"
    return f"; choose from {', '.join(choices)}" if choices else ""


def _explain(
    problems: list[ErrorDetails], model: type[BaseModel], values: Mapping[str, Any]
) -> InvalidValue:
    for problem in problems:
        # A misspelt key also makes the right one missing, so it is the better cause.
        if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            keys = tuple(map(str, problem["loc"]))
            known = _TARGET_KEYS if len(keys) > 1 else model.model_fields
            return InvalidValue(keys, "unknown key" + suggestion(keys[-1], known))
    field, *inner = map(str, problems[0]["loc"])
    written = values.get(field)
    keys = (field, *(key for key in inner[:1] if isinstance(written, dict) and key in written))
    if inner[:1] == ["point"]:
        return InvalidValue(keys, "a point is [x, y], in whole pixels")
    messages = [_in_plain_words(problem) for problem in problems if problem["loc"][0] == field]
    # The other branch of a union fails too; of those complaints, only a choice of words helps.
    choices = [message.removeprefix("must be ") for message in messages[1:] if "'" in message]
    return InvalidValue(keys, " or ".join([messages[0], *choices]))


def _in_plain_words(problem: ErrorDetails) -> str:
    if problem["type"] == "literal_error" and problem["ctx"]["expected"] == "''":
        return "takes no value"
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return _PLAIN_WORDS.get(problem["type"], message[:1].lower() + message[1:])
