"""Ages and sizes as people type them. A bare number is refused: its unit would be a guess."""

import re
from collections.abc import Mapping

from device_agent._core.errors import UsageError

_SECONDS = {
    **dict.fromkeys(("s", "sec", "second"), 1),
    **dict.fromkeys(("m", "min", "minute"), 60),
    **dict.fromkeys(("h", "hour"), 3600),
    **dict.fromkeys(("d", "day"), 86_400),
    **dict.fromkeys(("w", "week"), 7 * 86_400),
}
_BYTES = {"b": 1} | {
    prefix + suffix: base**power
    for power, prefix in enumerate("kmgt", start=1)
    for suffix, base in (("", 1000), ("b", 1000), ("ib", 1024))
}


def parse_age_s(text: str, *, flag: str) -> float:
    return _parse(text, _SECONDS, f"{flag}: {text!r} is not an age such as 90m, 12h or 30d")


def parse_size_bytes(text: str, *, flag: str) -> float:
    return _parse(text, _BYTES, f"{flag}: {text!r} is not a size such as 500MB or 2GB")


def _parse(text: str, units: Mapping[str, int], complaint: str) -> float:
    found = re.fullmatch(r"(\d{1,12}(?:\.\d+)?) ?([a-z]+?)s?", text.strip().lower())
    if not found or found[2] not in units or text.strip().lower().endswith("ms"):
        raise UsageError(complaint)
    return float(found[1]) * units[found[2]]
