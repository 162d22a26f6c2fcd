"""What stands between `${` and `}`: a variable, a part of a reading, or a sum of two numbers."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from device_agent._driving.actions.validation import suggestion

_ENVIRONMENT = "env."
_PARTS = ("text", "number", "unit")
# With spaces around the sign, a name may hold a hyphen.
_SUMS = (re.compile(r"(\S+)\s+([+-])\s+(\S+)"), re.compile(r"(-?[\w.]+)\s*([+-])\s*([\w.]+)"))
# `1,250` is left out: its comma may or may not be a decimal mark.
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(?:\.[0-9]{1,9}|,[0-9]{1,2})?")


@dataclass(frozen=True)
class Value:
    """What a `read` step put into a variable."""

    text: str
    number: float | None
    unit: str | None


SAMPLE = Value("1", 1, "km")
"""Stands for a value that is not read yet, so that the steps that use it can be validated."""
AS_WRITTEN = Value("", 0, None)
"""Stands for one too, but leaves `${…}` in the text, for a title."""
Variables = Mapping[str, str | Value]


class ScreenText(str):
    """Words from a screen, which must not become part of a claim's own wording."""


class Cell(str):
    """A value from a table of examples, where an empty one is easily overlooked."""


class UnfitValue(ValueError):
    """The flow is right, but what was read cannot be used as it says."""


def evaluate(expression: str, variables: Variables) -> str:
    """Raises ValueError."""
    if terms := _terms(expression, variables):
        text = _sum(*terms, variables)
    else:
        text = _look_up(expression, variables)
    is_unread = any(variables.get(name) is AS_WRITTEN for name in names_in(expression))
    return f"${{{expression}}}" if is_unread else text


def names_in(expression: str) -> set[str]:
    """Every name that it may refer to."""
    terms = _terms(expression, {})
    # Without spaces, `step-1` may be a name as well as a difference.
    words = {*terms[::2], *re.findall(r"^[\w-]+$", expression)} if terms else {expression}
    return {_root(word) for word in words if not _NUMBER.fullmatch(word)}


def _root(word: str) -> str:
    name, dot, part = word.rpartition(".")
    return name if dot and part in _PARTS else word


def _terms(expression: str, variables: Variables) -> tuple[str, str, str] | None:
    is_name = expression in variables or expression.removeprefix(_ENVIRONMENT) in os.environ
    found = None if is_name else next(filter(None, (s.fullmatch(expression) for s in _SUMS)), None)
    # `my-nmae` is a misspelt name, not a difference.
    if not found or re.fullmatch(r"\w+-[^\W\d]\w*", expression):
        return None
    return found[1], found[2], found[3]


def _sum(left: str, sign: str, right: str, variables: Variables) -> str:
    first, second = (_number(term, variables) for term in (left, right))
    values = (variables.get(term.removesuffix(".number")) for term in (left, right))
    units = [value.unit for value in values if isinstance(value, Value) and value.unit]
    if len(set(units)) > 1:
        raise UnfitValue(f"{left} is in {units[0]}, but {right} is in {units[1]}")
    return f"{first + second if sign == '+' else first - second:f}"


def _number(term: str, variables: Variables) -> Decimal:
    if isinstance(value := variables.get(term.removesuffix(".number")), Value):
        return _number_of(term.removesuffix(".number"), value)
    text = term if _NUMBER.fullmatch(term) else _look_up(term, variables).strip()
    if term.endswith((".text", ".unit")) or not _NUMBER.fullmatch(text):
        raise ValueError(f"{term} is not a number")
    return Decimal(text.replace(",", "."))


def _number_of(name: str, value: Value) -> Decimal:
    if value.number is None:
        raise UnfitValue(f"{name} was read as {value.text!r}, which is not one clear number")
    return Decimal(repr(value.number).removesuffix(".0"))


def _look_up(name: str, variables: Variables) -> str:
    if name.startswith(_ENVIRONMENT):
        if (text := os.environ.get(name.removeprefix(_ENVIRONMENT))) is None:
            raise ValueError(f"the environment has no {name.removeprefix(_ENVIRONMENT)}")
        return text
    root, _, part = (name, "", "text") if name in variables else name.partition(".")
    if (value := variables.get(root)) is None or re.search(r"[\s*/()]", part):
        raise ValueError(_unknown(name, variables))
    if part not in _PARTS:
        raise ValueError(f"{root!r} has no {part!r}{suggestion(part, _PARTS)}")
    if isinstance(value, Value):
        return _part_of(root, value, part)
    if part == "unit":
        raise ValueError(f"{root!r} was not read from the screen, so it has no unit")
    return value if part == "text" else f"{_number(root, variables):f}"


def _part_of(name: str, value: Value, part: str) -> str:
    if part == "number":
        return f"{_number_of(name, value):f}"
    if part == "unit":
        return value.unit or ""
    return ScreenText(value.text) if value.number is None else value.text


def _unknown(name: str, variables: Variables) -> str:
    if re.search(r"[\s*/()+]", name):
        return f"cannot work out {name!r}; write a name, or one number plus or minus another"
    root = _root(name)
    advice = f"; define it under 'vars:', read it 'into:' first, or write $${{{name}}}"
    return f"no variable {root!r}{suggestion(root, variables) or advice}"
