"""An unset variable leaves an empty quotation, whose absence any model would confirm."""

import re

EMPTY_QUOTATION = "quotes no text; set its variable, or say in words that something is empty"

# A straight mark just after a word is an apostrophe, an inch sign or the end of a nested quotation.
_STRAIGHT = r"""(?<![A-Za-z0-9])(?:"[^"]*"|'[^']*')"""
_PAIRS = ("“”", "””", "„“", "„”", "‘’", "＂＂", "``", "«»", "「」", "『』", "【】", "《》")
_QUOTATION = re.compile("|".join([_STRAIGHT, *(f"{p[0]}[^{p}]*{p[1]}" for p in _PAIRS)]))


def has_empty_quotation(claim: str) -> bool:
    return any(not quotation[1:-1].strip() for quotation in _QUOTATION.findall(claim))
