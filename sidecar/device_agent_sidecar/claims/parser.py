"""The way in: a sentence becomes a typed claim, or the reason why it cannot."""

from functools import lru_cache

from device_agent_sidecar.claims.chart import Chart, Phrase
from device_agent_sidecar.claims.clauses import claim_of
from device_agent_sidecar.claims.model import Claim, Unparsed
from device_agent_sidecar.claims.terminals import Names, NotUnderstoodError, Sentence
from device_agent_sidecar.claims.tokens import is_quotation_mark

# Parsing time grows with the cube of the length. A quotation is one token, however long.
MAX_TOKENS = 80
_NO_NAMES = Names()


@lru_cache(maxsize=4096)
def parse(text: str, names: Names = _NO_NAMES) -> Claim | Unparsed:
    """Every word is accounted for, or the claim is not parsed at all."""
    sentence = Sentence(text, names)
    try:
        return claim_of(sentence, _whole_reading(sentence))
    except NotUnderstoodError as refusal:
        return Unparsed(str(refusal), sentence.is_negative, refusal.remedy)


def _whole_reading(sentence: Sentence) -> Phrase:
    count = len(sentence.tokens)
    if count > MAX_TOKENS:
        raise NotUnderstoodError(f"it has more than {MAX_TOKENS} words outside quotation marks")
    if any(map(is_quotation_mark, sentence.tokens)):
        raise NotUnderstoodError("a quotation mark is not closed")
    if not all(token.text for token in sentence.tokens):
        raise NotUnderstoodError("a pair of quotation marks has no text between them")
    readings = Chart(sentence.terminals).readings("sentence", 0)
    if count in readings:
        return Phrase("sentence", 0, count, parts=readings[count][1])
    if not readings:
        raise NotUnderstoodError("it fits no form that the pre-check knows")
    rest = sentence.text[sentence.tokens[max(readings)].start :].strip()
    raise NotUnderstoodError(f"the pre-check does not understand it from “{rest}” on")
