"""Keeps a variable's value from being run as part of a command.

A value is quoted where the shell's rules are simple. Elsewhere it is refused, unless it is so
plain that no shell gives it a meaning.
"""

import re
import shlex
from collections.abc import Sequence

_SPECIAL = re.compile(r"[^\w@+=:,./-]")
_SPECIAL_IN_BATCH = re.compile(r'["%!^&|<>()\r\n]')
_SHELL = r"(?:(?:ba|da|a|k|mk|z)?sh|su(?: \w+)?)(?: +[-+]\w*o +\w+| +-\S+)*"
# Quotes do not protect a value from these. Android's shell runs `a[$(…)]` inside a number.
_READS_AGAIN = re.compile(
    rf"(?<![\w.$-])(?:{_SHELL} +-\w*c|eval|trap|xargs|let)(?=\s)"
    r"|(?:\[|\btest) [^;\]]*?-(?:eq|ne|[lg][te]) "
    rf"|\| *(?:\S*/)?{_SHELL} *(?:$|[;&|)>\n])|\(\("
)
# It does so wherever it wants a name or a number, as after `shift`, `unset` and `export`.
_RUNS_IN_INDEX = re.compile(r"\[(?=.*(?:\$[({]|`))", re.DOTALL)
_OPEN_INDEX = re.compile(r"(?<=\w)\[(?=[^]]*\Z)")
_TOKEN = re.compile(
    r"""\\.|\$\{\w+\}|\$\(|['"()]"""
    r"""|(?P<anywhere>`|\$[{\[]|\\\Z)|(?P<bare>\$'|<<|(?<![^\s;&|(])(?:\#|case\s))""",
    re.DOTALL,
)
# These match the words before an argument that a program takes for code.
_TAKES_CODE = re.compile(
    rf"(?<!\S)(?:(?:{_SHELL}|py(?:thon[\d.]*)?(?: -\S+)*) -\w*c$"
    r"|(?:perl|ruby|node)(?: -\S+)* -\w*e$"
    r"|(?:ssh|plink|eval|adb(?: \S+)*? (?:shell|exec-out))(?!\S)"
    r"|(?:powershell|pwsh)(?!\S)(?!.* -f(?:ile)?(?!\S)))"
)
_BATCH = re.compile(r"\.(?:bat|cmd)(?!\S)|(?<!\S)cmd(?: /\S+)* /[ck](?!\S)")


def as_shell_text(value: str, *, before: str, after: str) -> str:
    """The value, written to stand between two parts of a command. Raises ValueError."""
    _refuse(_RUNS_IN_INDEX, value, "with a substitution after it")
    again = _READS_AGAIN.search(before + after) or _OPEN_INDEX.search(before)
    quote = again[0].strip() if again else _open_quote(before)
    if quote not in ("", "'", '"'):
        _refuse(_SPECIAL, value, f"near {quote!r}")
        return value
    quoted = shlex.quote(value)
    # Unquoted, `2` before `>` would name a stream, and `x` after `$HOME` would lengthen the name.
    if quoted == value and (after.startswith(("<", ">")) or re.search(r"\$\w+\Z", before)):
        quoted = f"'{value}'"
    return f"{quote}{quoted}{quote}"


def check_argument(value: str, *, earlier: Sequence[str]) -> None:
    """Raise ValueError if the arguments so far make a program run the value."""
    names = (re.split(r"[/\\](?<!^/)(?=\w{2})", one)[-1] for one in earlier)
    words = " ".join(name.lower().removesuffix(".exe") for name in names)
    if _BATCH.search(words):
        _refuse(_SPECIAL_IN_BATCH, value, "in a batch file's argument")
    elif found := _TAKES_CODE.search(words):
        _refuse(_SPECIAL, value, f"after {found[0]!r}")
    elif words.partition(" ")[0] in ("test", "["):
        _refuse(_RUNS_IN_INDEX, value, "with a substitution after it")


def _open_quote(command: str) -> str:
    """The quote that is open at the command's end, or the first syntax that is not followed."""
    opened, at = [""], 0
    while token := _TOKEN.search(command, at):
        text, at = token[0], token.end()
        if opened[-1] == '"' and text != "$(" and not token["anywhere"]:
            opened = opened[:-1] if text == '"' else opened
        elif token.lastgroup:
            return text.strip()
        elif text == "'":
            if not (at := command.find("'", at) + 1):
                return text
        elif text in ('"', "(", "$("):
            opened.append(text if text == '"' else "")
        elif text == ")":
            opened = opened[:-1] or [""]
    return opened[-1]


def _refuse(special: re.Pattern[str], value: str, where: str) -> None:
    """The message leaves the value out, since it may be a secret."""
    if found := special.search(value):
        raise ValueError(
            f"holds {found[0]!r}, which would not stay text {where}; "
            "move the command into a script, and give it the variable as an argument"
        )
