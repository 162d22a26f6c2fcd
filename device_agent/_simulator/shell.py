"""Enough of Android's shell that badly quoted text does what it would on a device."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from device_agent._simulator.process import Exit, Process
from device_agent._simulator.programs import PROGRAMS

_SUBSTITUTION = r"\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`"
_PIECE = rf"""'[^']*'|"(?:\\.|[^"\\])*"|\\.|{_SUBSTITUTION}|[^ \t\r\n'"\\;&|<>()`]"""
_OPERATOR = r"&&|\|\||[12]?>&[12]|[12]?>>?|[<;&|\n]"
_TOKEN = re.compile(rf"(?s)[ \t\r]+|#[^\n]*|(?P<operator>{_OPERATOR})|(?P<word>(?:{_PIECE})+)")
_VARIABLE = r"\$(?:\?|\w+|\{\w+\})"
_EXPANSION = re.compile(rf'\\[$`"\\]|{_SUBSTITUTION}|{_VARIABLE}')
_PART = re.compile(rf"{_VARIABLE}|{_PIECE}", re.DOTALL)
_JOINERS = ("&&", "||", ";", "&", "|", "\n")


@dataclass
class _Command:
    after: str
    words: list[str] = field(default_factory=list)
    redirections: list[tuple[str, str]] = field(default_factory=list)


class ShellInterpreter:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._variables = {"?": "0"}
        self._exited = False

    def run(self, script: str) -> int:
        try:
            pipelines = _parse(script)
        except Exit as error:
            self._process.complain(f"/system/bin/sh: syntax error: {error}")
            return 1
        status = 0
        for pipeline in pipelines:
            skipped = pipeline[0].after == ("&&" if status else "||")
            if not skipped and not self._exited:
                status = self._pipeline(pipeline)
                self._variables["?"] = str(status)
        return status

    def _pipeline(self, commands: list[_Command]) -> int:
        stdin = self._process.stdin
        for command in commands[:-1]:
            piped: list[bytes] = []
            self._redirected(command, replace(self._process, stdin=stdin, stdout=piped.append))
            stdin = b"".join(piped)
        return self._redirected(commands[-1], replace(self._process, stdin=stdin))

    def _redirected(self, command: _Command, process: Process) -> int:
        files: dict[str, list[bytes]] = {}
        for operator, word in command.redirections:
            path = self._expand(word)
            if operator == "<":
                process.stdin = process.device.files.get(path, b"")
                continue
            if "&" in operator:
                sink = process.stdout if operator.endswith("1") else process.stderr
            else:
                kept = process.device.files.get(path, b"") if ">>" in operator else b""
                sink = files.setdefault(path, [kept]).append
            setattr(process, "stderr" if operator.startswith("2") else "stdout", sink)
        status = self._execute([self._expand(word) for word in command.words], process)
        for path, chunks in files.items():
            process.device.write_file(path, b"".join(chunks))
        return status

    def _execute(self, words: list[str], process: Process) -> int:
        while words and (assignment := re.fullmatch(r"(\w+)=(.*)", words[0], re.DOTALL)):
            self._variables[assignment[1]] = assignment[2]
            words = words[1:]
        match words:
            case []:
                return 0
            case ["toybox" | "exec", _, *_]:
                return self._execute(words[1:], process)
            case ["sh", "-c", script, *_]:
                return ShellInterpreter(process).run(script)
            case ["exit", *status]:
                self._exited = True
                return int(status[0] if status and status[0].isdecimal() else self._variables["?"])
        return _start(words[0].removeprefix("/system/bin/"), replace(process, args=words[1:]))

    def _expand(self, word: str) -> str:
        return "".join(self._expand_part(part) for part in _PART.findall(word))

    def _expand_part(self, part: str) -> str:
        if part.startswith("'"):
            return part[1:-1]
        if part.startswith('"'):
            return _EXPANSION.sub(lambda found: self._expand_part(found[0]), part[1:-1])
        if part.startswith("\\"):
            return part[1:]
        if part.startswith(("$(", "`")):
            output: list[bytes] = []
            ShellInterpreter(replace(self._process, stdout=output.append)).run(
                part.removeprefix("$")[1:-1]
            )
            return b"".join(output).decode("utf-8", "replace").rstrip("\n")
        return self._variables.get(part.strip("${}"), "") if len(part) > 1 else part


def _start(name: str, process: Process) -> int:
    if name not in PROGRAMS or name in process.device.faults.missing_programs:
        process.complain(f"/system/bin/sh: {name}: inaccessible or not found")
        return 127
    try:
        return PROGRAMS[name](process) or 0
    except Exit as error:
        process.complain(str(error))
        return error.status
    except (ValueError, IndexError) as error:
        process.complain(f"{name}: java.lang.IllegalArgumentException: {error}")
        return 255


def _parse(script: str) -> list[list[_Command]]:
    pipelines = [[_Command(";")]]
    tokens = _tokens(script)
    for kind, text in tokens:
        if kind == "word":
            pipelines[-1][-1].words.append(text)
        elif text == "|":
            pipelines[-1].append(_Command(text))
        elif text in _JOINERS:
            pipelines.append([_Command(text)])
        else:
            target = "" if "&" in text else next(tokens, ("", ""))[1]
            pipelines[-1][-1].redirections.append((text, target))
    return [pipeline for pipeline in pipelines if pipeline[0].words or pipeline[0].redirections]


def _tokens(script: str) -> Iterator[tuple[str, str]]:
    at = 0
    while at < len(script):
        token = _TOKEN.match(script, at)
        if token is None:
            raise Exit("no closing quote" if script[at] in "'\"`" else f"unexpected '{script[at]}'")
        if token.lastgroup:
            yield token.lastgroup, token[0]
        at = token.end()
