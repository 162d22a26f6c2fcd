"""Finds what must be true if a sentence is, where the whole of it was not understood.

One false part fails such a sentence. Nothing here can pass it.
"""

from collections.abc import Iterator

from device_agent_sidecar.claims.chart import Chart, Phrase
from device_agent_sidecar.claims.clauses import claim_of
from device_agent_sidecar.claims.model import (
    Claim,
    HasValue,
    InState,
    Joined,
    OnPage,
    Present,
    Showing,
    Titled,
    join,
)
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence
from device_agent_sidecar.claims.tokens import Shape

# What follows one of these words is reported or denied, and not asserted.
_SWALLOWING = (
    "NOT",
    "NO",
    "LACKS",
    "HEDGES",
    "TELLS",
    "ASKS",
    "PROMPTS",
    "THAT",
    "NAMED",
    "ONE_OF",
    "AMID",
)
_VERBS = ("BE", "SHOWS", "SEES", "READS", "VISIBLE", "AT_PAGE")
_NARROWING = ("NARROWS", "IN", "RELATION")


def implied_by(sentence: Sentence, chart: Chart) -> Claim | None:
    """Join the assertions of a sentence that can be read by themselves."""
    if sentence.has_grammar(0, len(sentence.tokens), "CONDITION"):
        return None
    claims: list[Claim] = []
    read_to = 0
    for start in _starts(sentence):
        if start >= read_to and (found := _longest_at(sentence, chart, start)):
            read_to, claim = found
            claims += claim.parts if isinstance(claim, Joined) and claim.needs_all else [claim]
    return join(claims, needs_all=True) if claims else None


def _starts(sentence: Sentence) -> Iterator[int]:
    """Yield each place where an assertion of its own may begin."""
    yield 0
    for at in range(len(sentence.tokens)):
        if sentence.has_grammar(0, at, *_SWALLOWING):
            return
        # With no verb before it, "and" or an English comma may be the middle of a label.
        after_a_verb = sentence.has_grammar(0, at, *_VERBS)
        yield from sentence.ends_of("JOIN", at) * after_a_verb
        yield from sentence.ends_of("COMMA", at) * (after_a_verb or sentence.is_chinese)
        yield from sentence.ends_of("ONLY", at) * (at == 0)


def _longest_at(sentence: Sentence, chart: Chart, start: int) -> tuple[int, Claim] | None:
    for end, (_, parts) in sorted(chart.readings("assertion", start).items(), reverse=True):
        whole = Phrase("assertion", start, end, parts=parts)
        ends_there = _is_a_joint(sentence, whole)
        has_a_verb = sentence.is_chinese or sentence.has_grammar(start, end, *_VERBS)
        if not has_a_verb or not (ends_there or _is_narrowed(sentence, end)):
            continue
        try:
            claim = claim_of(sentence, whole)
        except NotUnderstoodError as refusal:
            if refusal.implies is None or len(whole.every("clause")) > 1:
                continue
            claim = refusal.implies
        # "…, and has two buttons" is about a part of the screen that an earlier clause names.
        placed = not start or not sentence.has_grammar(start, start + 1, "SHOWS", "NOT", "ITS")
        if (ends_there and placed) or _holds_anywhere(claim, with_states=ends_there):
            return end, claim
    return None


def _is_a_joint(sentence: Sentence, whole: Phrase) -> bool:
    """Tell whether a reading ends with its clause, and not in the middle of a label or a list."""
    end = whole.end
    if end == len(sentence.tokens) or sentence.ends_of("END", end) == [len(sentence.tokens)]:
        return True
    if sentence.ends_of("COMMA", end):
        return sentence.is_chinese or not _ends_in_bare_words(whole)
    new_subject = any(sentence.ends_of("DET", after) for after in sentence.ends_of("JOIN", end))
    return bool(sentence.ends_of("JOIN", end)) and (new_subject or not _ends_in_bare_words(whole))


def _is_narrowed(sentence: Sentence, end: int) -> bool:
    """Tell whether the rest of a sentence only says more of what comes before."""
    if end == len(sentence.tokens) or sentence.denies(Phrase("", end, len(sentence.tokens))):
        return False
    after_a_word = sentence.tokens[end - 1].shape is Shape.QUOTATION or sentence.has_grammar(
        end - 1, end, "VISIBLE", "OPEN", "NOUN", "OVERLAY"
    )
    return after_a_word and sentence.has_grammar(end, end + 1, *_NARROWING)


def _ends_in_bare_words(phrase: Phrase) -> bool:
    last = max(phrase.parts, key=lambda part: part.end, default=None)
    return phrase.name in ("BARE", "MESSAGE") or (last is not None and _ends_in_bare_words(last))


def _holds_anywhere(claim: Claim, *, with_states: bool) -> bool:
    """Tell whether a claim that is true of a part of the screen is true of the whole."""
    if isinstance(claim, Joined) and claim.as_readings:
        return _holds_anywhere(claim.parts[0], with_states=with_states)
    if isinstance(claim, Joined):
        return all(_holds_anywhere(part, with_states=with_states) for part in claim.parts)
    stated = with_states and isinstance(claim, InState | HasValue | Titled)
    return stated or isinstance(claim, Present | Showing | OnPage)
