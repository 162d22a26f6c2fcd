"""Reading files as people save them, and writing them so that a crash leaves no half."""

import codecs
import re
import uuid
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent_protos.causes import Cause

# UTF-32's marks come first because one of them begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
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
    """UTF-8 or UTF-16, with or without a byte order mark; every line ends in a line feed."""
    data = read_bytes(path, max_bytes=max_bytes)
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from error
    # Old DOS editors end a file with Ctrl-Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def odd_space_in(line: str) -> str | None:
    """For a line that does not parse: pasting from a web page leaves spaces that are none."""
    found = re.search("[\u00a0\u2000-\u200b\u202f\u3000]", line)
    return found and f"it holds the special space U+{ord(found[0]):04X}; type a plain one"


def write_atomically(path: Path, data: bytes) -> None:
    """Raises OSError, and then leaves what was there before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save(path: Path, data: bytes) -> None:
    """For a file that the user named."""
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror or error}") from error


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    return "utf-8"
