"""The scripts that the first recogniser cannot read, and the language packs that can."""

import re
import unicodedata
from typing import NamedTuple


class Script(NamedTuple):
    """A writing system that Tesseract reads."""

    name: str
    # What tells a text in it.
    telltale: str
    # The letters that each language pack knows, the most usual pack first.
    packs: tuple[tuple[str, str], ...]
    # The confidence that every view needs. A misspelt word that was read as mended has less.
    sure: float

    def packs_for(self, text: str) -> list[str]:
        """Return the packs that know every letter of a text, apart from plain Latin ones."""
        composed = unicodedata.normalize("NFC", text)
        letters = "".join(c for c in composed if unicodedata.category(c)[0] in "LM")
        return [
            pack
            for pack, own in self.packs
            if re.fullmatch(f"(?i)[a-z{own}]*", letters) is not None
        ]


_GREEK, _HANGUL, _THAI = "\u0386-\u03ce", "\uac00-\ud7a3", "\u0e01-\u0e4e"
_VIETNAMESE = "ơưƠƯ\u1ea0-\u1ef9"
SCRIPTS = (
    Script("Cyrillic", "[\u0400-\u052f]", (("rus", "а-яё"), ("ukr", "а-щьюяєіїґ")), 0.88),
    Script("Korean", f"[{_HANGUL}]", (("kor", _HANGUL),), 0.85),
    # One Greek letter without an accent is a symbol, as in "5 Ω" and "μg".
    Script("Greek", f"[{_GREEK}]{{2}}|[άέήίόύώ]", (("ell", _GREEK),), 0.8),
    Script("Vietnamese", f"[{_VIETNAMESE}]", (("vie", f"àáâãèéêìíòóôõùúýăđĩũ{_VIETNAMESE}"),), 0.9),
    Script("Arabic", "[\u0620-\u06ff]", (("ara", "\u0621-\u063a\u0641-\u064a"),), 0.8),
    Script("Thai", f"[{_THAI}]", (("tha", _THAI),), 0.8),
    Script("Hebrew", "[\u05d0-\u05ea]", (("heb", "\u05d0-\u05ea"),), 0.86),
)


def script_of(text: str) -> Script | None:
    """Return the script that a text needs Tesseract for, or None."""
    composed = unicodedata.normalize("NFC", text)
    return next((script for script in SCRIPTS if re.search(script.telltale, composed)), None)
