"""YAML in which every scalar is a string and every value knows its line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from device_agent._core.errors import UsageError
from device_agent._core.files import BACKSLASH_HINT, odd_space_in, read_text, single_backslash_in
from device_agent._driving.actions.validation import InvalidValue
from device_agent_protos.causes import Cause

MAX_BYTES = 2**20
MAX_DEPTH = 20
MAX_VALUES = 200_000
"""Counted after aliases are expanded."""
CLAIM_KEYS = ("expect", "never", "anchor", "read", "if", "until")
# Quotation marks do no harm in a label, which is matched without them, or in what is only shown.
_LENIENT_KEYS = (
    *("tap", "long_press", "turn_on", "turn_off", "scroll_to", "drag", "to", "into", "start"),
    *("label", "name", "context"),
)

Keys = tuple[str | int, ...]
_STANDARD_TAG = "tag:yaml.org,2002:"
# Pasting from a web page or a chat turns indentation into no-break or full-width spaces.
_ODD_INDENT = re.compile(r"^[ -]*[\u00a0\u3000][ \u00a0\u3000]*", re.MULTILINE)
_CURLY = re.compile(r"[“„”][^“„”]*[”“]|[‘’](?:[^‘’]|’\w)*’")
_KEY_AND_VALUE = re.compile(r"\s*(?:- +)?(\w+): +(\S.*?)\s*")


@dataclass
class YamlFile:
    path: Path
    text: str
    data: Any = None
    _lines: dict[Keys, int] = field(default_factory=dict)
    _values: int = 0

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        text = read_text(path, max_bytes=MAX_BYTES)
        file = cls(path, _ODD_INDENT.sub(lambda indent: re.sub(r"\s", " ", indent[0]), text))
        root = file._compose()
        if root is None:
            raise UsageError(f"{path}: the file is empty; a flow needs 'steps:'")
        file.data = file._plain(root, ())
        return file

    def place(self, keys: Keys) -> str:
        """`file:line` of a value, or of the nearest one around it."""
        while keys and keys not in self._lines:
            keys = keys[:-1]
        return f"{self.path}:{self._lines.get(keys, 1)}"

    def error(self, keys: Keys, problem: str, cause: Cause = Cause.BAD_INPUT) -> UsageError:
        return UsageError(f"{self.place(keys)}: {problem}", cause=cause)

    @contextmanager
    def blame(self, keys: Keys) -> Iterator[None]:
        """Give a bad value's error its file and line."""
        try:
            yield
        except InvalidValue as error:
            raise self.error((*keys, *error.keys), str(error)) from None
        except ValueError as error:
            raise self.error(keys, f"{keys[-1]}: {error}") from error

    def beside(self, name: str) -> Path:
        """A flow written on Windows must run elsewhere too."""
        return self.path.parent / name.strip().replace("\\", "/")

    def _compose(self) -> yaml.Node | None:
        try:
            self._refuse_deep_nesting()
            root: yaml.Node | None = yaml.compose(self.text, Loader=yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            line = self.text.count("\n", 0, error.position) + 1
            raise UsageError(f"{self.path}:{line}: holds a control character") from None
        return root

    def _refuse_deep_nesting(self) -> None:
        """Before composing, which recurses."""
        depth = 0
        for event in yaml.parse(self.text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise self._too_deep(())

    def _too_deep(self, keys: Keys) -> UsageError:
        return self.error(keys, f"nested over the limit of {MAX_DEPTH} levels", Cause.TOO_LARGE)

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> UsageError:
        if "nesting depth" in (error.problem or ""):  # libyaml's own limit, met first on one line
            return self._too_deep(())
        lines = self.text.rstrip("\n").split("\n")
        unclosed = any(word in (error.context or "") for word in ("quoted", "flow", "simple key"))
        mark = (error.context_mark if unclosed else None) or error.problem_mark
        number = min(mark.line if mark else 0, len(lines) - 1)
        hint = _hint(lines[number], error, mark.column if mark else 0)
        return UsageError(f"{self.path}:{number + 1}: not valid YAML: {hint}")

    def _plain(self, node: yaml.Node, keys: Keys) -> Any:
        self._lines.setdefault(keys, node.start_mark.line + 1)
        self._values += 1
        if self._values > MAX_VALUES:
            problem = f"over the limit of {MAX_VALUES:,} values, counting what aliases repeat"
            raise self.error(keys, problem, Cause.TOO_LARGE)
        if len(keys) > MAX_DEPTH:
            raise self._too_deep(keys)
        if not node.tag.startswith(_STANDARD_TAG):
            raise self.error(keys, "text that starts with ! must be in quotes")
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*keys, at)) for at, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, keys)
        if isinstance(node, yaml.ScalarNode) and (mistake := self._misreading(node, keys)):
            raise self.error(keys, mistake)
        return node.value

    def _misreading(self, node: yaml.ScalarNode, keys: Keys) -> str | None:
        """Say why valid YAML does not mean what its author thought."""
        if node.style == '"':
            return single_backslash_in(self.text[node.start_mark.index : node.end_mark.index])
        if node.style:
            return None
        # `Track #3 is shown` would silently become the weaker claim `Track`.
        if re.compile(r" +#[^\s#]").match(self.text, node.end_mark.index):
            return "YAML drops the text from ' #' on; quote the value, or write '# comment'"
        key = keys[-1] if keys else ""
        is_lone_quotation = key in CLAIM_KEYS and '"' not in node.value
        if is_in_curly_quotes(node.value) and not is_lone_quotation and key not in _LENIENT_KEYS:
            return (
                "curly quotes would be part of the text; type straight ones, "
                "or put straight ones around them to keep them"
            )
        return None

    def _mapping(self, node: yaml.MappingNode, keys: Keys) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key_node, value_node in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise self.error(keys, "a key must be a word; a variable is written ${name}")
            key = key_node.value.strip()
            self._lines[(*keys, key)] = key_node.start_mark.line + 1
            if key in own:
                raise self.error((*keys, key), f"{key!r} is given twice; is a '- ' missing?")
            value = self._plain(value_node, (*keys, key))
            if key == "<<" and isinstance(value, dict):
                merged |= value
            else:
                own[key] = value
        return merged | own


def is_in_curly_quotes(text: str) -> bool:
    return bool(_CURLY.fullmatch(text))


def _hint(line: str, error: yaml.MarkedYAMLError, column: int) -> str:
    if "\t" in line[: column + 1]:
        return "indent with spaces, not tabs"
    if "single document" in (error.context or ""):
        return "a file holds one flow; remove the '---'"
    if re.search("escape|hexdecimal", error.problem or ""):
        return single_backslash_in(line) or BACKSLASH_HINT
    pair = _KEY_AND_VALUE.fullmatch(line)
    if pair and column >= pair.start(2) and not pair[2].startswith(("{", "[")):
        curly = is_in_curly_quotes(pair[2])
        quoted = (pair[2][1:-1] if curly else pair[2]).replace("'", "''")
        return f"put the whole value in {'straight ' if curly else ''}quotes: {pair[1]}: '{quoted}'"
    if "${" in line and ("{" in line.replace("${", "") or "[" in line):
        return "inside { } or [ ], put a variable in quotes: '${name}'"
    return odd_space_in(line) or f"{error.problem}; check the indentation, quotes and brackets"
