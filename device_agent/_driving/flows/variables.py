"""`${name}` and `${env.NAME}` in a flow's values. A value stays text wherever it lands."""

import os
import re
import shlex
from collections.abc import Mapping
from typing import Any

from device_agent._driving.actions.validation import suggestion

MAX_VALUE_CHARS = 100_000
_USE = re.compile(r"\$(\$?)\{([^{}]*)\}")
_ENVIRONMENT = "env."


def substitute(value: Any, variables: Mapping[str, str]) -> Any:
    """Fill in every string of a value. Raises ValueError for a name that has none."""
    if isinstance(value, dict):
        return {key: substitute(item, variables) for key, item in value.items()}
    if isinstance(value, list):
        return [substitute(item, variables) for item in value]
    return _fill(value, variables, for_shell=False)


def substitute_for_shell(command: str, variables: Mapping[str, str]) -> str:
    """Each value becomes literal text, whether it stands bare or between either kind of quote."""
    return _fill(command, variables, for_shell=True)


def names_used(text: str) -> set[str]:
    return {use[2].strip() for use in _USE.finditer(text) if not use[1]}


def escape(text: str) -> str:
    """What a flow must say to mean exactly this text."""
    return re.sub(r"\$(?=\{[^{}]*\})", "$$", text)


def split_command(command: str) -> list[str]:
    """A host command's arguments. Backslashes stay, as Windows paths need."""
    if operator := re.search(r"[|&<>]+|;(?=\s)", re.sub(r"'[^']*'|\"[^\"]*\"", "", command)):
        raise ValueError(f"runs without a shell, so {operator[0]!r} has no effect; use a script")
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        return list(lexer)
    except ValueError:
        raise ValueError("a quote is not closed") from None


def _fill(text: str, variables: Mapping[str, str], *, for_shell: bool) -> str:
    filled, at = "", 0
    for use in _USE.finditer(text):
        filled += text[at : use.start()]
        at = use.end()
        if use[1]:
            filled += use[0][1:]
            continue
        value = _look_up(use[2].strip(), variables)
        quote = _open_quote(filled) if for_shell else ""
        filled += f"{quote}{shlex.quote(value)}{quote}" if for_shell else value
        if len(filled) > MAX_VALUE_CHARS:
            raise ValueError(f"grows over the limit of {MAX_VALUE_CHARS:,} characters")
    return filled + text[at:]


def _look_up(name: str, variables: Mapping[str, str]) -> str:
    if name.startswith(_ENVIRONMENT):
        value = os.environ.get(name.removeprefix(_ENVIRONMENT))
        if value is None:
            raise ValueError(f"the environment has no {name.removeprefix(_ENVIRONMENT)}")
        return value
    if name not in variables:
        hint = suggestion(name, variables) or f"; define it under 'vars:', or write $${{{name}}}"
        raise ValueError(f"no variable {name!r}{hint}")
    return variables[name]


def _open_quote(command: str) -> str:
    """The quote that is still open at the end of a shell command, if any."""
    rest = re.sub(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|(['"].*)|.""", r"\1", command, flags=re.DOTALL)
    return rest[:1]
