"""Turns one written step into a validated one, now or when the values that it uses are read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._driving.actions.steps import ACTIONS, Expect, Host, Never, Read, Sleep, Step
from device_agent._driving.actions.validation import build, suggestion
from device_agent._driving.flows.blocks import BLOCK_KEYS, If, Repeat, check_block
from device_agent._driving.flows.expressions import AS_WRITTEN, Value, Variables
from device_agent._driving.flows.flow import Include, Late, PlacedStep
from device_agent._driving.flows.variables import (
    names_used,
    split_command,
    substitute,
    substitute_for_shell,
    substitute_in_arguments,
    substitute_in_claim,
)
from device_agent._driving.flows.yaml_file import CLAIM_KEYS, Keys, YamlFile

STEPS: dict[str, type[Step]] = {
    **ACTIONS,
    **{kind.verb: kind for kind in (Expect, Never, Read, Sleep, Host, If, Repeat)},
}
_VERBS = (*STEPS, "include")
# What people bring from other tools.
_OTHER_NAMES = {
    "assert": "expect",
    "assertvisible": "expect",
    "check": "expect",
    "click": "tap",
    "inputtext": "type",
    "language": "locale",
    "loop": "repeat",
    "press": "key",
    "runflow": "include",
    "set": "turn_on",
    "takescreenshot": "screenshot",
    "wait": "sleep",
    "when": "if",
    "while": "repeat",
}
# No text from a screen may choose a file.
_NAME_FILES = ("include", "install", "screenshot")


def read_step(
    file: YamlFile, keys: Keys, written: Any, variables: Variables
) -> PlacedStep | Include:
    """The steps inside an `if` or a `repeat` are left as they are written."""
    if isinstance(written, str) and written:
        written = {written: ""}
    verb = _verb_of(file, keys, written)
    used = {name for text in _texts(written) for name in names_used(text)}
    readings = {name for name in used if isinstance(variables.get(name), Value)}
    if readings and verb in _NAME_FILES:
        raise file.error(keys, f"{verb} cannot use {min(readings)!r}, which is read in the run")
    if verb == "include":
        with file.blame(keys):
            return build(Include, _filled(file, keys, written, variables))
    fill = partial(_build, file, keys, written, STEPS[verb], variables)
    placed = PlacedStep(fill({}), file.place(keys), file.path.parent)
    if not readings:
        return placed
    title = placed.step.title
    with suppress(UsageError):  # as where a number is wanted
        title = fill(dict.fromkeys(readings, AS_WRITTEN)).title
    return replace(placed, late=Late(frozenset(readings), fill, title))


def _build(
    file: YamlFile,
    keys: Keys,
    written: dict[str, Any],
    kind: type[Step],
    variables: Variables,
    readings: Mapping[str, Value],
) -> Step:
    values = _filled(file, keys, written, {**variables, **readings})
    with file.blame(keys):
        step = build(kind, values)
    with file.blame((*keys, kind.verb)):
        check_block(step)
    return step


def _verb_of(file: YamlFile, keys: Keys, written: Any) -> str:
    if not written or not isinstance(written, dict):
        raise file.error(keys, "a step looks like '- tap: Bluetooth'")
    verbs = [key for key in written if key in _VERBS]
    if len(verbs) > 1:
        problem = f"{verbs[0]!r} and {verbs[1]!r} are two steps; start each with '- '"
        raise file.error((*keys, verbs[1]), problem)
    if verbs:
        return str(verbs[0])
    word = next((key for key in written if key not in Step.model_fields), next(iter(written)))
    if ":" in word or "：" in word:
        raise file.error(keys, f"put a plain colon and a space after the step in {word!r}")
    if word in ("then", "else"):
        raise file.error(keys, f"{word!r} belongs to an 'if'; line it up under it, without '- '")
    if word == "until":
        raise file.error(keys, "'until' needs 'repeat: N' beside it, for the most rounds")
    hint = suggestion(_OTHER_NAMES.get(word.lower(), word), _VERBS)
    raise file.error(keys, f"no step {word!r}{hint}")


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in BLOCK_KEYS]
    if isinstance(value, list):
        yield from (text for item in value for text in _texts(item))
    else:
        yield value


def _filled(
    file: YamlFile, keys: Keys, written: dict[str, Any], variables: Variables
) -> dict[str, Any]:
    values = dict(written)
    for key in (key for key in written if key not in BLOCK_KEYS):
        with file.blame((*keys, key)):
            values[key] = _fill(file, key, written[key], variables)
    return values


def _fill(file: YamlFile, key: str, value: Any, variables: Variables) -> Any:
    if key == "repeat" and not (value and isinstance(value, str)):
        raise ValueError(
            "takes the most rounds, as in 'repeat: 10'; 'until:' and 'steps:' go under it"
        )
    if isinstance(value, str):
        if key == "shell":
            return substitute_for_shell(value, variables)
        if key in CLAIM_KEYS:
            return substitute_in_claim(value, variables)
        if key == "install":
            return file.beside(substitute(value, variables))
        if key == "host" and value.strip():
            value = split_command(value)
    is_words = isinstance(value, list) and all(isinstance(item, str) for item in value)
    if key in ("host", "shell") and is_words:
        return substitute_in_arguments(value, variables)
    return substitute(value, variables)
