"""The way in: a sentence becomes a typed claim, or the reason why it cannot."""

from functools import cache, lru_cache

from device_agent_sidecar.claims.chart import Chart, Phrase
from device_agent_sidecar.claims.clauses import claim_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Claim, Readout, Unparsed
from device_agent_sidecar.claims.patterns import terminal_names
from device_agent_sidecar.claims.stretches import WORKED_OUT, Stretches
from device_agent_sidecar.claims.terminals import Names, NotUnderstoodError, Sentence
from device_agent_sidecar.claims.tokens import is_quotation_mark
from device_agent_sidecar.claims.wanted import wanted_in

# Parsing time grows with the cube of the length. A quotation is one token, however long.
MAX_TOKENS = 80
_NO_NAMES = Names()


@lru_cache(maxsize=4096)
def parse(text: str, names: Names = _NO_NAMES) -> Claim | Unparsed:
    """Every word is accounted for, or the claim is not parsed at all."""
    sentence = Sentence(text, names)
    try:
        return claim_of(sentence, _whole_reading(sentence, "sentence"))
    except NotUnderstoodError as refusal:
        return Unparsed(str(refusal), sentence.is_negative, refusal.remedy)


@lru_cache(maxsize=1024)
def parse_wanted(text: str, names: Names = _NO_NAMES) -> Readout | Unparsed:
    """Parse a noun phrase, such as "the driver's temperature", into what to read."""
    sentence = Sentence(text, names)
    try:
        return wanted_in(sentence, _whole_reading(sentence, "wanted"))
    except NotUnderstoodError as refusal:
        return Unparsed(str(refusal), remedy=refusal.remedy)


@cache
def _check_terminals() -> None:
    """Refuse a grammar with a misspelt word class, which would quietly match nothing."""
    if unknown := terminal_names() - lexicon().classes - WORKED_OUT:
        raise ValueError(f"grammar.txt uses {', '.join(sorted(unknown))}, which nothing defines")


def _chart_of(sentence: Sentence) -> Chart:
    _check_terminals()
    if len(sentence.tokens) > MAX_TOKENS:
        raise NotUnderstoodError(f"it has more than {MAX_TOKENS} words outside quotation marks")
    if any(map(is_quotation_mark, sentence.tokens)):
        raise NotUnderstoodError("a quotation mark is not closed")
    if not all(token.text for token in sentence.tokens):
        raise NotUnderstoodError("a pair of quotation marks has no text between them")
    stretches = Stretches(sentence)
    return Chart(stretches.readings, stretches.possible())


def _whole_reading(sentence: Sentence, rule: str) -> Phrase:
    count, readings = len(sentence.tokens), _chart_of(sentence).readings(rule, 0)
    if count in readings:
        return Phrase(rule, 0, count, parts=readings[count][1])
    if not readings:
        raise NotUnderstoodError("it fits no form that the pre-check knows")
    rest = sentence.text[sentence.tokens[max(readings)].start :].strip()
    raise NotUnderstoodError(f"the pre-check does not understand it from “{rest}” on")
