"""Numbers and foreign text, as reports, pages and tables show them."""

import re
from datetime import datetime

# What XML forbids, and the direction overrides that could make a text read as another.
_UNSHOWABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def showable(text: str) -> str:
    return _UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def duration(milliseconds: float) -> str:
    if milliseconds < 1000:
        return f"{milliseconds:.0f} ms"
    if milliseconds < 59_950:
        return f"{milliseconds / 1000:.1f} s"
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes} min {seconds} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def moment(unix_s: float) -> str:
    return datetime.fromtimestamp(unix_s).strftime("%Y-%m-%d %H:%M")


def latency(bounds_ms: tuple[int, int] | None) -> str:
    """Such as `180 to 420 ms`; empty for none."""
    return "{:,} to {:,} ms".format(*bounds_ms) if bounds_ms else ""


def money(cost: float) -> str:
    """In the currency of the user's prices, whichever that is."""
    return f"{cost:.4f}" if 0 < cost < 1 else f"{cost:,.2f}"


def percent(share: float | None) -> str:
    """Never rounds to all or nothing: one failure in a thousand must not read as 100%."""
    if share is None:
        return "-"
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
