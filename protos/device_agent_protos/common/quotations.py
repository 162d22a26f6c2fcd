"""Finds the quotations in a claim, in any kind of marks."""

import re
from collections.abc import Iterator

# Chinese and Japanese characters, as the ranges of a regular expression.
HAN = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"

_CLOSERS = {
    '"': '"”',
    "“": '”"“',
    "”": "”",
    "„": '“”"',
    "＂": "＂",
    "「": "」",
    "『": "』",
    "【": "】",
    "《": "》",
    "«": "»",
    "`": "`",
    "'": "'’",
    "‘": "’'",
}
QUOTATION_MARKS = "".join([*_CLOSERS, *_CLOSERS.values()])

_OPENS_NOTHING = re.compile(
    r'(?<=[A-Za-z0-9])"(?=["\s]|$)'  # An inch sign, or the end of a nested quotation.
    rf"|(?<=[A-Za-z0-9])'(?![{HAN}])"  # An apostrophe.
    rf"|(?<=[{QUOTATION_MARKS}])'s\b"  # A possessive: "Wi-Fi"'s switch.
)
_APOSTROPHE = re.compile(rf"['’][^\W_{HAN}]")


def quotation_end(text: str, start: int) -> int | None:
    """Return the index of the mark that closes a quotation, or None if none opens at `start`."""
    if text[start] not in _CLOSERS or _OPENS_NOTHING.match(text, start):
        return None
    for at in range(start + 1, len(text)):
        if text[at] in _CLOSERS[text[start]] and not _APOSTROPHE.match(text, at):
            return at
    return None


def quotation_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and stop of each quotation, with its marks."""
    at = 0
    while at < len(text):
        if (end := quotation_end(text, at)) is not None:
            yield at, end + 1
            at = end
        at += 1


def mask_quotations(text: str, filler: str) -> str:
    """Overwrite each quotation with a filler character, so that the rest stays in place."""
    for start, stop in quotation_spans(text):
        text = text[:start] + filler * (stop - start) + text[stop:]
    return text
