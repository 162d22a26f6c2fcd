"""Numbers with their signs, separators and units, as claims and screens write them."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from device_agent_sidecar.claims.lexicon import lexicon

HALVES_OF_THE_DAY = {
    **dict.fromkeys(("am", "上午", "早上", "早晨", "清晨", "凌晨", "午前"), "am"),
    **dict.fromkeys(("pm", "下午", "中午", "傍晚", "晚上", "午後"), "pm"),
}
_HALVES = "|".join(half for half in HALVES_OF_THE_DAY if not half.isascii())
_NUMBER = re.compile(
    rf"(?:(?P<half>{_HALVES}|\b[AP]M) ?(?=[0-9]{{1,2}}:)|(?<![0-9A-Za-z.,:/⁄])(?<![0-9]['·^]))"
    r"(?P<sign>[-+]?)(?P<currency>[$€£¥] ?)?(?P<late_sign>-?)"
    r"(?P<digits>[0-9]{1,3}(?:[ '][0-9]{3})+(?![0-9])(?:[.,][0-9]+)?"
    r"|[0-9]+(?:[.,:][0-9]+)*|\.[0-9]+)"
)
_HALF_DAY = re.compile(rf" ?([ap]\.?m\b\.?|{_HALVES})", re.IGNORECASE)
_RAISED = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁹])")
_FRACTION = re.compile("(?:([0-9]+) ?)?([¼½¾])")
_BITS = re.compile(" ?[MG]b(/s)?")
_SPOKEN = (
    (r"^(零上|plus )(?=\d)", ""),
    (r"^(零下|负|minus )(?=\d)", "-"),
    (r"(?<=\d)[点时](\d\d)分?$", r":\1"),
    (r"(?<=\d)点半$", ":30"),
    (r"(?<=\d)(点整| o'clock)$", ":00"),
)
_LONGEST_UNIT = 22
# Sizes in a common unit. Others are compared only with themselves.
_SIZES = {"km": 1000, "m": 1, "h": 3600, "min": 60, "s": 1, "kW": 1000, "W": 1}


@dataclass(frozen=True)
class Quantity:
    text: str
    # More than one where "1,250" may be a thousand or a fraction. A clock time is in seconds.
    amounts: tuple[Decimal, ...]
    # What it measures, such as "speed" or "time"; empty for a plain number.
    family: str = ""
    unit: str = ""

    def in_unit_of(self, other: "Quantity") -> tuple[Decimal, ...] | None:
        """The amounts, fit to compare with the other's; None when the units do not go together."""
        if not other.family:
            return None if self.family == "time" else self.amounts
        if self.family != other.family:
            return None
        if self.unit == other.unit or other.unit in ("", "°"):
            return self.amounts
        if self.unit in _SIZES and other.unit in _SIZES:
            return tuple(amount * _SIZES[self.unit] / _SIZES[other.unit] for amount in self.amounts)
        return None


def quantity_of(text: str) -> Quantity | None:
    """The quantity that the whole text is."""
    found = list(quantities_in(text))
    return found[0] if len(found) == 1 and found[0].text == plain_form(text).strip() else None


def spoken_quantity(text: str) -> Quantity | None:
    """The quantity that a claim spells partly in words, as in 零下4度 and 下午4点47分."""
    for spoken, written in _SPOKEN:
        text = re.sub(spoken, written, text)
    return quantity_of(text)


def quantities_in(text: str) -> Iterator[Quantity]:
    text = plain_form(text)
    resume = 0
    for number in _NUMBER.finditer(text):
        if number.start() >= resume and (quantity := _quantity_at(text, number)):
            quantity = _with_smaller_parts(quantity, text, number.start())
            resume = number.start() + len(quantity.text)
            yield quantity


def plain_form(text: str) -> str:
    """Full-width digits, ℃ and the many dashes become their plain forms."""
    # 21⁵ would otherwise become 215, and 1½ would become 11⁄2.
    text = _FRACTION.sub(
        lambda found: f"{int(found[1] or 0) + unicodedata.numeric(found[2]):g}", text
    )
    text = re.sub("[º˚]", "°", re.sub("(?<=[0-9])[’ʼ′](?=[0-9])", "'", _RAISED.sub("^", text)))
    return unicodedata.normalize("NFKC", re.sub("[−–‒]", "-", text))


def _quantity_at(text: str, number: re.Match[str]) -> Quantity | None:
    rest = text[number.end() :]
    if ":" in number["digits"]:
        return _clock_time(number, rest)
    amounts = _amounts(re.sub("[ ']", "", number["digits"]))
    if "-" in number["sign"] + number["late_sign"]:
        amounts = tuple(-amount for amount in amounts)
    spelling = "" if number["currency"] else _unit_beginning(rest)
    if not amounts or (not spelling and re.match("[A-Za-z]|[-/⁄'·^][0-9]", rest)):
        return None
    meaning = lexicon().meaning("UNIT", number["currency"] or spelling) or " "
    family, unit = meaning.split(" ")
    unit = spelling.strip().replace("/s", "ps") if _BITS.fullmatch(spelling) else unit
    return Quantity(number[0] + spelling, amounts, family, unit)


def _with_smaller_parts(first: Quantity, text: str, start: int) -> Quantity:
    """Add the smaller units that follow a quantity.

    "1 h 20 min" is one duration.
    """
    end = start + len(first.text)
    if first.family != "duration" or first.unit not in _SIZES:
        return first
    rest = text[end:].lstrip()
    number = _NUMBER.match(rest)
    part = _quantity_at(rest, number) if number else None
    if not part or _SIZES.get(part.unit, math.inf) >= _SIZES[first.unit]:
        return first
    if not (larger := first.in_unit_of(part)):
        return first
    written = text[start : len(text) - len(rest)] + part.text
    whole = replace(part, text=written, amounts=(larger[0] + part.amounts[0],))
    return _with_smaller_parts(whole, text, start)


def _unit_beginning(text: str) -> str:
    for end in range(min(len(text), _LONGEST_UNIT), 0, -1):
        cut_short = re.match("[A-Za-z][A-Za-z0-9/]", text[end - 1 : end + 1])
        if not cut_short and not text[end - 1].isspace() and lexicon().has("UNIT", text[:end]):
            return text[:end]
    return ""


def _clock_time(number: re.Match[str], rest: str) -> Quantity | None:
    digits = number["digits"]
    if number["sign"] + number["late_sign"] or number["currency"]:
        return None
    if not re.fullmatch(r"[0-9]{1,3}(:[0-5][0-9]){1,2}", digits):
        return None
    hours, minutes, seconds = [*map(int, digits.split(":")), 0][:3]
    after = None if number["half"] else _HALF_DAY.match(rest)
    half = after[1] if after else number["half"] or ""
    unit = HALVES_OF_THE_DAY.get(half.replace(".", "").lower(), "")
    # Noon takes in the hour before it, and the evening takes in midnight.
    if (half, hours) in (("中午", 11), ("晚上", 12)):
        unit = "am"
    amount = Decimal(hours * 3600 + minutes * 60 + seconds)
    return Quantity(number[0] + (after[0] if after else ""), (amount,), "time", unit)


def _amounts(digits: str) -> tuple[Decimal, ...]:
    """Empty for what is no number, such as 2.1.1."""
    found = []
    for point, comma in (".,", ",."):
        grouped = rf"[1-9][0-9]{{0,2}}(\{comma}[0-9]{{3}})+"
        if re.fullmatch(rf"({grouped}|[0-9]*)(\{point}[0-9]+)?", digits):
            found.append(Decimal(digits.replace(comma, "").replace(point, ".")))
    return tuple(dict.fromkeys(found))
