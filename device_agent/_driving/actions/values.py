"""The kinds of value that steps take. Flows give every value as a string."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from device_agent._core.quotations import EMPTY_QUOTATION, has_empty_quotation
from device_agent._driving.actions.keys import key_code
from device_agent_protos.limits import MAX_CLAIM_CHARS

# An editor reads `007` as a number and `On` as a boolean, and cannot see through a variable.
_ANY_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
_VARIABLE = {"type": "string", "pattern": r"\$\{"}
_MAX_SECONDS = 86_400
_MAX_ROUNDS = 10_000
_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?((?:-[a-z0-9]{1,8})*)")
DEVICE_LOCALE = "device"
"""An app's locale while it has none of its own."""


def _or_variable(**schema: Any) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [schema, _VARIABLE]})


def _sendable(text: str) -> str:
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in text):
        raise ValueError("holds a character that is not text")
    return text


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return text.strip()


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _known_key(name: str) -> str:
    key_code(name)
    return name


def _quotes_something(claim: str) -> str:
    if has_empty_quotation(claim):
        raise ValueError(EMPTY_QUOTATION)
    return claim


def _package(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z]\w*(\.\w+)*(/[\w.$]+)?", name, re.ASCII):
        raise ValueError("must be a package such as com.example.app, or package/activity")
    return name


def _language_tag(tag: str) -> str:
    if tag.lower() == DEVICE_LOCALE:
        return DEVICE_LOCALE
    if not (parts := _LANGUAGE_TAG.fullmatch(tag.lower().replace("_", "-"))):
        raise ValueError("must be a language tag such as de-DE or zh-Hans-CN")
    language, script, region, rest = parts.groups("")
    return language + script.title() + region.upper() + rest


def _png_file(name: str) -> str:
    name = name.strip().replace("\\", "/")
    if re.search(r"(?i)(\.(jpe?g|webp|bmp|gif)|/)$", name):
        raise ValueError("must name a PNG file")
    return name if not name or name.lower().endswith(".png") else f"{name}.png"


def _variable_name(name: str) -> str:
    if not name.isidentifier() or name == "env":
        raise ValueError("must be a variable's name, such as before: letters, digits and _")
    return name


Text = Annotated[str, AfterValidator(_sendable), _ANY_SCALAR]
Words = Annotated[Text, AfterValidator(_not_blank)]
Claim = Annotated[Words, Field(max_length=MAX_CLAIM_CHARS), AfterValidator(_quotes_something)]
Key = Annotated[Words, AfterValidator(_known_key)]
Package = Annotated[Words, AfterValidator(_package)]
LanguageTag = Annotated[Words, AfterValidator(_language_tag)]
PngFile = Annotated[Text, AfterValidator(_png_file)]
VariableName = Annotated[Words, AfterValidator(_variable_name)]
Flag = Annotated[bool, BeforeValidator(_folded), _or_variable(type="boolean")]
Whole = Annotated[int, Field(ge=0), _or_variable(type="integer", minimum=0)]
Rounds = Annotated[Whole, Field(ge=1, le=_MAX_ROUNDS)]
Seconds = Annotated[
    float, Field(ge=0, le=_MAX_SECONDS, allow_inf_nan=False), _or_variable(type="number", minimum=0)
]
Duration = Annotated[Seconds, Field(gt=0)]
AnyCase = BeforeValidator(_folded)
Direction = Literal["up", "down", "left", "right"]
