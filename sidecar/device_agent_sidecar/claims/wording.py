"""Tells bare words that copy a label from those that may only describe something."""

import re

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.copied import begins_a_name
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.terminals import Sentence, is_plural
from device_agent_sidecar.claims.tokens import Shape, Token, has_han


def _is_marked(token: Token) -> bool:
    spelt = begins_a_name(token) and any(map(str.isalnum, token.text))
    return spelt or any(map(str.isdigit, token.text))


def is_a_name(sentence: Sentence, name: Phrase, noun: str) -> bool:
    """Tell whether bare words are written as a label is, so that their absence proves something."""
    words = sentence.words(name)
    if has_han(words):
        # Chinese in an English sentence is copied from the screen.
        return not sentence.is_chinese
    tokens = [t for t in sentence.tokens[name.start : name.end] if t.shape is Shape.WORD]
    if re.search(r"\d (out )?of \d", words):
        # A screen may write "6 of 11" as "6/11".
        return False
    if sentence.is_chinese:
        # Latin letters in a Chinese sentence are copied from the screen, but for "logo".
        return not (words.islower() and lexicon().has("ARTWORK", words))
    common = any(lexicon().has(kind, tokens[-1].text) for kind in ("DEPICTED", "CONTENT"))
    # "Maps is listed" is about one thing of that name.
    listed = is_plural(words.lower()) or sentence.has_grammar(name.end + 1, name.end + 2, "LISTS")
    singular = sentence.is_a("IS", Phrase("", name.end, name.end + 1)) and listed
    if common and not noun and not singular and (tokens[-1].text.islower() or name.end == 1):
        return False
    if (
        name.start == 0
        and len(tokens) > 1
        and lexicon().meaning("NOUN", tokens[0].text) in ("text", "button")
    ):
        # "Button OK" may be the label "OK".
        return False
    marked = [_is_marked(token) for token in tokens]
    if not sentence.capitals_tell or not marked[0]:
        return False
    joined = (
        mark or lexicon().has("CONNECTIVE", t.text) for mark, t in zip(marked, tokens, strict=True)
    )
    if marked[-1] and all(joined):
        return True
    # "the Custom exit time option": a capital in mid-sentence begins a label, and the noun ends it.
    return name.start > 0 and tokens[0].text[0].isupper() and bool(noun)
