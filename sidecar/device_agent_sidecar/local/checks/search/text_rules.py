"""When a stretch of a line counts as the wanted text."""

import re
import unicodedata

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import has_han, tokenise
from device_agent_sidecar.evidence.grades import CERTAIN, NEVER, UNCLEAR

_PARTED_BEFORE = re.compile(r"^\W*(\w{0,2}\d{1,3}[.)] ?)?$| [-–—] $|[·•|] ?$")
_PARTED_AFTER = re.compile(r"\W*$| [-–—] | ?[·•|]")
_SENTENCE_END = re.compile(r"[.!?;:,。！？；：，|·•]\s*")


def standing(before: str, text: str, after: str, *, anywhere: bool = False) -> tuple[float, str]:
    """How far `text` stands for itself between its neighbours, and why if it does not."""
    boundary = min(_left_boundary(before, text), _right_boundary(text, after))
    if boundary < CERTAIN and not anywhere:
        return boundary, "part of a longer word or number"
    clause = _SENTENCE_END.split(before)[-1]
    if lexicon().ending("DENIES", clause) is not None:
        # "Not connected" lacks "connected"; whether "No phone connected" lacks "phone" is moot.
        return (UNCLEAR if _has_words(after) else NEVER), "reversed by the words before it"
    if lexicon().occurs("CASTS_DOUBT", clause):
        return UNCLEAR, "perhaps reversed by the words before it"
    following = [token.text for token in tokenise(after) if _has_words(token.text)]
    if _undoes("".join(following[:4]) if has_han(after) else " ".join(following[:3])):
        return UNCLEAR, "perhaps reversed by the words after it"
    return CERTAIN, ""


def is_set_apart(before: str, after: str) -> bool:
    """Tell whether only a list's number, a dash or a dot parts a text from the rest of its line."""
    return bool(_PARTED_BEFORE.search(before) and _PARTED_AFTER.match(after))


def denies_what_follows(text: str) -> bool:
    """Whether a line ends in a word that would reverse the line that continues it."""
    return (
        not re.search(r"[.!?:。！？：]\s*$", text) and lexicon().ending("DENIES", text) is not None
    )


def without_edge_marks(text: str) -> str:
    """A label is the same with or without its closing punctuation."""
    stripped = text.rstrip(" .:;。：；…")
    return stripped if _has_words(stripped) else text


def look_alike(one: str, other: str) -> bool:
    """The same but for accents, punctuation, and letters that fonts draw alike."""
    return _skeleton(one) == _skeleton(other)


def same_shapes(wanted: str, seen: str) -> bool:
    """The same but for capital I and small l, which a sans-serif font draws identically."""
    one, other = ("".join(text.split()) for text in (wanted, seen))
    pairs = zip(one, other, strict=False)
    alike = (a.casefold() == b.casefold() or {a, b} == {"I", "l"} for a, b in pairs)
    return len(one) == len(other) > 2 and all(alike)


def respelt(wanted: str, seen: str) -> bool:
    """One has ß for the other's ss, which only capitals excuse."""
    plain = [text for text in (wanted, seen) if "ß" not in text.lower()]
    return len(plain) == 1 and not plain[0].isupper()


def _skeleton(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(
        str.maketrans("0il|", "o111")
    )
    # A sign or a decimal point changes a number, so marks count beside digits.
    keep_marks = any(map(str.isdigit, text))
    return "".join(c for c in letters if c.isalnum() or (keep_marks and c in "-.,+"))


def _undoes(following: str) -> bool:
    return lexicon().occurs("UNDOES", following)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _joins_words(character: str) -> bool:
    return (character.isalnum() or character == "_") and not has_han(character)


def _left_boundary(before: str, text: str) -> float:
    first, last = text[0], before[-1:]
    if first.isdigit():
        if re.search(r"\d[.,]$|(?<![\w%°])[-−–] ?$|(?<!\w)\.$", before):
            # A spaced dash may only separate: "Track - 22".
            return UNCLEAR if last == " " else NEVER
        if re.search(r"\d[:/]$", before) or (
            re.search(r"\d $", before) and re.match(r"\d{3}\b", text)
        ):
            return UNCLEAR
    if _joins_words(first) and _joins_words(last):
        return _inside_a_word(last, first, text)
    return UNCLEAR if _joins_words(first) and re.search(r"[^\W_][-'’@.]$", before) else CERTAIN


def _right_boundary(text: str, after: str) -> float:
    last, first = text[-1], after[:1]
    if last.isdigit():
        if re.match(r"[.,]\d", after):
            return NEVER
        if re.match(r"[:/]\d| \d{3}\b", after):
            return UNCLEAR
    if _joins_words(last) and _joins_words(first):
        return _inside_a_word(last, first, after)
    return UNCLEAR if _joins_words(last) and re.match(r"[-'’@.][a-z\d]|-[A-Z]", after) else CERTAIN


def _is_a_unit(text: str) -> bool:
    return text.islower() and lexicon().has("UNIT", text)


def _inside_a_word(left: str, right: str, rest: str) -> float:
    if left.isdigit() and right.isalpha():
        unit = re.match(r"[A-Za-z/]+", rest)
        is_unit = unit and (lexicon().has("UNIT", unit[0]) or unit[0].casefold() in ("am", "pm"))
        return CERTAIN if is_unit else UNCLEAR
    # A leaked name or value is there for all to see: "undefined_title", "NaNkm".
    if "_" in (left, right) or (left.isupper() and len(rest) > 1 and _is_a_unit(rest)):
        return UNCLEAR
    # A magnifier before a hint reads as a Q.
    if left.isupper() and right.isupper() and rest[1:2].islower():
        return UNCLEAR
    # The recogniser sometimes drops the space in "Dark Theme" or "Track 1".
    return (
        UNCLEAR
        if left.isalpha() and (right.isdigit() or (left.islower() and right.isupper()))
        else NEVER
    )
