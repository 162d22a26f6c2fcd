"""Folds away the differences that text matching ignores."""

import unicodedata
from functools import lru_cache

# Marks that a font draws alike, or that a keyboard cannot tell apart.
_SAME_MARK = str.maketrans("‘’ʼ′`“”„‟–—‐‑−•・∙", "'''''\"\"\"\"-----···")


@lru_cache(maxsize=8192)
def fold_character(character: str, exact: bool = False) -> str:
    """Fold one character. The result may be empty (a space) or longer (℃, …)."""
    plain = "°" if character in ("º", "˚") else unicodedata.normalize("NFKC", character)
    plain = "".join(c for c in plain.translate(_SAME_MARK) if unicodedata.category(c) != "Cf")
    return plain if exact else "".join(plain.casefold().split())


def fold(text: str, *, exact: bool = False) -> str:
    """Drop case and spacing, unless `exact`, and unify the forms of a character."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(fold_character(character, exact) for character in composed)


def is_wide(character: str) -> bool:
    """Tell whether a character fills a square, as Chinese and Japanese ones do."""
    return unicodedata.east_asian_width(character) in "WF"
