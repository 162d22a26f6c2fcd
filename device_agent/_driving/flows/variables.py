"""`${name}` and `${env.NAME}` in a flow's values. A value stays text wherever it lands."""

import re
import shlex
from collections.abc import Callable, Sequence
from typing import Any

from device_agent._driving.flows.expressions import Cell, ScreenText, Variables, evaluate, names_in
from device_agent._driving.flows.shell_quoting import as_shell_text, check_argument
from device_agent_protos.common.quotations import quotation_end, quotation_spans

MAX_VALUE_CHARS = 100_000
MAX_USES_IN_COMMAND = 500
_USE = re.compile(r"\$(\$?)\{([^{}]*)\}")
_Write = Callable[[str, re.Match[str]], str]


def substitute(value: Any, variables: Variables) -> Any:
    """Fill in every string of a value. Raises ValueError for a name that has none."""
    if isinstance(value, dict):
        return {key: substitute(item, variables) for key, item in value.items()}
    if isinstance(value, list):
        return [substitute(item, variables) for item in value]
    return _fill(value, variables)


def substitute_for_shell(command: str, variables: Variables) -> str:
    """Each value becomes literal text. Raises ValueError where it cannot."""

    def write(value: str, use: re.Match[str]) -> str:
        before, after = _outline(command[: use.start()]), _outline(command[use.end() :])
        return as_shell_text(value, before=before, after=after)

    _limit_uses(command)
    return _fill(command, variables, write)


def substitute_in_arguments(arguments: Sequence[str], variables: Variables) -> list[str]:
    """Raises ValueError for a value that the program would run, as `sh -c` does."""
    filled: list[str] = []

    def write(value: str, _: re.Match[str]) -> str:
        check_argument(value, earlier=filled)
        return value

    _limit_uses(" ".join(arguments))
    for argument in arguments:
        filled += [_fill(argument, variables, write)]
    return filled


def substitute_in_claim(claim: str, variables: Variables) -> str:
    """A quotation that a value would close gets other marks. Words from a screen are quoted."""

    def write(value: str, _: re.Match[str]) -> str:
        # Without its name, `the ${radio} switch is on` would pass for any lone switch.
        if isinstance(value, Cell) and not value.strip():
            raise ValueError("is empty, so the claim would say something else")
        return _requoted(f'"{value}"') if isinstance(value, ScreenText) else value

    filled, at = "", 0
    for start, stop in quotation_spans(claim):
        quotation = _fill(claim[start:stop], variables)
        filled += _fill(claim[at:start], variables, write)
        filled += _requoted(quotation) if names_used(claim[start:stop]) else quotation
        at = stop
    return filled + _fill(claim[at:], variables, write)


def names_used(text: str) -> set[str]:
    return {name for use in _USE.finditer(text) if not use[1] for name in names_in(use[2].strip())}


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


def _fill(text: str, variables: Variables, write: _Write = lambda value, *_: value) -> str:
    filled, at = "", 0
    for use in _USE.finditer(text):
        filled += text[at : use.start()]
        at = use.end()
        if use[1]:
            filled += use[0][1:]
            continue
        value = evaluate(use[2].strip(), variables)
        try:
            filled += write(value, use)
        except ValueError as error:
            raise ValueError(f"{use[0]} {error}") from None
        if len(filled) > MAX_VALUE_CHARS:
            raise ValueError(f"grows over the limit of {MAX_VALUE_CHARS:,} characters")
    return filled + text[at:]


def _limit_uses(command: str) -> None:
    """The whole command is read again for each one."""
    if len(_USE.findall(command)) > MAX_USES_IN_COMMAND:
        raise ValueError(f"over the limit of {MAX_USES_IN_COMMAND} variables in one command")


def _outline(text: str) -> str:
    """The text with a letter in place of each value."""
    return _USE.sub(lambda use: use[0][1:] if use[1] else "X", text)


def _requoted(quotation: str) -> str:
    for marks in (quotation[0] + quotation[-1], "«»", "「」", "``"):
        marked = marks[0] + quotation[1:-1] + marks[1]
        if quotation_end(marked, 0) == len(marked) - 1:
            return marked
    raise ValueError("a variable's value holds too many kinds of quotation mark to be quoted")
