"""Reading files as people save them, and writing them so that a crash leaves no half."""

import json
import re
import uuid
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent_protos.causes import Cause
from device_agent_protos.common.renaming import move_into_place

BACKSLASH_HINT = "in double quotes a backslash starts an escape; use single quotes"
# `json.detect_encoding` needs a byte order mark or a Latin letter at the start. In UTF-16 without
# a mark, this matches what comes before two Latin characters, such as an opening quotation mark.
# N and 0 do not count: in the other byte order they are U+4E00 and U+3000, common in Chinese.
_BEFORE_LATIN = re.compile(
    rb"(?s)\A(?!\xff\xfe|\xfe\xff|\0\0)(..)*?(?=([^\0N0]\0){2}|(\0[^\0N0]){2})"
)


def read_bytes(path: Path, *, max_bytes: int | None = None) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(-1 if max_bytes is None else max_bytes + 1)
    except FileNotFoundError:
        raise UsageError(f"{path}: no such file") from None
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror or error}".rstrip(".")) from error
    if max_bytes is not None and len(data) > max_bytes:
        raise UsageError(f"{path}: over the limit of {max_bytes:,} bytes", cause=Cause.TOO_LARGE)
    return data


def read_text(path: Path, *, max_bytes: int | None = None) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte order mark, and unify line ends."""
    data = read_bytes(path, max_bytes=max_bytes)
    try:
        text = data.decode(json.detect_encoding(_BEFORE_LATIN.sub(b"", data[:256])))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from error
    # Old DOS editors end a file with Ctrl-Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def odd_space_in(line: str) -> str | None:
    """For a line that does not parse: pasting from a web page leaves spaces that are none."""
    found = re.search("[\u00a0\u2000-\u200b\u202f\u3000]", line)
    return found and f"it holds the special space U+{ord(found[0]):04X}; type a plain one"


def single_backslash_in(line: str) -> str | None:
    """TOML and YAML read `"C:\\new"` as holding a line break, and cannot read `"C:\\Users"`."""
    found = re.search(
        r'''(?:^|[=\[,]|[:-] ) *"((?:[A-Za-z]:|\.\.?)\\[^\\][^"]*|[A-Za-z]:\\)"''', line
    )
    return found and f"{BACKSLASH_HINT}: '{found[1]}'"


def write_atomically(path: Path, data: bytes) -> None:
    """Raises OSError, and then leaves what was there before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        partial.write_bytes(data)
        move_into_place(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def save(path: Path, data: bytes) -> None:
    """For a file that the user named."""
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror or error}") from error
