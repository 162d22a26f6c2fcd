"""Reads calendar dates, so that 2024年7月4日 and "Jul 4, 2024" compare equal."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.quantity import plain_form

_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?:,? ?(?P<year>\d{4}))?"
_FORMS = [
    re.compile(rf"(?<![\d:]){form}(?![\d:])")
    for form in (
        r"(?:(?P<year>\d{4}) ?年 ?)?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]",
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<day>\d\d?)(?P<mark>[-/.])(?P<either>\d\d?)(?P=mark)(?P<year>\d{4})",
        rf"(?P<name>[A-Za-z]{{3,9}})\.? ?{_DAY}{_YEAR}",
        rf"{_DAY}\.? ?(?P<name>[A-Za-z]{{3,9}}){_YEAR}",
    )
]


class Date(NamedTuple):
    text: str
    # Two, where 12/08/2023 may be in August or in December.
    days: frozenset[tuple[int, int]]
    year: int | None

    def is_on(self, wanted: "Date") -> bool | None:
        """Return None where it depends on the order of day and month, or on a year not shown."""
        if self.text == wanted.text:
            return True
        if self.days.isdisjoint(wanted.days) or (
            self.year and wanted.year not in (None, self.year)
        ):
            return False
        plain = len(self.days | wanted.days) == 1 and bool(self.year or not wanted.year)
        return plain or None


def dates_in(text: str) -> Iterator[Date]:
    """Yield each date in a text."""
    rest = plain_form(text)
    for form in _FORMS:
        for found in form.finditer(rest):
            if date := _date_of(found):
                rest = rest.replace(found[0], " ")
                yield date


def date_of(text: str) -> Date | None:
    """Return the date that a whole text is."""
    return next((date for date in dates_in(text) if date.text == plain_form(text).strip()), None)


def is_only_a_date(text: str) -> bool:
    """Tell whether a text has nothing but a date, as "Closed until Monday" has not."""
    # A bar between a weekday and its date reads as an I.
    words = re.sub(r" I |\d+ ?°[CF]?|[\W\d]+", " ", plain_form(text))
    return lexicon().covers(words, "WEEKDAY", "MONTH", "BESIDE_A_DAY")


def weekdays_in(text: str) -> set[str]:
    """Return the days of the week that a text names, in any spelling."""
    return {word.sense for word in gist_of(text).words if lexicon().has("WEEKDAY", word.written)}


def _date_of(found: re.Match[str]) -> Date | None:
    parts = found.groupdict()
    month = parts.get("month") or parts.get("either") or lexicon().meaning("MONTH", parts["name"])
    first = (int(month or 0), int(parts["day"]))
    orders = (first, first[::-1]) if "either" in parts else (first,)
    days = frozenset((month, day) for month, day in orders if 0 < month <= 12 and 0 < day <= 31)
    return Date(found[0], days, int(parts["year"]) if parts["year"] else None) if days else None
