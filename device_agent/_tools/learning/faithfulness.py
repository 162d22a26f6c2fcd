"""Notices what a rewrite has lost of its sentence, as far as words alone can show it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from device_agent._checking.sentences.grammar_words import ands_in, denies, ors_in
from device_agent_protos.common.quotations import quotation_spans
from device_agent_protos.v1.judge_pb2 import LintResponse

_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:[.,:]\d+)*")


def losses(says: str, means: str, advice: LintResponse.Advice) -> Iterator[str]:
    """Yield each reason not to trust a rewrite. `advice` is how the pre-check reads it."""
    if not advice.local:
        why = advice.suggestions[0] if advice.kind else advice.reading
        yield f"the pre-check cannot read it: {why}"
    for text in _quoted(says) - _quoted(means):
        yield f'it drops the text "{text}"'
    for number in _numbers(says) - _numbers(means):
        yield f"it drops the number {number}"
    # "Is off" has no word of negation, but is read as one.
    if denies(says) and not (denies(means) or "not (" in advice.reading):
        yield "it drops a negation"
    if ands_in(means) < ands_in(says) or ors_in(means) < ors_in(says):
        yield "it drops a clause"
    if ors_in(means) > ors_in(says):
        yield 'it adds an "or"'


def _quoted(sentence: str) -> Counter[str]:
    text = unicodedata.normalize("NFC", sentence)
    return Counter({text[start + 1 : stop - 1].strip() for start, stop in quotation_spans(text)})


def _numbers(sentence: str) -> Counter[str]:
    """A rewrite may write 21,5 as 21.5. In 1,250 the comma may be either mark, and must stay."""
    text = unicodedata.normalize("NFKC", sentence).replace("−", "-").replace("–", "-")
    text = re.sub(r"(?<=\d),(?=\d)(?!\d{3}(?!\d))", ".", text)
    return Counter(_NUMBER.findall(text))
