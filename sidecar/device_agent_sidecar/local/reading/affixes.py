"""Joins a number with what stands beside it in other type: a unit, a fraction, AM or PM."""

import re

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.quantity import HALVES_OF_THE_DAY, plain_form

_CURRENCY = "[$€£¥]"
_RINGS = str.maketrans("oO0。", "°°°°")


def with_prefix(prefix: str, text: str) -> str | None:
    """None if the prefix is no part of the value, as a label is not."""
    prefix = plain_form(prefix).strip()
    if ":" in text and _is_a_half_of_the_day(prefix):
        return f"{prefix} {text}"
    return prefix + text if re.fullmatch(rf"-?{_CURRENCY}|[<>≤≥~≈±+]", prefix) else None


def with_suffix(text: str, suffix: str) -> str | None:
    """None if the suffix is no unit and no half of the day."""
    suffix = plain_form(suffix).strip()
    if text.endswith("°") and suffix in ("C", "F"):
        return text + suffix
    if re.fullmatch("[oO0。] ?[CF]", suffix):
        suffix = suffix.translate(_RINGS)
    suffix = suffix.upper() if suffix in ("v", "w") else suffix
    known = _is_a_half_of_the_day(suffix) if ":" in text else lexicon().has("UNIT", suffix)
    if not known:
        return None
    return text + suffix if suffix[0] in "°%" else f"{text} {suffix}"


def with_fraction(text: str, smaller: str) -> str | None:
    """Join digits in smaller type: 21⁵ is 21.5. None where they may be a power or a footnote."""
    found = re.fullmatch(r"([.,:]?) ?([0-9]+) ?(.*)", plain_form(smaller).strip())
    number = re.search(r"[0-9]([.,:][0-9]*)?$", text)
    if not found or not number:
        return None
    point, digits, rest = found.groups()
    if number[1] and len(number[1]) > 1 and number[1][0] == ":":
        point = ":"
    elif number[1]:
        point = point if len(number[1]) > 1 else ""
    elif not point:
        priced = len(digits) == 2 and re.search(_CURRENCY, text + rest)
        if not (priced or digits == "5" or (digits == "0" and rest.startswith("°"))):
            return None
        point = "."
    return with_suffix(text + point + digits, rest) if rest else text + point + digits


def _is_a_half_of_the_day(text: str) -> bool:
    return text.replace(".", "").replace(" ", "").casefold() in HALVES_OF_THE_DAY
