"""Counts the words that deny or join, in the languages that teams most often write in.

The lists are no grammar. They only let code notice some of the ways in which meaning gets lost.
"""

import re

from device_agent_protos.common.negation import negations_in
from device_agent_protos.common.quotations import mask_quotations

_DENYING = re.compile(
    r"\b(none|nothing|nowhere|neither|kein\w*|nichts|nie|niemals|nirgends|weder|ohne|aucun\w*|rien"
    r"|sans|jamais|nada|nunca|ning[uú]n\w*|não|nessun\w*|senza|niet|geen|не|нет|без)\b"
    r"|ない|ません|없|않",
    re.IGNORECASE,
)
_AND = re.compile(
    r"\b(and|but|nor|und|aber|sowie|et|mais|pero|и)\b|并且|而且|同时|但是|且|かつ", re.IGNORECASE
)
_OR = re.compile(r"\b(or|oder|ou|oppure|или)\b|或|または", re.IGNORECASE)


def denies(sentence: str) -> bool:
    """Tell whether a sentence has a negation outside its quotations."""
    words = mask_quotations(sentence, " ")
    return bool(negations_in(words) or _DENYING.search(words))


def ands_in(sentence: str) -> int:
    """Count the words like "and" outside a sentence's quotations."""
    return len(_AND.findall(mask_quotations(sentence, " ")))


def ors_in(sentence: str) -> int:
    """Count the words like "or" outside a sentence's quotations."""
    return len(_OR.findall(mask_quotations(sentence, " ")))
