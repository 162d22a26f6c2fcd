"""Matches a sentence against an entry's wording, and fills the slots of its meaning."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from device_agent._checking.sentences.grammar_words import ands_in, denies, ors_in
from device_agent_protos.common.quotations import HAN, QUOTATION_MARKS, quotation_spans

_SLOT = re.compile(r"\{([^\W\d]\w*)\}")
# These stand for a quotation's marks, so that "a" and „a“ are one wording.
_OPEN, _CLOSE = "\x02", "\x03"
_QUOTATION = re.compile(f"({_OPEN}[^{_CLOSE}]*{_CLOSE})")
_INSIDE = f"[^{_OPEN}{_CLOSE}]+"
_OUTSIDE = f"{_OPEN}{_INSIDE}{_CLOSE}|[^{_OPEN}{_CLOSE}]{{1,60}}?"
_NUMBER = re.compile(r"[-+−]?[$€£¥]?\d(?:[\d.,:']*\d)?(?: ?[^\s\d,;]{1,8})?")
# Compiling these takes milliseconds, which a command with no `claims.toml` should not pay.
_WORD = rf"[^\W{HAN}]+(?:[-'’./][^\W{HAN}]+)*"
_ENDS_A_QUOTATION = rf"(?!['’][^\W_{HAN}])[{QUOTATION_MARKS}]"


def slots_in(text: str) -> list[str]:
    """Return the names of a text's slots, in order."""
    return _SLOT.findall(text)


def wording_of(text: str) -> str:
    """Return what two ways to write one sentence share. The names of slots are left out."""
    parts = _QUOTATION.split(_SLOT.sub("{}", _canonical(text)))
    return "".join(part if part.startswith(_OPEN) else part.casefold() for part in parts)


def values_in(sentence: str, says: str) -> dict[str, str] | None:
    """Return what stands in each slot, or None if the sentence does not have this wording."""
    pattern, quoted = _pattern(says)
    if not (found := pattern.fullmatch(_canonical(sentence))):
        return None
    values = {
        name: f"{_OPEN}{text}{_CLOSE}" if name in quoted else text
        for name, text in zip(slots_in(says), found.groups(), strict=True)
    }
    return values if all(map(_is_one_value, values.values())) else None


def filled(means: str, values: Mapping[str, str]) -> str:
    """Put values in the slots. A quoted text stays quoted, so it never becomes grammar."""
    spans = list(quotation_spans(means))

    def fill(slot: re.Match[str]) -> str:
        mark = "" if any(start < slot.start() < stop for start, stop in spans) else '"'
        return values[slot[1]].replace(_OPEN, mark).replace(_CLOSE, mark)

    return _SLOT.sub(fill, means)


def _is_one_value(text: str) -> bool:
    """Accept a quotation, a number with its unit, one word, or words that are all capitalised.

    More could take in a negation or a second clause, which the meaning would then lose.
    """
    if re.search(_ENDS_A_QUOTATION, text):
        return False
    if text.startswith(_OPEN):
        return bool(text[1:-1].strip())
    words = text.split(" ")
    named = len(words) == 1 or all(word[:1].isupper() or word[:1].isdigit() for word in words)
    is_plain = _NUMBER.fullmatch(text) or (named and all(re.fullmatch(_WORD, w) for w in words))
    return bool(is_plain) and not (denies(text) or ands_in(text) or ors_in(text))


@lru_cache(maxsize=4096)
def _pattern(says: str) -> tuple[re.Pattern[str], frozenset[str]]:
    """Return the pattern of a wording, and the slots that stand in its quotations."""
    pattern, quoted = "", set[str]()
    for part in _QUOTATION.split(_canonical(says)):
        inside = part.startswith(_OPEN)
        literals = map(re.escape, _SLOT.split(part)[::2])
        joined = f"({_INSIDE if inside else _OUTSIDE})".join(literals)
        # A claim may ask for the exact text, so the case of a quotation counts.
        pattern += joined if inside else f"(?i:{joined})"
        quoted.update(slots_in(part) if inside else ())
    return re.compile(pattern), frozenset(quoted)


@lru_cache(maxsize=4096)
def _canonical(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", re.sub(f"[{_OPEN}{_CLOSE}]", " ", text)).split())
    for start, stop in reversed(list(quotation_spans(text))):
        text = f"{text[:start]}{_OPEN}{text[start + 1 : stop - 1]}{_CLOSE}{text[stop:]}"
    return text.rstrip(".。")
